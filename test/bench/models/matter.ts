import { vec3 } from 'gl-matrix';
import { mmcif, type CifResidue } from '../../../scripts/samples/mmcif.ts';
import { randomRotation, seededRandom } from './random.ts';

type Molecule = CifResidue['atoms'];

/** Repeats a cubic cell, and keeps the `atoms` atoms that best fill a cube. The last molecule may be cut short. */
function* fillCube(atoms: number, name: string, cell: readonly Molecule[], edge: number): Generator<CifResidue> {
  const wanted = Math.ceil(atoms / cell[0].length);
  const repeats = Math.ceil(Math.cbrt(wanted / cell.length));
  const shift = (site: number): vec3 => {
    const copy = Math.floor(site / cell.length);
    return [
      edge * (copy % repeats),
      edge * (Math.floor(copy / repeats) % repeats),
      edge * Math.floor(copy / repeats ** 2),
    ];
  };
  const reach = Float64Array.from({ length: repeats ** 3 * cell.length }, (_, site) =>
    Math.max(...vec3.add([0, 0, 0], shift(site), cell[site % cell.length][0].position)),
  );
  const limit = reach.toSorted()[wanted - 1];
  for (let site = 0, number = 1, left = atoms; left > 0; site++) {
    if (reach[site] > limit) continue;
    const kept = cell[site % cell.length].slice(0, left);
    left -= kept.length;
    yield {
      name,
      number: number++,
      atoms: kept.map((atom) => ({ ...atom, position: vec3.add([0, 0, 0], atom.position, shift(site)) })),
    };
  }
}

const WATER_CELL = { molecules: 900, edge: 30 };
const WATER: [name: string, position: vec3][] = [
  ['O', [0, 0, 0]],
  ['H1', [0.757, 0.586, 0]],
  ['H2', [-0.757, 0.586, 0]],
];

function waterCell(): Molecule[] {
  const { molecules, edge } = WATER_CELL;
  const random = seededRandom(1_000_003);
  const wrapped = (difference: number) => difference - edge * Math.round(difference / edge);
  const within = (limit: number, { position: a }: Molecule[0], { position: b }: Molecule[0]) =>
    wrapped(a[0] - b[0]) ** 2 + wrapped(a[1] - b[1]) ** 2 + wrapped(a[2] - b[2]) ** 2 < limit * limit;
  const clash = (a: Molecule, b: Molecule) =>
    within(4, a[0], b[0]) && (within(2.55, a[0], b[0]) || a.some((one) => b.some((other) => within(1.6, one, other))));
  const cell: Molecule[] = [];
  while (cell.length < molecules) {
    const center: vec3 = [edge * random(), edge * random(), edge * random()];
    const turn = randomRotation(random);
    const trial = WATER.map(([name, at]) => ({
      name,
      element: name[0],
      position: vec3.add([0, 0, 0], center, vec3.transformQuat([0, 0, 0], at, turn)),
    }));
    if (!cell.some((other) => clash(trial, other))) cell.push(trial);
  }
  return cell;
}

export const water = (atoms: number): Iterable<string> =>
  mmcif({ title: 'Generated water box', type: 'water', residueNames: ['HOH'] }, [
    { entity: 1, residues: fillCube(atoms, 'HOH', waterCell(), WATER_CELL.edge) },
  ]);

const SILICON_EDGE = 5.431;

/** Silicon, whose open channels run right through it. Each unit cell is a residue. */
export function lattice(atoms: number): Iterable<string> {
  const cell = ['000', '022', '202', '220', '111', '133', '313', '331'].map((quarters, site) => ({
    name: `SI${site + 1}`,
    element: 'SI',
    position: Array.from(quarters, (digit) => (+digit * SILICON_EDGE) / 4) as vec3,
  }));
  return mmcif({ title: 'Generated silicon crystal', type: 'non-polymer', residueNames: ['LAT'] }, [
    { entity: 1, residues: fillCube(atoms, 'LAT', [cell], SILICON_EDGE) },
  ]);
}

/** In cubic ångströms: argon at about 20 atmospheres. */
const GAS_VOLUME_PER_ATOM = 2000;

export function gas(atoms: number): Iterable<string> {
  const random = seededRandom(7_000_003);
  const edge = Math.cbrt(atoms * GAS_VOLUME_PER_ATOM);
  function* residues(): Generator<CifResidue> {
    for (let number = 1; number <= atoms; number++)
      yield {
        name: 'AR',
        number,
        atoms: [{ name: 'AR', element: 'AR', position: [edge * random(), edge * random(), edge * random()] }],
      };
  }
  return mmcif({ title: 'Generated sparse gas', type: 'non-polymer', residueNames: ['AR'] }, [
    { entity: 1, residues: residues() },
  ]);
}
