import { mat4, type ReadonlyVec3 } from 'gl-matrix';
import type { Transform } from './structure.ts';

/** Matrices are composed in double precision, so that only small numbers reach the GPU. */
export const newMatrix = (): Transform => mat4.identity(new Float64Array(16)) as Transform;

/** Applies `b` and then `a`. */
export const multiply = (a: Transform, b: Transform): Transform => mat4.multiply(newMatrix(), a, b) as Transform;

export const translation = (by: ReadonlyVec3): Transform => mat4.fromTranslation(newMatrix(), by) as Transform;
