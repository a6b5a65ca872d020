import { reciprocal, scaled, toCartesian, toFractional } from './cell.ts';
import { ELEMENTS } from './elements.ts';
import { findBonds, pairBudget } from './find-bonds.ts';
import { Grid } from './grid.ts';
import { canCoexist } from './infer-elements.ts';
import { BadInput, checkLimit, LIMITS, naming } from './limits.ts';
import { centroidOf, positionOf } from './positions.ts';
import { compose, translation } from './space-groups.ts';
import { type Bonds, type Cell, type Crystal, isCovalent, type Structure, type Vector } from './structure.ts';
import { extractAtoms, NO_BONDS, type Piece } from './subset.ts';

/** Ångströms within which two images of a site are one atom on a special position. */
const COINCIDENT = 0.25;
/** Longer than any bond that holds a molecule together. */
const BOND_REACH = 3.2;
/** A fraction this close below 1 counts as 0, so that rounding does not move an atom to the far face. */
const FACE = 1e-4;

/** A larger cell is a simulation box, whose atoms are only wrapped into it. */
const MOST_TRACED_ATOMS = 200_000;

/** Atoms of a crystal: the site that each is an image of, and three fractional coordinates. */
interface Images {
  readonly sites: number[];
  readonly fractions: number[];
}

/**
 * The unit cell, or a block of `repeats` cells, as real atoms; the result's `cell` is that block. A crystal's sites are
 * expanded by symmetry, each molecule whole and centred within the cell. Any other model is copied whole: by its
 * `packing` if it has one, and from box to box. Throws without a cell, or past the limit on atoms.
 */
export function fillCell(structure: Structure, repeats: Vector): Structure {
  const { cell, crystal } = structure;
  if (!cell) throw new BadInput('The model has no unit cell.');
  if (!repeats.every((count) => Number.isInteger(count) && count >= 1)) {
    throw new BadInput('A cell is repeated a whole number of times, from 1, along each edge.');
  }
  const filled = naming(structure, () =>
    crystal ? fillCrystal(structure, crystal, cell, repeats) : repeatModel(structure, cell, repeats),
  );
  return {
    ...filled,
    fileName: structure.fileName,
    cell: [scaled(cell[0], repeats[0]), scaled(cell[1], repeats[1]), scaled(cell[2], repeats[2])],
  };
}

function* cellOffsets([across, up, deep]: Vector): Generator<Vector> {
  for (let z = 0; z < deep; z++) for (let y = 0; y < up; y++) for (let x = 0; x < across; x++) yield [x, y, z];
}

const product = (repeats: Vector): number => repeats[0] * repeats[1] * repeats[2];

function operate(matrix: Float64Array, [x, y, z]: Vector): Vector {
  const row = (at: number): number => matrix[at] * x + matrix[at + 4] * y + matrix[at + 8] * z + matrix[at + 12];
  return [row(0), row(1), row(2)];
}

function transformed(positions: ArrayLike<number>, matrix: Float64Array): Float32Array {
  const result = new Float32Array(positions.length);
  for (let at = 0; at < result.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      const rotated =
        matrix[row] * positions[at] + matrix[row + 4] * positions[at + 1] + matrix[row + 8] * positions[at + 2];
      result[at + row] = rotated + matrix[row + 12];
    }
  }
  return result;
}

const toCartesianMatrix = ([a, b, c]: Cell): Float64Array => Float64Array.of(...a, 0, ...b, 0, ...c, 0, 0, 0, 0, 1);

function toFractionalMatrix(cell: Cell): Float64Array {
  const [a, b, c] = reciprocal(cell);
  return toCartesianMatrix([
    [a[0], b[0], c[0]],
    [a[1], b[1], c[1]],
    [a[2], b[2], c[2]],
  ]);
}

const plus = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** The whole cells by which to move a fractional position to bring it inside the cell. */
const inward = ([x, y, z]: Vector): Vector => [-Math.floor(x + FACE), -Math.floor(y + FACE), -Math.floor(z + FACE)];

