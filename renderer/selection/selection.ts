import {
  countSet,
  emptySet,
  intersectSets,
  nextAtom,
  sameSets,
  subtractSets,
  uniteSets,
  type AtomSet,
} from './atom-set.ts';
import { memo } from './memo.ts';
import {
  type Copies,
  existingAtoms,
  type CopySelection,
  type ModelSelection,
  type Selection,
  type Subject,
} from './subject.ts';

export const selectNone = (subjects: readonly Subject[]): Selection =>
  subjects.map(({ copies }) => copies.map(() => 'none'));

export const selectAll = (subjects: readonly Subject[]): Selection =>
  subjects.map(({ copies }) => copies.map(() => 'all'));

/** Gives the same array for sets that have the same atoms. */
function setSharer(): (set: AtomSet) => AtomSet {
  const byHash = new Map<number, AtomSet>();
  return (set) => {
    let hash = 0;
    for (let word = 0; word < set.length; word++) hash = Math.imul(hash ^ set[word], 0x9e3779b1) ^ (hash >>> 15);
    const earlier = byHash.get(hash);
    if (earlier?.length === set.length && sameSets(earlier, set)) return earlier;
    byHash.set(hash, set);
    return set;
  };
}

/** The plainest form of the atoms of `set` that exist. */
function settle(set: AtomSet, existing: AtomSet, share: (set: AtomSet) => AtomSet): CopySelection {
  const kept = intersectSets(set, existing);
  if (nextAtom(kept, 0) < 0) return 'none';
  if (sameSets(kept, existing)) return 'all';
  return share(sameSets(kept, set) ? set : kept);
}

/** Selects the atoms that `atomsOf` gives for each copy, less those that do not exist in it. */
export function selectSets(
  subjects: readonly Copies[],
  atomsOf: (subjectIndex: number, copyIndex: number) => CopySelection | undefined,
): Selection {
  const share = setSharer();
  const settled = memo((existing: AtomSet) => memo((set: AtomSet) => settle(set, existing, share)));
  return subjects.map((subject, subjectIndex) =>
    subject.copies.map((_, copyIndex) => {
      const atoms = atomsOf(subjectIndex, copyIndex) ?? 'none';
      return typeof atoms === 'string' ? atoms : settled(existingAtoms(subject, copyIndex))(atoms);
    }),
  );
}

/** Selects the same atoms in every copy of each subject. */
export function selectInEveryCopy(
  subjects: readonly Subject[],
  atomsOf: (subject: Subject) => CopySelection,
): Selection {
  const sets = subjects.map((subject) => atomsOf(subject));
  return selectSets(subjects, (subjectIndex) => sets[subjectIndex]);
}

/** Changes the atoms of each copy that has any selected. Copies that are alike are worked out once. */
export function mapCopies(
  subjects: readonly Subject[],
  selection: Selection,
  change: (subject: Subject, atoms: AtomSet, existing: AtomSet) => CopySelection,
): Selection {
  const changed = subjects.map((subject) =>
    memo((existing: AtomSet) => memo((atoms: AtomSet) => change(subject, atoms, existing))),
  );
  return selectSets(subjects, (subjectIndex, copyIndex) => {
    const subject = subjects[subjectIndex];
    const atoms = atomsInCopy(subject, selection[subjectIndex], copyIndex);
    return atoms && changed[subjectIndex](existingAtoms(subject, copyIndex))(atoms);
  });
}

function combine(
  subjects: readonly Subject[],
  a: Selection,
  b: Selection,
  shortcut: (a: CopySelection, b: CopySelection) => CopySelection | undefined,
  combineSets: (a: AtomSet, b: AtomSet) => AtomSet,
): Selection {
  const combined = memo((first: AtomSet) => memo((second: AtomSet) => combineSets(first, second)));
  return selectSets(subjects, (index, copy) => {
    const setOf = (selection: Selection) => atomsInCopy(subjects[index], selection[index], copy)!;
    return shortcut(a[index][copy], b[index][copy]) ?? combined(setOf(a))(setOf(b));
  });
}

function uniteTrivially(a: CopySelection, b: CopySelection): CopySelection | undefined {
  if (a === 'all' || b === 'none' || a === b) return a;
  return b === 'all' || a === 'none' ? b : undefined;
}

function intersectTrivially(a: CopySelection, b: CopySelection): CopySelection | undefined {
  if (a === 'none' || b === 'all' || a === b) return a;
  return b === 'none' || a === 'all' ? b : undefined;
}

function subtractTrivially(a: CopySelection, b: CopySelection): CopySelection | undefined {
  if (a === 'none' || b === 'none') return a;
  return b === 'all' || a === b ? 'none' : undefined;
}

export const union = (subjects: readonly Subject[], a: Selection, b: Selection): Selection =>
  combine(subjects, a, b, uniteTrivially, uniteSets);

export const intersect = (subjects: readonly Subject[], a: Selection, b: Selection): Selection =>
  combine(subjects, a, b, intersectTrivially, intersectSets);

export const subtract = (subjects: readonly Subject[], a: Selection, b: Selection): Selection =>
  combine(subjects, a, b, subtractTrivially, subtractSets);

export const invert = (subjects: readonly Subject[], selection: Selection): Selection =>
  subtract(subjects, selectAll(subjects), selection);

/** The selected atoms of one copy, or undefined when it has none. */
export function atomsInCopy(subject: Copies, selection: ModelSelection, copyIndex: number): AtomSet | undefined {
  const atoms = selection[copyIndex];
  if (atoms === 'none') return undefined;
  return atoms === 'all' ? existingAtoms(subject, copyIndex) : atoms;
}

const setsOf = (subject: Copies, selection: ModelSelection): AtomSet[] =>
  selection.map((_, copyIndex) => atomsInCopy(subject, selection, copyIndex)).filter((set) => set !== undefined);

export function countSelection(subjects: readonly Subject[], selection: Selection): number {
  const count = memo(countSet);
  return subjects
    .flatMap((subject, index) => setsOf(subject, selection[index]))
    .reduce((sum, set) => sum + count(set), 0);
}

/** The atoms selected in any copy. */
export const mergeCopies = (subject: Copies, selection: ModelSelection): AtomSet =>
  [...new Set(setsOf(subject, selection))].reduce(uniteSets, emptySet(subject.structure.atoms.count));
