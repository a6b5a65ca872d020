import { firstSample, lastSample, LAYER, ROW, type Brick, type Field, type Spheres } from './brick.ts';

/** In ångströms: the distance over which an atom's density falls, unless the grid is too coarse to show that. */
const NARROWEST = 1.4;
/** The density at which an atom stops counting, relative to that at its radius. */
const CUTOFF = 0.02;

/** The most that one atom gives to each sample. */
const strongest = new Float32Array(ROW * LAYER);
const falloff = new Float64Array(ROW);

const widthFor = (spacing: number) => Math.max(NARROWEST / spacing, 1.1);

/** How far the field reaches around an atom, in grid units. */
export const gaussianReach = (radius: number, spacing: number): number =>
  Math.sqrt(radius ** 2 - Math.log(CUTOFF) * widthFor(spacing) ** 2);

/** A sum of Gaussians, each of which alone would give its atom's sphere. */
export class GaussianField implements Field {
  readonly spheres: Spheres;
  private readonly sharpness: number;
  private readonly level: number;

  constructor(atoms: Spheres, spacing: number) {
    this.spheres = atoms.map((value, at) => (at % 4 === 3 ? gaussianReach(value, spacing) : value));
    this.sharpness = widthFor(spacing) ** -2;
    // Widened Gaussians hold more density, and would swell the surface at the same level.
    this.level = (1 / CUTOFF - 1) * ((widthFor(spacing) * spacing) / NARROWEST) ** 1.5;
  }

  sample(brick: Brick, members: readonly number[]): void {
    const { value, length } = brick;
    value.fill(0, 0, length);
    strongest.fill(0, 0, length);
    for (const atom of members) this.addAtom(brick, atom);
    // The logarithm is nearly linear in distance, so it interpolates well.
    const empty = -Math.log(this.level + 1);
    for (let at = 0; at < length; at++) value[at] = value[at] > 0 ? Math.log(value[at] + 1) + empty : empty;
  }

  private addAtom(brick: Brick, atom: number): void {
    const { spheres, sharpness } = this;
    const { value, owner } = brick;
    const cx = spheres[4 * atom] - brick.x;
    const cy = spheres[4 * atom + 1] - brick.y;
    const cz = spheres[4 * atom + 2] - brick.z;
    const reach = spheres[4 * atom + 3];
    const firstX = firstSample(cx, reach);
    const lastX = lastSample(cx, reach);
    for (let x = firstX; x <= lastX; x++) falloff[x] = Math.exp(-sharpness * (x - cx) * (x - cx));
    for (let z = firstSample(cz, reach), lastZ = lastSample(cz, reach); z <= lastZ; z++)
      for (let y = firstSample(cy, reach), lastY = lastSample(cy, reach); y <= lastY; y++) {
        const room = reach * reach - (z - cz) * (z - cz) - (y - cy) * (y - cy);
        if (room <= 0) continue;
        brick.reached[z * ROW + y] = 1;
        const peak = Math.exp(sharpness * room);
        for (let x = firstX, at = z * LAYER + y * ROW + x; x <= lastX; x++, at++) {
          const density = peak * falloff[x] - 1;
          if (density <= 0) continue;
          value[at] += density;
          if (density <= strongest[at]) continue;
          strongest[at] = density;
          owner[at] = atom;
        }
      }
  }
}
