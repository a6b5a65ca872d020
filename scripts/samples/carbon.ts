import { vec3 } from 'gl-matrix';
import type { Design } from './mmp.ts';
import { atom, bond, type Atom } from './molecule.ts';

const DIAMOND_BOND = 1.545;
/** In quarters of the cubic cell: the bonds of one sublattice. The other's are opposite. */
const TETRAHEDRON: vec3[] = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
];

/** An octahedron of diamond with hydrogen on its faces. Order 1 is adamantane. */
export function diamond(order: number): Design {
  const quarter = DIAMOND_BOND / Math.sqrt(3);
  const reach = 2 * order;
  const sites = new Map<string, Atom>();
  const atoms: Atom[] = [];
  const inside = (site: vec3) => Math.abs(site[0]) + Math.abs(site[1]) + Math.abs(site[2]) <= reach + 1;
  const grow = (site: vec3, sense: number): Atom => {
    const carbon = atom('C', vec3.scale([0, 0, 0], site, quarter));
    sites.set(vec3.str(site), carbon);
    atoms.push(carbon);
    for (const step of TETRAHEDRON) {
      const next = vec3.scaleAndAdd([0, 0, 0], site, step, sense);
      if (inside(next)) bond(carbon, sites.get(vec3.str(next)) ?? grow(next, -sense));
      else
        atoms.push(
          atom('H', vec3.scaleAndAdd([0, 0, 0], carbon.position, step, (sense * 1.09) / Math.sqrt(3)), carbon),
        );
    }
    return carbon;
  };
  grow([reach, 0, 0], 1);
  const name = 'Diamond nanocrystal';
  return {
    name,
    style: 'cpk',
    view: { turn: [14, 24, 4], halfHeight: 1.3 * quarter * reach + 1 },
    chunks: [{ name, atoms }],
  };
}

const PENTAGON_EDGE = 1.455;
const HEXAGON_JOIN = 1.391;

/** C60: an icosahedron with its corners cut off. */
export function fullerene(): Design {
  const golden = (1 + Math.sqrt(5)) / 2;
  const edge = 2 * PENTAGON_EDGE + HEXAGON_JOIN;
  const corners = [-1, 1].flatMap((a) =>
    [-golden, golden].flatMap((b): vec3[] => [
      [0, a, b],
      [a, b, 0],
      [b, 0, a],
    ]),
  );
  for (const corner of corners) vec3.scale(corner, corner, edge / 2);
  const atoms = corners.flatMap((from) =>
    corners
      .filter((to) => to !== from && vec3.distance(from, to) < 1.1 * edge)
      .map((to) => atom('C', vec3.lerp([0, 0, 0], from, to, PENTAGON_EDGE / edge))),
  );
  for (const [index, first] of atoms.entries())
    for (const second of atoms.slice(0, index)) {
      const length = vec3.distance(first.position, second.position);
      if (length < 1.5) bond(first, second, length < 1.42 ? 2 : 1);
    }
  const name = 'Buckminsterfullerene';
  return { name, style: 'cpk', view: { turn: [20, 12, 0], halfHeight: 5.2 }, chunks: [{ name, atoms }] };
}
