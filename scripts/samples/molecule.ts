import { vec3 } from 'gl-matrix';

export const ATOMIC_NUMBER = { H: 1, B: 5, C: 6, N: 7, O: 8, F: 9, S: 16 } as const;

export type Element = keyof typeof ATOMIC_NUMBER;

export interface Atom {
  element: Element;
  readonly position: vec3;
  /** The order of the bond to each neighbour. */
  readonly bonds: Map<Atom, number>;
}

export function bond(first: Atom, second: Atom, order = 1): void {
  first.bonds.set(second, order);
  second.bonds.set(first, order);
}

export function atom(element: Element, position: vec3, ...neighbors: Atom[]): Atom {
  const made = { element, position, bonds: new Map<Atom, number>() };
  for (const neighbor of neighbors) bond(made, neighbor);
  return made;
}

/** A new atom on `parent`, pointing away from the parent's other bonds. */
export function terminate(parent: Atom, element: Element, length: number): Atom {
  const away: vec3 = [0, 0, 0];
  for (const { position } of parent.bonds.keys())
    vec3.add(away, away, vec3.normalize([0, 0, 0], vec3.sub([0, 0, 0], parent.position, position)));
  return atom(element, vec3.scaleAndAdd([0, 0, 0], parent.position, vec3.normalize(away, away), length), parent);
}
