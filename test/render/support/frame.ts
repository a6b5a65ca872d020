import assert from 'node:assert/strict';
import { unit, type Vec } from '../reference/vectors.ts';

export type Pixel = [x: number, y: number];

/** Pixels count from the bottom left. */
export class Image {
  readonly bytes: Buffer;
  readonly height: number;

  constructor(
    base64: string,
    readonly width: number,
  ) {
    this.bytes = Buffer.from(base64, 'base64');
    this.height = this.bytes.length / 4 / width;
  }

  color(x: number, y: number): Vec {
    const at = 4 * (y * this.width + x);
    return [this.bytes[at], this.bytes[at + 1], this.bytes[at + 2]];
  }

  where(test: (x: number, y: number) => unknown = () => true): Pixel[] {
    const pixels: Pixel[] = [];
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) if (test(x, y)) pixels.push([x, y]);
    return pixels;
  }

  differencesFrom(other: Image, tolerance = 0) {
    return this.where((x, y) => colorGap(this.color(x, y), other.color(x, y)) > tolerance);
  }
}

/** What one eye keeps. */
export class Frame extends Image {
  readonly ids: string[];
  readonly storedDepths: Float32Array;
  readonly haze: number[];
  /** The largest depth in the view, which sets the precision of them all. */
  readonly depthScale: number;
  readonly #eye;
  readonly #sides: Image[] | undefined;

  constructor(eye, sides?: string[]) {
    super(eye.colors, eye.width);
    this.#eye = eye;
    this.#sides = sides?.map((side) => new Image(side, eye.width));
    this.ids = eye.ids;
    this.haze = eye.haze;
    this.storedDepths = new Float32Array(Uint8Array.from(Buffer.from(eye.depths, 'base64')).buffer);
    this.depthScale = Math.max(eye.far, -eye.near, eye.far - eye.near);
  }

  /** Empty for the background. */
  id = (x: number, y: number) => this.ids[y * this.width + x];

  corner = (x: number, y: number): number => this.#eye.corners[y * this.width + x];

  depth(x: number, y: number) {
    const { near, far } = this.#eye;
    return near + this.storedDepths[y * this.width + x] * (far - near);
  }

  /** In the eye's axes. Undefined unless normals were asked for. */
  normal(x: number, y: number) {
    const lit = this.#sides?.map((side) => side.color(x, y)[0]);
    return lit && unit([lit[0] - lit[1], lit[2] - lit[3], lit[4] - lit[5]]);
  }
}

export const colorGap = (a: Vec, b: Vec) =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

export function assertNone(faults: unknown[], what: string) {
  assert.ok(faults.length === 0, `${faults.length} ${what}, such as:\n${faults.slice(0, 6).join('\n')}`);
}
