/**
 * A cross-section, counter-clockwise, with `PROFILE_STRIDE` numbers for each corner: across in half-widths, further
 * across in half-thicknesses, up in half-thicknesses, and the normal (across, up) before it is stretched.
 */
export type Profile = Float64Array;

export const PROFILE_STRIDE = 5;

function oval(sides: number): Profile {
  const angles = Array.from({ length: sides }, (_, corner) => (2 * Math.PI * corner) / sides);
  return Float64Array.from(
    angles.flatMap((angle) => [Math.cos(angle), 0, Math.sin(angle), Math.cos(angle), Math.sin(angle)]),
  );
}

const BEVEL = 0.55;

/** Flat faces with rounded edges. */
const PLANK: Profile = Float64Array.from(
  [1, -1].flatMap((sign) =>
    [
      [1, 0, 1 - BEVEL, 1, 0],
      [1, -BEVEL, 1, 0, 1],
      [-1, BEVEL, 1, 0, 1],
      [-1, 0, 1 - BEVEL, -1, 0],
    ].flatMap((corner) => corner.map((value) => sign * value)),
  ),
);

export interface Tessellation {
  readonly profile: Profile;
  /** Along each residue. */
  readonly steps: number;
}

export interface Detail extends Readonly<Record<'loop' | 'helix' | 'strand' | 'nucleic', Tessellation>> {
  readonly rod: Profile;
}

const tube = (sides: number, steps: number): Tessellation => ({ profile: oval(sides), steps });
const plank = (steps: number): Tessellation => ({ profile: PLANK, steps });

const LEVELS: readonly [mostResidues: number, detail: Detail][] = [
  [400, { loop: tube(10, 10), helix: tube(14, 10), strand: plank(6), nucleic: tube(14, 8), rod: oval(10) }],
  [2500, { loop: tube(6, 7), helix: tube(10, 7), strand: plank(4), nucleic: tube(10, 6), rod: oval(6) }],
  [15_000, { loop: tube(5, 4), helix: tube(6, 5), strand: plank(2), nucleic: tube(6, 4), rod: oval(5) }],
  [150_000, { loop: tube(4, 2), helix: tube(4, 3), strand: tube(4, 2), nucleic: tube(4, 2), rod: oval(3) }],
  [Infinity, { loop: tube(3, 1), helix: tube(4, 2), strand: tube(4, 1), nucleic: tube(4, 1), rod: oval(3) }],
];

export const detailFor = (residues: number): Detail => LEVELS.find(([most]) => residues <= most)![1];
