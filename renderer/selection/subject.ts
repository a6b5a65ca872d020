import type { Bonds, Copy, Structure } from '../structure/structure.ts';
import { addRange, emptySet, type AtomSet } from './atom-set.ts';
import { weakMemo } from './memo.ts';

/** A model as selections see it. `positions`, `bonds`, `visible` and `secondary` are read only when needed. */
export interface Subject {
  readonly name: string;
  readonly structure: Structure;
  /** This frame, with parts moved, before the copy's transform. */
  readonly positions: Float32Array;
  /** At least one. Atoms outside a copy's parts do not exist in it. */
  readonly copies: readonly Copy[];
  readonly bonds: Bonds;
  readonly visible: AtomSet;
  /** A `SecondaryStructure` for each residue. */
  readonly secondary: Uint8Array | undefined;
}

/** All that decides which atoms exist. */
export type Copies = Pick<Subject, 'structure' | 'copies'>;

/** A set holds only atoms that exist in its copy; `selectSets` sees to that. */
export type CopySelection = 'none' | 'all' | AtomSet;

/** One for each copy. Copies with the same atoms selected share one array. */
export type ModelSelection = readonly CopySelection[];

/** One for each subject. */
export type Selection = readonly ModelSelection[];

const atomsOfParts = weakMemo(({ atoms, parts: { firstAtom } }: Structure) =>
  weakMemo((parts: Uint32Array) => {
    const set = emptySet(atoms.count);
    for (const part of parts) addRange(set, firstAtom[part], firstAtom[part + 1]);
    return set;
  }),
);

/** The atoms that exist in a copy. Copies of the same parts get the same array. */
export const existingAtoms = (subject: Copies, copyIndex: number): AtomSet =>
  atomsOfParts(subject.structure)(subject.copies[copyIndex].parts);
