import { ELEMENTS } from '../../structure/elements.ts';
import type { Structure } from '../../structure/structure.ts';
import { coordinates, fixed, oneLine } from './common.ts';

/** Extended XYZ where there is a cell to keep. */
export function* xyzLines(structure: Structure): Generator<string> {
  const { atoms, cell } = structure;
  const title = oneLine(structure.title);
  const lattice = cell?.flat().map((value) => fixed(value, 5));
  yield String(atoms.count);
  yield lattice
    ? `Lattice="${lattice.join(' ')}" Properties=species:S:1:pos:R:3 comment="${title.replaceAll(/["\\]/g, "'")}"`
    : title.replaceAll(/(?<=Lattice|Properties) ?=/gi, ':');
  for (let atom = 0; atom < atoms.count; atom++) {
    yield `${ELEMENTS[atoms.element[atom]].symbol.padEnd(2)} ${coordinates(structure, atom, 5, 12, ' ')}`;
  }
}
