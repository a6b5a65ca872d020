import assert from 'node:assert/strict';
import { findBonds } from '../../../renderer/structure/find-bonds.ts';
import { cifLoop, pdbAtom } from './samples.ts';
import { read } from './support.ts';

const range = (length, item) => Array.from({ length }, (_, index) => item(index));

describe('input that could take quadratic time', function () {
  this.timeout(20_000);

  it('has overlapping helices joined, and strands laid over them', async () => {
    const label = (number) => `GLY A${String(number).padStart(4)}`;
    const helix = (first, last) =>
      `HELIX    1   1 GLY A ${String(first).padStart(4)}  GLY A ${String(last).padStart(4)}\n`;
    const header = [`SHEET    1   A 1 ${label(4)}  ${label(5)}\n`, helix(2, 7), helix(2, 3), helix(3, 4), helix(9, 8)];
    const atoms = range(9, (at) => pdbAtom(at + 1, ' CA', label(at + 1), [3.8 * at, 0, 0]));
    const { residues } = await read('a.pdb', [...header, ...atoms].join(''));
    assert.equal(residues.secondary.join(''), '011221100');
  });

  it('has a huge template applied to many small residues', async () => {
    const count = 30_000;
    const columns = 'label_atom_id type_symbol label_comp_id label_seq_id Cartn_x Cartn_y Cartn_z';
    // The atoms of a pair are too far apart to bond without the template.
    const pairs = range(count, (at) => `A${at} C BIG ${at} ${5 * at} 0 0\nB${at} C BIG ${at} ${5 * at} 2.5 0`);
    const bonds = range(count, (at) => `BIG A${at} B${at}`);
    const hub = range(count, (at) => `BIG A0 B${at}`);
    const template = cifLoop('chem_comp_bond.', 'comp_id atom_id_1 atom_id_2', [...bonds, ...hub].join('\n'));
    const structure = await read('a.cif', `data_a\n${cifLoop('atom_site.', columns, pairs.join('\n'))}${template}`);
    assert.equal(findBonds(structure).count, count);
  });
});
