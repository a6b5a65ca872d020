import type { ReadonlyVec3 } from 'gl-matrix';

export interface CifResidue {
  readonly name: string;
  readonly number: number;
  readonly atoms: readonly { readonly name: string; readonly element: string; readonly position: ReadonlyVec3 }[];
}

export interface CifChain {
  /** Counts from 1. */
  readonly entity: number;
  readonly residues: Iterable<CifResidue>;
}

export interface CifHeader {
  readonly title: string;
  readonly type: 'polymer' | 'non-polymer' | 'water';
  readonly residueNames: readonly string[];
  readonly entities?: number;
  /** More text to put before the atoms. */
  readonly categories?: string;
}

/** A to Z, then AA, BA and so on, as the PDB names chains. */
export function chainId(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : letter + chainId(Math.floor(index / 26) - 1);
}

export function cifLoop(category: string, columns: string, rows: readonly string[] = []): string {
  return ['#', 'loop_', ...columns.split(' ').map((column) => `_${category}.${column}`), ...rows, ''].join('\n');
}

const ATOM_COLUMNS =
  'group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id label_entity_id label_seq_id ' +
  'pdbx_PDB_ins_code Cartn_x Cartn_y Cartn_z occupancy B_iso_or_equiv auth_seq_id auth_asym_id pdbx_PDB_model_num';

/** The text of an mmCIF file, in pieces. */
export function* mmcif(header: CifHeader, chains: Iterable<CifChain>): Generator<string> {
  const { title, type, residueNames, entities = 1, categories = '' } = header;
  const polymer = type === 'polymer';
  yield `data_MODEL\n#\n_entry.id MODEL\n#\n_struct.entry_id MODEL\n_struct.title '${title}'\n`;
  yield cifLoop(
    'entity',
    'id type',
    Array.from({ length: entities }, (_, at) => `${at + 1} ${type}`),
  );
  yield cifLoop(
    'chem_comp',
    'id type',
    [...new Set(residueNames)].map((name) => `${name} ${polymer ? "'L-peptide linking'" : 'non-polymer'}`),
  );
  let text = categories + cifLoop('atom_site', ATOM_COLUMNS);
  let serial = 0;
  let chainCount = 0;
  for (const { entity, residues } of chains) {
    const id = chainId(chainCount++);
    for (const { name, number, atoms } of residues) {
      const label = `. ${name} ${id} ${entity} ${polymer ? number : '.'} ?`;
      for (const { name: atom, element, position } of atoms) {
        const place = `${position[0].toFixed(3)} ${position[1].toFixed(3)} ${position[2].toFixed(3)}`;
        const bFactor = (35 + 20 * Math.sin(++serial / 97)).toFixed(2);
        text += `${polymer ? 'ATOM' : 'HETATM'} ${serial} ${element} ${atom.padEnd(3)} ${label} ${place} 1.00 ${bFactor} ${number} ${id} 1\n`;
      }
      if (text.length < 1 << 16) continue;
      yield text;
      text = '';
    }
  }
  yield `${text}#\n`;
}
