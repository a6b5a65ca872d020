import { cellParameters } from '../../structure/cell.ts';
import { isPolymer } from '../../structure/residue-kinds.ts';
import { BondKind, type Bonds, ResidueKind, type Structure } from '../../structure/structure.ts';
import { chainIdAt } from '../../structure/subset.ts';
import { characterOf, coordinates, fixed, oneLine, residueNameOf, secondaryRanges } from './common.ts';
import { spaceGroupOf, symbolOf, unusualBonds } from './common.ts';

const ATOM_COLUMNS = `group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id label_entity_id
  label_seq_id pdbx_PDB_ins_code auth_seq_id auth_asym_id Cartn_x Cartn_y Cartn_z occupancy B_iso_or_equiv
  pdbx_formal_charge pdbx_PDB_model_num`;
const ORDERS = ['?', 'sing', 'doub', 'trip', 'arom', 'arom', 'doub', '?', '?'];

/** Quoted where it has to be. */
function value(text: string): string {
  if (text === '') return '.';
  if (!/^[_#$'";[\]]|^[.?]$|^(data|loop|save|stop|global)_|[\s']/i.test(text)) return text;
  if (!/"(\s|$)/.test(text)) return `"${text}"`;
  return /'(\s|$)/.test(text) ? `\n;${text}\n;\n` : `'${text}'`;
}

function* loop(category: string, columns: string, rows: Iterable<string>): Generator<string> {
  let heading = ['#', 'loop_', ...columns.split(/\s+/).map((column) => `_${category}.${column}`)];
  for (const row of rows) {
    if (heading.length > 0) yield* heading;
    heading = [];
    yield row;
  }
}

export function* mmcifLines(structure: Structure, findBonds: () => Bonds): Generator<string> {
  const { cell } = structure;
  const table = new Tables(structure);
  yield 'data_model';
  yield '_entry.id model';
  if (oneLine(structure.title)) yield `_struct.entry_id model\n_struct.title ${value(oneLine(structure.title))}`;
  if (cell) {
    const names = ['length_a', 'length_b', 'length_c', 'angle_alpha', 'angle_beta', 'angle_gamma'];
    yield* cellParameters(cell).map((number, index) => `_cell.${names[index]} ${fixed(number, 4)}`);
    yield `_symmetry.space_group_name_H-M ${value(spaceGroupOf(structure))}`;
  }
  if (structure.predicted) yield* loop('ma_qa_metric', 'id name type mode', ['1 pLDDT pLDDT local']);
  const range = `${residueColumns('beg')} ${residueColumns('end')}`;
  const partner = (end: string): string => `${residueColumns(end)} ${end}_label_atom_id pdbx_${end}_label_alt_id`;
  yield* loop('entity', 'id type', ['1 polymer', '2 non-polymer', '3 water']);
  yield* loop(
    'struct_conf',
    `conf_type_id id ${range}`,
    table.ranges('helix', (id) => `HELX_P HELX_P${id}`),
  );
  yield* loop(
    'struct_sheet_range',
    `sheet_id id ${range}`,
    table.ranges('strand', (id) => `S${id} 1`),
  );
  const linkColumns = `id conn_type_id ${partner('ptnr1')} ${partner('ptnr2')} pdbx_value_order`;
  yield* loop('struct_conn', linkColumns, table.links(findBonds()));
  yield* loop('atom_site', ATOM_COLUMNS, table.atoms());
  yield '#';
}

const residueColumns = (end: string): string =>
  `${end}_label_comp_id ${end}_label_asym_id ${end}_label_seq_id pdbx_${end}_PDB_ins_code ${end}_auth_seq_id ${end}_auth_asym_id`;

class Tables {
  private readonly names: string[];
  /** New names for atoms whose own do not single them out in their residue, as those from XYZ, SDF and MMP. */
  private readonly renamed = new Map<number, string>();
  private readonly blankChain: string;

  constructor(private readonly structure: Structure) {
    const { atoms, residues, chains } = structure;
    this.names = atoms.names.map(value);
    const [ids, taken] = [new Set(chains.id), new Set(atoms.names)];
    let free = 0;
    while (ids.has(chainIdAt(free))) free++;
    this.blankChain = chainIdAt(free);
    const lastUse = new Int32Array(atoms.names.length).fill(-1);
    for (let atom = 0; atom < atoms.count; atom++) {
      const first = residues.firstAtom[atoms.residue[atom]];
      const previous = lastUse[atoms.name[atom]];
      lastUse[atoms.name[atom]] = atom;
      if (previous < first || atoms.altLoc[previous] !== atoms.altLoc[atom]) continue;
      let name = `${atoms.names[atoms.name[atom]]}_${atom - first + 1}`;
      while (taken.has(name)) name += '_';
      this.renamed.set(atom, value(name));
    }
  }

  *atoms(): Generator<string> {
    const { structure } = this;
    const { atoms, residues } = structure;
    const decimals = atoms.positions.every((x) => Math.abs(Math.round(x * 1000) / 1000 - x) < 7e-5) ? 3 : 4;
    for (let residue = 0; residue < residues.count; residue++) {
      const kind = residues.kind[residue];
      const group = residues.hetero[residue] ? 'HETATM' : 'ATOM';
      const label = this.residue(residue, isPolymer(kind) ? ' 1' : kind === ResidueKind.water ? ' 3' : ' 2');
      for (let atom = residues.firstAtom[residue]; atom < residues.firstAtom[residue + 1]; atom++) {
        const identity = `${group} ${atom + 1} ${symbolOf(atoms.element[atom], 'X').toUpperCase()} ${this.atom(atom)}`;
        const rest = `${fixed(atoms.occupancy[atom], 2)} ${fixed(atoms.bFactor[atom], 2)} ${atoms.formalCharge[atom] || '?'}`;
        yield `${identity} ${label} ${coordinates(structure, atom, decimals, 0, ' ')} ${rest} 1`;
      }
    }
  }

  ranges(type: 'helix' | 'strand', label: (id: number) => string): string[] {
    return secondaryRanges(this.structure, type).map(
      ([first, last], index) => `${label(index + 1)} ${this.residue(first)} ${this.residue(last)}`,
    );
  }

  *links(bonds: Bonds): Generator<string> {
    const { residue, name, names } = this.structure.atoms;
    let id = 0;
    for (const [first, second, kind] of unusualBonds(this.structure, bonds)) {
      const covalent = names[name[first]] === 'SG' && names[name[second]] === 'SG' ? 'disulf' : 'covale';
      const type = kind === BondKind.hydrogen ? 'hydrog' : kind === BondKind.coordination ? 'metalc' : covalent;
      const ends = [first, second].map((atom) => `${this.residue(residue[atom])} ${this.atom(atom)}`);
      yield `${type}${++id} ${type} ${ends.join(' ')} ${ORDERS[kind]}`;
    }
  }

  private atom(atom: number): string {
    const { name, altLoc } = this.structure.atoms;
    return `${this.renamed.get(atom) ?? this.names[name[atom]]} ${value(characterOf(altLoc[atom], ''))}`;
  }

  private residue(residue: number, entity = ''): string {
    const { residues, chains } = this.structure;
    const run = residues.chain[residue];
    const chain = value(chains.id[run] || this.blankChain);
    const segment = chains.segment[run] ? value(chains.segment[run]) : chain;
    const sequence = isPolymer(residues.kind[residue]) ? residue - chains.firstResidue[run] + 1 : '.';
    const code = residues.insertionCode[residue] ? value(String.fromCharCode(residues.insertionCode[residue])) : '?';
    return `${value(residueNameOf(this.structure, residue))} ${segment}${entity} ${sequence} ${code} ${residues.number[residue]} ${chain}`;
  }
}
