import { openModelFile } from '../formats/open.ts';
import { buildShape } from '../geometry/build-shape.ts';
import { AtomStyle } from '../geometry/styles.ts';
import { byteSource } from './bytes.ts';

const ATOMS = 4000;
const ROUNDS = 3;

const TAGS = `group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id label_seq_id
  Cartn_x Cartn_y Cartn_z occupancy B_iso_or_equiv auth_seq_id auth_asym_id pdbx_PDB_model_num`.split(/\s+/);
const ATOM_NAMES = ['N N .', 'C CA .', 'C C .', 'O O .', 'C CB A', `C "C1'" .`];

function row(atom: number): string {
  const residue = Math.floor(atom / ATOM_NAMES.length);
  const chain = `ABCD`[Math.floor((4 * atom) / ATOMS)];
  const position = [1, 2, 3].map((axis) => (30 * Math.sin(atom * axis)).toFixed(3)).join(' ');
  const name = ATOM_NAMES[atom % ATOM_NAMES.length];
  return `ATOM ${atom + 1} ${name} ALA ${chain} ${residue} ${position} 1.00 20.50 ${residue} ${chain} 1\n`;
}

/** Reads and clusters a made-up model, so that the code is compiled by the time a real one comes. */
export async function rehearseOpening(): Promise<void> {
  const head = `data_\nloop_\n${TAGS.map((tag) => `_atom_site.${tag}\n`).join('')}`;
  const blob = new Blob([head + Array.from({ length: ATOMS }, (_, atom) => row(atom)).join('')]);
  for (let round = 0; round < ROUNDS; round++) {
    const { structure } = await openModelFile(byteSource({ name: 'rehearsal.cif', blob }));
    const styles = new Uint8Array(ATOMS).fill(AtomStyle.spacefill);
    buildShape({ layer: 'atom', structure, positions: structure.atoms.positions, styles, hydrogenBonds: false });
  }
}
