import { transformed } from '../engine/camera.ts';
import { hasAnyMark } from '../engine/picture.ts';
import { type AtomSet, nextAtom } from '../selection/atom-set.ts';
import { atomsInCopy } from '../selection/selection.ts';
import type { Selection } from '../selection/subject.ts';
import { CARBON, ELEMENTS, HYDROGEN } from '../structure/elements.ts';
import type { Vector } from '../structure/structure.ts';
import { hasResidues } from './annotations.ts';
import { copiesOf, type Model } from './model.ts';
import { movedPositions } from './placement.ts';
import type { Scene } from './scene.ts';
import { subjectOf } from './subjects.ts';

export interface Summary {
  readonly atoms: number;
  readonly residues: number;
  readonly chains: number;
  /** In Hill order: carbon and hydrogen first if there is carbon, and the rest by symbol. */
  readonly formula: readonly (readonly [symbol: string, count: number])[];
  /** In daltons. */
  readonly mass: number;
  /** Of mass; of the atoms, where they are beads and have none. */
  readonly center: Vector;
  readonly first?: { readonly model: Model; readonly copy: number; readonly atom: number };
}

export const hasSelection = ({ models }: Scene): boolean => models.some(({ selected }) => hasAnyMark(selected));

const ATOMS_PER_SLICE = 65_536;

/** Too little to show beside any atom, yet enough to give beads a centre. */
const WEIGHTS = Float64Array.from(ELEMENTS, ({ mass }) => mass || 1e-9);

function* tally(model: Model, set: AtomSet) {
  const { atoms, residues, chains } = model.structure;
  const positions = movedPositions(model);
  const elements = new Uint32Array(ELEMENTS.length);
  const chainIds = new Set<string>();
  let [residueCount, lastResidue, lastChain, weight, x, y, z] = [0, -1, -1, 0, 0, 0, 0];
  const addUpTo = (first: number, end: number): number => {
    let atom = first;
    for (; atom >= 0 && atom < end; atom = nextAtom(set, atom + 1)) {
      const element = atoms.element[atom];
      const share = WEIGHTS[element];
      elements[element]++;
      weight += share;
      x += share * positions[3 * atom];
      y += share * positions[3 * atom + 1];
      z += share * positions[3 * atom + 2];
      if (atoms.residue[atom] === lastResidue) continue;
      lastResidue = atoms.residue[atom];
      residueCount++;
      if (residues.chain[lastResidue] !== lastChain) chainIds.add(chains.id[(lastChain = residues.chain[lastResidue])]);
    }
    return atom;
  };
  for (let atom = nextAtom(set, 0); atom >= 0;) {
    atom = addUpTo(atom, atom + ATOMS_PER_SLICE);
    if (atom >= 0) yield;
  }
  const center: Vector = [x / weight, y / weight, z / weight];
  const isListed = hasResidues(model);
  return { elements, weight, center, residues: isListed ? residueCount : 0, chains: isListed ? chainIds.size : 0 };
}

function formulaOf(counts: Float64Array): Summary['formula'] {
  const rank = (element: number) => (counts[CARBON] > 0 ? [HYDROGEN, CARBON].indexOf(element) : -1);
  return [...counts.keys()]
    .filter((element) => counts[element] > 0)
    .sort((a, b) => rank(b) - rank(a) || ELEMENTS[a].symbol.localeCompare(ELEMENTS[b].symbol))
    .map((element) => [ELEMENTS[element].symbol, counts[element]]);
}

type Tally = ReturnType<typeof tally> extends Generator<unknown, infer Result> ? Result : never;

/** Yields now and then, so that the caller can let the window breathe. Copies with the same atoms are counted once. */
export function* summarize(scene: Scene, selection: Selection): Generator<void, Summary> {
  const counts = new Float64Array(ELEMENTS.length);
  const moment = [0, 0, 0];
  let [residues, chains, weight] = [0, 0, 0];
  let first: Summary['first'];
  for (const [index, model] of scene.models.entries()) {
    const subject = subjectOf(model);
    const tallies = new Map<AtomSet, Tally>();
    for (const [copy, { transform }] of copiesOf(model).entries()) {
      const set = atomsInCopy(subject, selection[index], copy);
      if (!set) continue;
      const found = tallies.get(set) ?? (yield* tally(model, set));
      tallies.set(set, found);
      if (found.weight === 0) continue;
      first ??= { model, copy, atom: nextAtom(set, 0) };
      found.elements.forEach((count, element) => (counts[element] += count));
      transformed(transform, found.center).forEach((value, axis) => (moment[axis] += value * found.weight));
      [residues, chains, weight] = [residues + found.residues, chains + found.chains, weight + found.weight];
    }
  }
  return {
    atoms: counts.reduce((sum, count) => sum + count, 0),
    residues,
    chains,
    formula: formulaOf(counts),
    mass: counts.reduce((sum, count, element) => sum + count * ELEMENTS[element].mass, 0),
    center: [moment[0] / weight, moment[1] / weight, moment[2] / weight],
    first,
  };
}
