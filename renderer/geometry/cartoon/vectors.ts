import { vec3, type ReadonlyVec3 } from 'gl-matrix';

/** Every vector here is of one array type, which keeps gl-matrix's functions fast. */
export const vector = (): vec3 => [0.5, 0.5, 0.5];

export const pointOf = (positions: Float32Array, atom: number): vec3 =>
  vec3.set(vector(), positions[3 * atom], positions[3 * atom + 1], positions[3 * atom + 2]);

export const difference = (to: ReadonlyVec3, from: ReadonlyVec3): vec3 => vec3.sub(vector(), to, from);

/** Removes the part of `out` that lies along a unit vector. */
export const reject = (out: vec3, unit: ReadonlyVec3): vec3 => vec3.scaleAndAdd(out, out, unit, -vec3.dot(out, unit));
