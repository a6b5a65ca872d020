import { openModelFile } from '../formats/open.ts';
import { buildShape } from '../geometry/build-shape.ts';
import { AtomStyle } from '../geometry/styles.ts';
import { byteSource } from './bytes.ts';

const ATOMS = 4000;
const ROUNDS = 3;

const TAGS = `group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id label_seq_id
  Cartn_x Cartn_y Cartn_z occupancy B_iso_or_equiv pdbx_formal_charge auth_seq_id auth_asym_id pdbx_PDB_model_num`;

// A branch that the rehearsal never takes would throw the compiled code away, so this has a little of everything.
const HEAD = `data_rehearsal
#
_struct.title
;A title
;
_exptl.method 'X-RAY DIFFRACTION'
loop_
_software.name
one
two
#
loop_
_entity.id
_entity.type
1 polymer
#
loop_
${TAGS.replaceAll(/(\S+)\s*/g, '_atom_site.$1\n')}`;

function row(atom: number): string {
  const residue = Math.floor(atom / 8);
  const chain = 'ABCD'[Math.floor((4 * atom) / ATOMS)];
  const name = atom % 8 ? `C C${atom % 90} .` : `FE "F1'" A`;
  const position = [1, 2, 3].map((axis) => (30 * Math.sin(atom * axis)).toFixed(atom % 50 ? 3 : 10)).join(' ');
  const charge = atom % 100 ? '?' : '2';
  return `ATOM ${atom + 1} ${name} ALA ${chain}  ${residue} ${position} 1.00 20.50 ${charge} ${residue} ${chain} 1\n`;
}

/** Reads and clusters a made-up model, so that the code is compiled by the time a real one comes. */
export async function rehearseOpening(): Promise<void> {
  const blob = new Blob([HEAD + Array.from({ length: ATOMS }, (_, atom) => row(atom)).join(''), '#\n']);
  for (let round = 0; round < ROUNDS; round++) {
    const { structure } = await openModelFile(byteSource({ name: 'rehearsal.cif', blob }));
    const styles = new Uint8Array(ATOMS).fill(AtomStyle.spacefill);
    buildShape({ layer: 'atom', structure, positions: structure.atoms.positions, styles, hydrogenBonds: false });
  }
}
