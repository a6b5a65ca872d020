import assert from 'node:assert/strict';
import { V3000, waterFile } from './samples.ts';
import { assertClose, bondsOf, open, read, residueNames, symbols, trap } from './support.ts';

describe('SDF', () => {
  it('reads V3000 with continued lines and any atom numbers', async () => {
    const structure = await read('a.mol', V3000);
    assert.deepEqual(bondsOf(structure), ['1-2:1', '2-3:2', '2-4:1']);
    assertClose(
      [...structure.atoms.positions.slice(9), ...structure.atoms.formalCharge],
      [2.1, -1.1, 0, 0, 0, 0, -1],
      1e-6,
    );
  });

  it('lets M  CHG supersede the charge column', async () => {
    const text = waterFile('sdf', 1).replace('O   0  0', 'O   0  5');
    const charges = async (contents) => [...(await read('a.sdf', contents)).atoms.formalCharge];
    assert.deepEqual(await charges(text), [-1, 0, 0]);
    assert.deepEqual(await charges(text.replace('M  END', 'M  CHG  2   2   1   3  -2\nM  END')), [0, 1, -2]);
  });

  it('finds the counts where blank lines were trimmed or added, and fields where spaces were collapsed', async () => {
    const text = trap('blank-title.sdf');
    for (const form of [text.slice(3), text.trim(), `\n${text}`, text.replaceAll(/ +/g, ' ')]) {
      assert.deepEqual(bondsOf(await read('a.sdf', form)), [
        '1-2:1',
        '1-5:1',
        '1-6:1',
        '1-7:1',
        '2-3:1',
        '2-4:2',
        '3-8:1',
        '3-9:1',
      ]);
    }
  });
});

describe('MOL2', () => {
  it('reads residues, chains and bond types', async () => {
    const structure = await read(
      'a.mol2',
      `@<TRIPOS>MOLECULE\n\n3 2 2\nPROTEIN\n@<TRIPOS>ATOM\n1 CA 0 0 0 C.3 1 LYS27 0.5\n5 C1 1 0 0 ca 2 LIG\n7 Cl1 2 0 0 cl 2 LIG
@<TRIPOS>BOND\n1 1 5 nc\n2 5 7 ar\n@<TRIPOS>SUBSTRUCTURE\n1 LYS27 1 RESIDUE 1 A LYS\n2 LIG 5 GROUP 1 B\n`,
    );
    assert.deepEqual(
      [residueNames(structure), structure.residues.number[0], structure.chains.id],
      [['LYS', 'LIG'], 27, ['A', 'B']],
    );
    assert.deepEqual([symbols(structure), bondsOf(structure)], ['C C Cl', ['2-3:4']]);
  });
});

describe('XYZ', () => {
  it('follows the Properties and Lattice of extended XYZ', async () => {
    const comment = 'Properties=id:I:1:pos:R:3:Z:I:1 Lattice="4 0 0 0 5 0 1 0 6"';
    const structure = await read('a.extxyz', `1\n${comment}\n7 1 2 3 26\n`);
    assert.deepEqual(
      [symbols(structure), [...structure.atoms.positions], structure.cell[2]],
      ['Fe', [1, 2, 3], [1, 0, 6]],
    );
  });

  it("reads Tinker's variant", async () => {
    const structure = await read('a.xyz', '2 hydroxide\n 1 O 1 2 3 36 2\n 2 H 2 2 3 37 1\n');
    assert.deepEqual([symbols(structure), [...structure.atoms.positions]], ['O H', [1, 2, 3, 2, 2, 3]]);
  });

  it('does not take LAMMPS types for atomic numbers', async () => {
    const file = await open('a.xyz', '1\nAtoms. Timestep: 0\n2 0 0 0\n');
    assert.deepEqual([symbols(file.structure), file.warnings.length], ['X', 1]);
  });
});

describe('GRO', () => {
  it('reads a triclinic box, and counts on where numbers wrap', async () => {
    const atom = (number) => `${String(number).padStart(5)}SOL     OW    1   0.100   0.200   0.300\n`;
    const { residues, cell } = await read('a.gro', `\n2\n${atom(99_999)}${atom(0)} 1 2 3 0 0 0.4 0 0.5 0.6\n`);
    assert.deepEqual([...residues.number], [99_999, 100_000]);
    assertClose(cell.flat(), [10, 0, 0, 4, 20, 0, 5, 6, 30], 1e-9);
  });
});
