import { vec3 } from 'gl-matrix';

// gl-matrix with a fresh result each time, for code that runs once for each jig or unusual bond.

export type Point = [x: number, y: number, z: number];
type Input = Readonly<vec3>;

export const pointOf = (positions: Float32Array, index: number): Point => [
  positions[3 * index],
  positions[3 * index + 1],
  positions[3 * index + 2],
];

export const stepped = (from: Input, direction: Input, distance: number): Point =>
  vec3.scaleAndAdd([0, 0, 0], from, direction, distance) as Point;

export const between = (a: Input, b: Input, share: number): Point => vec3.lerp([0, 0, 0], a, b, share) as Point;

export const directionFrom = (a: Input, b: Input): Point => vec3.normalize([0, 0, 0], stepped(b, a, -1)) as Point;

export const crossed = (a: Input, b: Input): Point => vec3.cross([0, 0, 0], a, b) as Point;

/** A unit vector square to a unit axis: the one nearest to `towards`, or any if that lies along the axis. */
export function squareTo(axis: Input, towards: Input = axis): Point {
  const rest = stepped(towards, axis, -vec3.dot(towards, axis));
  const square = vec3.length(rest) > 1e-3 ? rest : crossed(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]);
  return vec3.normalize(square, square) as Point;
}
