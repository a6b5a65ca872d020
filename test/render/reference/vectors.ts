export type Vec = readonly [number, number, number];

export const plus = (a: Vec, b: Vec): Vec => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Vec, b: Vec): Vec => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Vec, k: number): Vec => [k * a[0], k * a[1], k * a[2]];
export const along = (a: Vec, b: Vec, k: number): Vec => [a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2]];
export const dot = (a: Vec, b: Vec) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec) => Math.sqrt(dot(a, a));
export const unit = (a: Vec) => times(a, 1 / (length(a) || 1));
export const cross = (a: Vec, b: Vec): Vec => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Rodrigues' rotation. */
export function turned(vector: Vec, axis: Vec, degrees: number): Vec {
  const [k, angle] = [unit(axis), (degrees * Math.PI) / 180];
  const inPlane = along(times(vector, Math.cos(angle)), cross(k, vector), Math.sin(angle));
  return along(inPlane, k, dot(k, vector) * (1 - Math.cos(angle)));
}

/** By a column-major matrix. `w` is 1 for a point and 0 for a direction. */
export const moved = (m: ArrayLike<number> | undefined, [x, y, z]: Vec, w = 1): Vec =>
  m ? ([0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w) as never) : [x, y, z];