function repeatModel(structure: Structure, cell: Cell, repeats: Vector): Structure {
  const { count, positions } = structure.atoms;
  const operators = structure.packing?.operators ?? [translation([0, 0, 0])];
  checkLimit(count * operators.length * product(repeats), LIMITS.atoms, 'atoms');
  checkLimit(operators.length * product(repeats), LIMITS.copies, 'copies');
  const center = toFractional(reciprocal(cell), centroidOf(positions));
  const atoms = new Uint32Array(count).map((_, atom) => atom);
  // The copies of a box meet, and bonds that its faces cut are whole again, so those are found afresh.
  const bonds = structure.listsAllBonds || structure.listedBonds.count > 0 ? findBonds(structure) : NO_BONDS;
  const pieces = [...cellOffsets(repeats)].flatMap((offset) =>
    operators.map((operator): Piece => {
      const shift = structure.packing ? plus(offset, inward(operate(operator, center))) : offset;
      const steps = [toCartesianMatrix(cell), translation(shift), operator, toFractionalMatrix(cell)];
      return { structure, bonds, atoms, positions: transformed(positions, steps.reduce(compose)) };
    }),
  );
  const { listsAllBonds, bondTemplates } = structure;
  return { ...extractAtoms(pieces), listsAllBonds, bondTemplates, packing: undefined };
}

function imagesOf(structure: Structure, { operators }: Crystal, cell: Cell): Images {
  checkLimit(structure.atoms.count * operators.length, LIMITS.symmetryImages, 'symmetry images');
  return withoutCoincident(structure, applySymmetry(structure, operators, cell), cell);
}

/** The least distance between two atoms of the crystal, as a share of the length of a bond between them; at most 1. */
export function closestApproach(structure: Structure, crystal: Crystal, cell: Cell): number {
  const { element, altLoc, occupancy } = structure.atoms;
  const { sites, fractions } = withNeighbors(imagesOf(structure, crystal, cell), cell, BOND_REACH);
  const spend = pairBudget(sites.length);
  let least = 1;
  new Grid(transformed(fractions, toCartesianMatrix(cell)), BOND_REACH).forEachPair((first, second, squared) => {
    spend();
    const [a, b] = [sites[first], sites[second]];
    if (occupancy[a] + occupancy[b] < 1.01 || !canCoexist(altLoc[a], altLoc[b])) return;
    const bond = ELEMENTS[element[a]].covalentRadius + ELEMENTS[element[b]].covalentRadius;
    least = Math.min(least, Math.sqrt(squared) / bond);
  });
  return least;
}

function fillCrystal(structure: Structure, crystal: Crystal, cell: Cell, repeats: Vector): Structure {
  const images = imagesOf(structure, crystal, cell);
  checkLimit(images.sites.length * product(repeats), LIMITS.atoms, 'atoms');
  if (images.sites.length <= MOST_TRACED_ATOMS) makeMoleculesWhole(structure, images, cell);
  return place(structure, images, cell, repeats);
}

function place(structure: Structure, { sites, fractions }: Images, cell: Cell, repeats: Vector): Structure {
  const atoms = new Uint32Array(sites.length * product(repeats));
  const positions = new Float32Array(3 * atoms.length);
  const first = transformed(fractions, toCartesianMatrix(cell));
  let placed = 0;
  for (const offset of cellOffsets(repeats)) {
    const shift = toCartesian(cell, ...offset);
    atoms.set(sites, placed);
    for (let at = 0; at < first.length; at++) positions[3 * placed + at] = first[at] + shift[at % 3];
    placed += sites.length;
  }
  return { ...extractAtoms([{ structure, bonds: NO_BONDS, atoms, positions }]), listsAllBonds: false, cell: undefined };
}

function applySymmetry({ atoms }: Structure, operators: readonly Float64Array[], cell: Cell): Images {
  const inverse = reciprocal(cell);
  const images: Images = { sites: [], fractions: [] };
  for (const operator of operators) {
    for (let site = 0; site < atoms.count; site++) {
      const fraction = operate(operator, toFractional(inverse, positionOf(atoms.positions, site)));
      images.sites.push(site);
      images.fractions.push(...plus(fraction, inward(fraction)));
    }
  }
  return images;
}

/** The images, followed by their copies in the neighbouring cells that lie within `reach` of this one. */
function withNeighbors({ sites, fractions }: Images, cell: Cell, reach: number): Images & { origins: number[] } {
  const margins = reciprocal(cell).map((edge) => reach * Math.hypot(...edge) + FACE);
  const padded = { sites: [...sites], fractions: [...fractions], origins: [...sites.keys()] };
  for (const [image, site] of sites.entries()) {
    const fraction = positionOf(fractions, image);
    if (fraction.every((value, axis) => Math.abs(value - 0.5) < 0.5 - margins[axis])) continue;
    const [xs, ys, zs] = fraction.map((value, axis) =>
      [0, 1, -1].filter((step) => Math.abs(value + step - 0.5) <= 0.5 + margins[axis]),
    );
    for (const step of xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vector => [x, y, z]))).slice(1)) {
      padded.sites.push(site);
      padded.fractions.push(...plus(fraction, step));
      padded.origins.push(image);
    }
  }
  return padded;
}

