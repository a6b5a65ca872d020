import { StyleBits } from '../geometry/styles.ts';
import { addAtom, addRange, type AtomSet, countSet, emptySet, hasAtom } from '../selection/atom-set.ts';
import { weakMemo } from '../selection/memo.ts';
import { mergeCopies } from '../selection/selection.ts';
import { ELEMENTS } from '../structure/elements.ts';
import type { Machine, TreeNode } from '../structure/machine.ts';
import type { Structure } from '../structure/structure.ts';
import { atomTitle, residueTitle } from './annotations.ts';
import { chainLabel, formatCount } from './descriptions.ts';
import type { Model } from './model.ts';
import { subjectOf } from './subjects.ts';

/** The atoms from `start` up to, but not including, `end`. */
export type Run = readonly [start: number, end: number];

/** A line of the model tree. */
export interface Branch {
  readonly kind: 'model' | 'chain' | 'residue' | 'atom' | 'group' | 'chunk' | 'jig';
  readonly detail: string;
  readonly runs: readonly Run[];
  labelIn(model: Model): string;
  /** Absent for a leaf. Call it through `childrenOf`, which keeps the result. */
  grow?(): Branch[];
}

export const sizeOf = (runs: readonly Run[]): number => runs.reduce((sum, [start, end]) => sum + end - start, 0);

export const holds = (runs: readonly Run[], atom: number): boolean =>
  runs.some(([start, end]) => atom >= start && atom < end);

function eachIn(runs: readonly Run[], create: (index: number) => Branch): Branch[] {
  const branches = [];
  for (const [start, end] of runs) for (let index = start; index < end; index++) branches.push(create(index));
  return branches;
}

// There can be 100,000 atoms or residues under one branch, so they work out their text only when it is shown.
class AtomBranch implements Branch {
  constructor(
    readonly structure: Structure,
    readonly atom: number,
  ) {}

  get kind() {
    return 'atom' as const;
  }
  labelIn(model: Model) {
    return atomTitle(model, this.atom);
  }
  get detail() {
    return ELEMENTS[this.structure.atoms.element[this.atom]].symbol;
  }
  get runs(): Run[] {
    return [[this.atom, this.atom + 1]];
  }
}

class ResidueBranch implements Branch {
  constructor(
    readonly structure: Structure,
    readonly residue: number,
  ) {}

  get kind() {
    return 'residue' as const;
  }
  labelIn(model: Model) {
    return residueTitle(model, this.runs[0][0]);
  }
  get detail() {
    return formatCount(sizeOf(this.runs));
  }
  get runs(): Run[] {
    const { firstAtom } = this.structure.residues;
    return [[firstAtom[this.residue], firstAtom[this.residue + 1]]];
  }
  grow(): Branch[] {
    return atomsIn(this.structure, this.runs);
  }
}

const atomsIn = (structure: Structure, runs: readonly Run[]) => eachIn(runs, (atom) => new AtomBranch(structure, atom));

const branch = (kind: Branch['kind'], label: string, runs: readonly Run[], grow?: () => Branch[]): Branch => ({
  kind,
  labelIn: ({ name }) => (kind === 'model' ? name : label),
  detail: runs.length > 0 ? formatCount(sizeOf(runs)) : '',
  runs,
  grow,
});

/** A chain's ligands and waters are listed with it, wherever the file has them. */
function chainsOf(structure: Structure): Branch[] {
  const { chains, residues } = structure;
  return [...Map.groupBy(chains.id.keys(), (chain) => chains.id[chain])].map(([id, members]) => {
    const spans = members.map((chain): Run => [chains.firstResidue[chain], chains.firstResidue[chain + 1]]);
    const runs = spans.map(([start, end]): Run => [residues.firstAtom[start], residues.firstAtom[end]]);
    return branch('chain', chainLabel(id), runs, () => eachIn(spans, (at) => new ResidueBranch(structure, at)));
  });
}

function machineBranch(structure: Structure, machine: Machine, node: TreeNode): Branch {
  if (node.kind === 'group') {
    const children = node.children.map((child) => machineBranch(structure, machine, child));
    const runs = children.flatMap((child) => (child.kind === 'jig' ? [] : child.runs));
    return branch('group', node.name, runs, children.length > 0 ? () => children : undefined);
  }
  if (node.kind === 'jig') {
    const { name, kind, atoms } = machine.jigs[node.index];
    return {
      kind: 'jig',
      labelIn: () => name,
      detail: kind === name.toLowerCase() ? '' : kind,
      runs: atoms.map((atom) => [atom, atom + 1]),
    };
  }
  const { firstAtom, name } = structure.parts;
  const runs: Run[] = [[firstAtom[node.index], firstAtom[node.index + 1]]];
  return branch('chunk', name[node.index], runs, () => atomsIn(structure, runs));
}

export const childrenOf = weakMemo((parent: Branch): Branch[] => parent.grow?.() ?? []);

/** The root. A level that would hold one nameless line is left out. */
export const outlineOf = weakMemo((structure: Structure): Branch => {
  const { atoms, residues, chains, machine } = structure;
  const runs: Run[] = [[0, atoms.count]];
  return branch('model', '', runs, () => {
    if (machine) return machine.tree.map((node) => machineBranch(structure, machine, node));
    if (residues.count === 1) return atomsIn(structure, runs);
    const listed = chainsOf(structure);
    return listed.length === 1 && chains.id[0].trim() === '' ? childrenOf(listed[0]) : listed;
  });
});

export function setOfRuns(structure: Structure, runs: readonly Run[]): AtomSet {
  const set = emptySet(structure.atoms.count);
  for (const [start, end] of runs) addRange(set, start, end);
  return set;
}

/** How much of the runs is in the set. */
export function coverage(set: AtomSet, runs: readonly Run[]): 'none' | 'some' | 'all' {
  let count = 0;
  for (let [start, end] of runs) {
    for (; start < end && start % 32 > 0; start++) count += Number(hasAtom(set, start));
    for (; start < end && end % 32 > 0; end--) count += Number(hasAtom(set, end - 1));
    if (start < end) count += countSet(set.subarray(start / 32, end / 32));
  }
  return count === 0 ? 'none' : count === sizeOf(runs) ? 'all' : 'some';
}

/** The atoms that are selected in any copy. */
export const selectedAtoms = weakMemo((model: Model): AtomSet => mergeCopies(subjectOf(model), model.selected));

export const shownAtoms = weakMemo((styles: Model['styles']): AtomSet => {
  const set = emptySet(styles.length);
  for (let atom = 0; atom < styles.length; atom++)
    if (styles[atom] && !(styles[atom] & StyleBits.hidden)) addAtom(set, atom);
  return set;
});
