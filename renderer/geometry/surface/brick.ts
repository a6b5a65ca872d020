/** Cells along a brick's edge. The corners of a row of them fill one 32-bit word. */
export const CELLS = 31;
/** Samples along an edge: the corners, and one more at each end for gradients. */
export const ROW = CELLS + 3;
export const LAYER = ROW * ROW;

/** Spheres as x, y, z and radius, in units of the grid spacing. */
export type Spheres = Float32Array;

/**
 * One cube of a part's grid, used for each in turn so that memory does not grow with the part. Neighbours overlap and
 * compute the same values there, which keeps the surface closed.
 */
export class Brick {
  /** Positive inside the surface. */
  readonly value = new Float32Array(ROW * LAYER);
  /** The atom beneath each sample, wherever the value is near zero. */
  readonly owner = new Int32Array(ROW * LAYER);
  /** For each row of samples, 1 if an atom reaches it. */
  readonly reached = new Uint8Array(LAYER);
  /** The grid coordinates of the first sample. */
  x = 0;
  y = 0;
  z = 0;
  /** The samples in use along y and z. A small part needs few. */
  rows = ROW;
  layers = ROW;

  get length(): number {
    return this.layers * LAYER;
  }
}

/** A scalar field whose zero level is a part's surface. */
export interface Field {
  /** Each reaches as far as it affects the field. The atoms come first. */
  readonly spheres: Spheres;
  /** `members` are the spheres that touch the brick, in ascending order. */
  sample(brick: Brick, members: readonly number[]): void;
}

/** Bricks along each axis that a key can tell apart. */
const SPAN = 2 ** 17;

const firstBrick = (low: number) => Math.max(0, Math.ceil((low - ROW + 1) / CELLS));
const lastBrick = (high: number) => Math.floor(high / CELLS);

/** Moves `brick` to each place that the spheres touch, and yields those that do. Their coordinates are positive. */
export function* visitBricks(spheres: Spheres, brick: Brick): Generator<{ members: number[]; share: number }> {
  const bins = new Map<number, number[]>();
  let [top, back] = [0, 0];
  for (let at = 0; at < spheres.length; at += 4) {
    const reach = spheres[at + 3];
    top = Math.max(top, spheres[at + 1] + reach);
    back = Math.max(back, spheres[at + 2] + reach);
    for (let z = firstBrick(spheres[at + 2] - reach); z <= lastBrick(spheres[at + 2] + reach); z++)
      for (let y = firstBrick(spheres[at + 1] - reach); y <= lastBrick(spheres[at + 1] + reach); y++)
        for (let x = firstBrick(spheres[at] - reach); x <= lastBrick(spheres[at] + reach); x++) {
          const key = (z * SPAN + y) * SPAN + x;
          const bin = bins.get(key);
          if (bin) bin.push(at / 4);
          else bins.set(key, [at / 4]);
        }
  }
  for (const [key, members] of bins) {
    brick.x = (CELLS * (key % SPAN)) | 0;
    brick.y = (CELLS * (Math.floor(key / SPAN) % SPAN)) | 0;
    brick.z = (CELLS * Math.floor(key / SPAN ** 2)) | 0;
    brick.rows = Math.min(ROW, Math.ceil(top) + 3 - brick.y) | 0;
    brick.layers = Math.min(ROW, Math.ceil(back) + 3 - brick.z) | 0;
    brick.reached.fill(0);
    yield { members, share: 1 / bins.size };
  }
}

/** The first and last samples of a brick's axis that lie within `reach` of `center`. */
export const firstSample = (center: number, reach: number): number => Math.max(0, Math.ceil(center - reach)) | 0;
export const lastSample = (center: number, reach: number): number => Math.min(ROW - 1, Math.floor(center + reach)) | 0;