/** Drops repeats of a site, and of a site listed twice. Two elements that share a place both stay. */
function withoutCoincident(structure: Structure, images: Images, cell: Cell): Images {
  const { element, altLoc, occupancy } = structure.atoms;
  const { sites, fractions, origins } = withNeighbors(images, cell, COINCIDENT);
  const positions = transformed(fractions, toCartesianMatrix(cell));
  const grid = new Grid(positions, 1);
  const spend = pairBudget(2 * sites.length);
  const dropped = new Uint8Array(images.sites.length);
  const kept: Images = { sites: [], fractions: [] };
  for (const [image, site] of images.sites.entries()) {
    if (dropped[image]) continue;
    kept.sites.push(site);
    kept.fractions.push(...positionOf(fractions, image));
    grid.forEachWithin(...positionOf(positions, image), COINCIDENT, (near) => {
      spend();
      const other = sites[near];
      const alike = element[other] === element[site] && altLoc[other] === altLoc[site] && occupancy[site] > 0.99;
      if (other === site || alike) dropped[origins[near]] = 1;
    });
  }
  return kept;
}

interface Edge {
  readonly to: number;
  /** The whole cells by which `to` moves to lie at the end of the bond. */
  readonly step: Vector;
  readonly covalent: boolean;
}

/** For each image, its bonds in the endless crystal. */
function periodicEdges(structure: Structure, images: Images, cell: Cell): Edge[][] {
  const padded = withNeighbors(images, cell, BOND_REACH);
  const bonds: Bonds = findBonds(place(structure, padded, cell, [1, 1, 1]));
  const edges = images.sites.map((): Edge[] => []);
  for (let end = 0; end < 2 * bonds.count; end++) {
    const [from, copy] = [bonds.atoms[end], bonds.atoms[end ^ 1]];
    if (from >= edges.length) continue;
    const to = padded.origins[copy];
    const along = (axis: number): number =>
      Math.round(padded.fractions[3 * copy + axis] - images.fractions[3 * to + axis]);
    edges[from].push({ to, step: [along(0), along(1), along(2)], covalent: isCovalent(bonds.kind[end >> 1]) });
  }
  return edges;
}

/** A metal complex moves as one. Where coordination makes an endless network, its ligands are still kept whole. */
function makeMoleculesWhole(structure: Structure, images: Images, cell: Cell): void {
  const edges = periodicEdges(structure, images, cell);
  const done = new Uint8Array(edges.length);
  for (const covalentOnly of [false, true]) {
    const seen = done.slice();
    for (let seed = 0; seed < edges.length; seed++) {
      const shifts = seen[seed] ? undefined : traceMolecule(edges, seed, covalentOnly, seen);
      if (!shifts) continue;
      const whole = [...shifts].flatMap(([image, shift]) => plus(positionOf(images.fractions, image), shift));
      const back = inward(centroidOf(whole));
      for (const [index, image] of [...shifts.keys()].entries()) {
        done[image] = 1;
        for (let axis = 0; axis < 3; axis++) images.fractions[3 * image + axis] = whole[3 * index + axis] + back[axis];
      }
    }
  }
}

/** How far to move each atom of the seed's molecule to join it up; undefined if it bonds to its own next copy. */
function traceMolecule(edges: Edge[][], seed: number, covalentOnly: boolean, seen: Uint8Array) {
  const shifts = new Map<number, Vector>([[seed, [0, 0, 0]]]);
  let finite = true;
  for (const [image, shift] of shifts) {
    seen[image] = 1;
    for (const { to, step, covalent } of edges[image]) {
      if (covalentOnly && !covalent) continue;
      const wanted = plus(shift, step);
      const held = shifts.get(to);
      if (!held) shifts.set(to, wanted);
      else if (held.some((value, axis) => value !== wanted[axis])) finite = false;
    }
  }
  return finite ? shifts : undefined;
}
