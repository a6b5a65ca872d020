import { BondKind, type Bonds, type Structure } from '../../structure/structure.ts';
import { coordinates, oneLine, symbolOf, whole } from './common.ts';

/** Graphitic bonds are aromatic here, and carbomeric ones double. */
const BOND_TYPES: Record<number, number | undefined> = {
  [BondKind.graphitic]: 4,
  [BondKind.carbomeric]: 2,
  [BondKind.coordination]: 9,
  [BondKind.hydrogen]: 10,
};
const typeOf = (kind: number): number => BOND_TYPES[kind] ?? kind;

/** V2000 where that can hold the molecule, since more programs read it; otherwise V3000. */
export function* sdfLines(structure: Structure, findBonds: () => Bonds): Generator<string> {
  const { atoms } = structure;
  const bonds = findBonds();
  const small = atoms.count <= 999 && bonds.count <= 999;
  const fits =
    small && atoms.positions.every((value) => Math.abs(value) < 9999) && bonds.kind.every((kind) => typeOf(kind) <= 4);
  yield oneLine(structure.title).slice(0, 80);
  yield '  Halomol           3D';
  yield '';
  yield* fits ? v2000(structure, bonds) : v3000(structure, bonds);
  yield 'M  END';
  yield '$$$$';
}

function* v2000(structure: Structure, bonds: Bonds): Generator<string> {
  const { count, element, formalCharge } = structure.atoms;
  yield `${whole(count, 3)}${whole(bonds.count, 3)}  0  0  0  0  0  0  0  0999 V2000`;
  for (let atom = 0; atom < count; atom++) {
    yield `${coordinates(structure, atom, 4, 10)} ${symbolOf(element[atom], '*').padEnd(3)} 0${'  0'.repeat(11)}`;
  }
  for (const [bond, kind] of bonds.kind.entries()) {
    yield `${whole(bonds.atoms[2 * bond] + 1, 3)}${whole(bonds.atoms[2 * bond + 1] + 1, 3)}${whole(typeOf(kind), 3)}  0`;
  }
  for (const [atom, charge] of formalCharge.entries()) {
    if (charge !== 0) yield `M  CHG  1${whole(atom + 1, 4)}${whole(charge, 4)}`;
  }
}

function* v3000(structure: Structure, bonds: Bonds): Generator<string> {
  const { count, element, formalCharge } = structure.atoms;
  yield '  0  0  0  0  0  0  0  0  0  0999 V3000';
  yield 'M  V30 BEGIN CTAB';
  yield `M  V30 COUNTS ${count} ${bonds.count} 0 0 0`;
  yield 'M  V30 BEGIN ATOM';
  for (let atom = 0; atom < count; atom++) {
    const charge = formalCharge[atom] ? ` CHG=${formalCharge[atom]}` : '';
    yield `M  V30 ${atom + 1} ${symbolOf(element[atom], '*')} ${coordinates(structure, atom, 4, 0, ' ')} 0${charge}`;
  }
  yield 'M  V30 END ATOM';
  if (bonds.count > 0) yield 'M  V30 BEGIN BOND';
  for (const [bond, kind] of bonds.kind.entries()) {
    yield `M  V30 ${bond + 1} ${typeOf(kind)} ${bonds.atoms[2 * bond] + 1} ${bonds.atoms[2 * bond + 1] + 1}`;
  }
  if (bonds.count > 0) yield 'M  V30 END BOND';
  yield 'M  V30 END CTAB';
}
