import { AccessibleSurface } from './accessible.ts';
import { firstSample, lastSample, LAYER, ROW, type Brick, type Field, type Spheres } from './brick.ts';

const PROBE_RADIUS = 1.4;
/** In grid units: how far on each side of the surface the field is exact, as its gradient needs. */
const BAND = 1.25;
/** In ångströms: the distance between the probes that stand for a crease, unless the grid is finer. */
const CREASE_STEP = 0.95;

/** Squared distances are whole numbers of this fraction, because the least of two integers needs no branch. */
const FIXED_POINT = 2 ** 16;
/** From each sample to the nearest probe in a crease, squared. */
const nearestCrease = new Int32Array(ROW * LAYER);
const alongX = new Int32Array(ROW);

/** How far the field reaches around an atom, in grid units. */
export const excludedReach = (radius: number, spacing: number): number => radius + 2 * (PROBE_RADIUS / spacing) + BAND;

/**
 * The depth below the solvent-excluded surface: the distance to the nearest place where a probe's centre can be, less
 * the probe's radius. That place is either straight out from the nearest atom or on a crease between atoms.
 */
export class ExcludedField implements Field {
  readonly spheres: Spheres;
  private readonly probe: number;
  /** The atoms grown by the probe's radius. */
  private readonly grown: Spheres;
  private readonly accessible: AccessibleSurface;
  private readonly outside: number;

  constructor(atoms: Spheres, spacing: number, onProgress: (fraction: number) => void) {
    this.probe = PROBE_RADIUS / spacing;
    this.outside = Math.max(this.probe, BAND);
    this.grown = atoms.map((value, at) => (at % 4 === 3 ? value + this.probe : value));
    this.accessible = new AccessibleSurface(this.grown, Math.min(0.9, CREASE_STEP / spacing), onProgress);
    const { creases } = this.accessible;
    const spheres = (this.spheres = new Float32Array(atoms.length + (4 * creases.length) / 3));
    spheres.set(atoms);
    for (let at = 3; at < atoms.length; at += 4) spheres[at] += this.outside;
    for (let from = 0, at = atoms.length; from < creases.length; from += 3, at += 4) {
      for (let axis = 0; axis < 3; axis++) spheres[at + axis] = creases[from + axis];
      spheres[at + 3] = this.probe + BAND;
    }
  }

  sample(brick: Brick, members: readonly number[]): void {
    brick.value.fill(-this.outside, 0, brick.length);
    let next = 0;
    for (; next < members.length && 4 * members[next] < this.grown.length; next++) this.addAtom(brick, members[next]);
    nearestCrease.fill(FIXED_POINT * (this.probe + BAND) ** 2, 0, brick.length);
    for (; next < members.length; next++) this.addProbe(brick, members[next]);
    for (let z = 0; z < brick.layers; z++)
      for (let y = 0; y < brick.rows; y++) if (brick.reached[z * ROW + y]) this.fillCrevices(brick, y, z);
  }

  /** Keeps, at each sample, the depth below the nearest atom's own sphere. */
  private addAtom(brick: Brick, atom: number): void {
    const { spheres } = this;
    const { value, owner } = brick;
    const cx = spheres[4 * atom] - brick.x;
    const cy = spheres[4 * atom + 1] - brick.y;
    const cz = spheres[4 * atom + 2] - brick.z;
    const reach = spheres[4 * atom + 3];
    const radius = reach - this.outside;
    for (let z = firstSample(cz, reach), lastZ = lastSample(cz, reach); z <= lastZ; z++)
      for (let y = firstSample(cy, reach), lastY = lastSample(cy, reach); y <= lastY; y++) {
        const offAxis = (z - cz) * (z - cz) + (y - cy) * (y - cy);
        if (offAxis >= reach * reach) continue;
        brick.reached[z * ROW + y] = 1;
        const half = Math.sqrt(reach * reach - offAxis);
        for (
          let x = firstSample(cx, half), lastX = lastSample(cx, half), at = z * LAYER + y * ROW + x;
          x <= lastX;
          x++, at++
        ) {
          const depth = radius - Math.sqrt(offAxis + (x - cx) * (x - cx));
          if (depth <= value[at]) continue;
          value[at] = depth;
          owner[at] = atom;
        }
      }
  }

  /** Measures from the creases instead, wherever the way straight out of the atom leads to no room for a probe. */
  private fillCrevices(brick: Brick, y: number, z: number): void {
    const { grown, probe, accessible } = this;
    const { value, owner } = brick;
    const edge = Math.fround(-probe);
    for (let x = 0, at = z * LAYER + y * ROW; x < ROW; x++, at++) {
      const depth = value[at];
      if (depth <= edge) continue;
      if (depth < BAND) {
        const atom = 4 * owner[at];
        const stretch = grown[atom + 3] / (grown[atom + 3] - probe - depth);
        const outX = grown[atom] + stretch * (brick.x + x - grown[atom]);
        const outY = grown[atom + 1] + stretch * (brick.y + y - grown[atom + 1]);
        const outZ = grown[atom + 2] + stretch * (brick.z + z - grown[atom + 2]);
        if (accessible.isExposed(owner[at], outX, outY, outZ)) continue;
      }
      value[at] = Math.sqrt(nearestCrease[at] / FIXED_POINT) - probe;
    }
  }

  private addProbe(brick: Brick, sphere: number): void {
    const { spheres } = this;
    const cx = spheres[4 * sphere] - brick.x;
    const cy = spheres[4 * sphere + 1] - brick.y;
    const cz = spheres[4 * sphere + 2] - brick.z;
    const reach = spheres[4 * sphere + 3];
    const firstX = firstSample(cx, reach);
    const lastX = lastSample(cx, reach);
    const firstY = firstSample(cy, reach);
    const lastY = lastSample(cy, reach);
    for (let x = firstX; x <= lastX; x++) alongX[x] = FIXED_POINT * (x - cx) * (x - cx);
    for (let z = firstSample(cz, reach), lastZ = lastSample(cz, reach); z <= lastZ; z++)
      for (let y = firstY; y <= lastY; y++) {
        const offAxis = (z - cz) * (z - cz) + (y - cy) * (y - cy);
        if (offAxis >= reach * reach) continue;
        const across = (FIXED_POINT * offAxis) | 0;
        for (let x = firstX, at = z * LAYER + y * ROW + x; x <= lastX; x++, at++) {
          const gain = (across + alongX[x] - nearestCrease[at]) | 0;
          nearestCrease[at] += gain & (gain >> 31);
        }
      }
  }
}
