import { closestApproach } from '../../structure/crystal.ts';
import { BadInput } from '../../structure/limits.ts';
import type { Cell, Crystal, Structure } from '../../structure/structure.ts';
import { quote } from '../file-error.ts';

/** How much roomier one origin must leave the atoms for the other to be ruled out. */
const CLEAR_LEAD = 1.05;

/** Of a group's two origins, the wrong one as a rule puts atoms too close together. */
export function chooseOrigin(structure: Structure, cell: Cell, origins: readonly Crystal[]): Crystal {
  const [first, second] = origins.map((crystal) => closestApproach(structure, crystal, cell));
  if (first > CLEAR_LEAD * second) return origins[0];
  if (second > CLEAR_LEAD * first) return origins[1];
  const [one, two] = origins.map(({ spaceGroup }) => quote(spaceGroup));
  throw new BadInput(
    `it lists no symmetry operators, and its atoms fit both origins of its group; name ${one} or ${two}`,
  );
}
