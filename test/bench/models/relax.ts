export type Restraint = readonly [first: number, second: number, distance: number];

const CONTACT = 3.3;
const SKIN = 0.9;

/** Pairs of unrestrained atoms that may soon touch, each followed by the periodic shift between them. */
function nearPairs(xyz: Float64Array, edge: number, restrained: Set<number>): Float64Array {
  const count = xyz.length / 3;
  const cells = Math.floor(edge / (CONTACT + SKIN));
  const wrap = (cell: number) => ((cell % cells) + cells) % cells;
  const head = new Int32Array(cells ** 3).fill(-1);
  const next = new Int32Array(count);
  const pairs: number[] = [];
  for (let i = 0; i < count; i++) {
    const [cx, cy, cz] = [0, 1, 2].map((axis) => wrap(Math.floor((xyz[3 * i + axis] / edge) * cells)));
    for (let n = 0; n < 27; n++) {
      const cell =
        (wrap(cx + (n % 3) - 1) * cells + wrap(cy + (((n / 3) | 0) % 3) - 1)) * cells + wrap(cz + ((n / 9) | 0) - 1);
      for (let j = head[cell]; j >= 0; j = next[j]) {
        const dx = xyz[3 * j] - xyz[3 * i],
          dy = xyz[3 * j + 1] - xyz[3 * i + 1],
          dz = xyz[3 * j + 2] - xyz[3 * i + 2];
        const sx = edge * Math.round(dx / edge),
          sy = edge * Math.round(dy / edge),
          sz = edge * Math.round(dz / edge);
        const near = (dx - sx) ** 2 + (dy - sy) ** 2 + (dz - sz) ** 2 < (CONTACT + SKIN) ** 2;
        if (near && !restrained.has(j * count + i)) pairs.push(i, j, sx, sy, sz);
      }
    }
    const cell = (cx * cells + cy) * cells + cz;
    next[i] = head[cell];
    head[cell] = i;
  }
  return Float64Array.from(pairs);
}

/** Pushes overlapping atoms apart in a periodic cube, while holding the restrained distances. */
export function relax(xyz: Float64Array, edge: number, restraints: readonly Restraint[]): void {
  const count = xyz.length / 3;
  const restrained = new Set(restraints.map(([i, j]) => Math.min(i, j) * count + Math.max(i, j)));
  const held = Float64Array.from(restraints.flat());
  const separate = (
    i: number,
    j: number,
    sx: number,
    sy: number,
    sz: number,
    goal: number,
    pulls: boolean,
    rate: number,
  ) => {
    const dx = xyz[j] - xyz[i] - sx,
      dy = xyz[j + 1] - xyz[i + 1] - sy,
      dz = xyz[j + 2] - xyz[i + 2] - sz;
    const squared = dx * dx + dy * dy + dz * dz;
    if (!pulls && squared > goal * goal) return;
    const step = rate * (goal / Math.sqrt(squared) - 1);
    xyz[i] -= step * dx;
    xyz[i + 1] -= step * dy;
    xyz[i + 2] -= step * dz;
    xyz[j] += step * dx;
    xyz[j + 1] += step * dy;
    xyz[j + 2] += step * dz;
  };
  for (const push of [0.1, 0.2, 0.3, 0.4, 0.4, 0.4, 0.4, 0.2, 0.1, 0.05, 0.02]) {
    const pairs = nearPairs(xyz, edge, restrained);
    for (let step = 0; step < 25; step++) {
      for (let p = 0; p < pairs.length; p += 5)
        separate(3 * pairs[p], 3 * pairs[p + 1], pairs[p + 2], pairs[p + 3], pairs[p + 4], CONTACT, false, push);
      for (let r = 0; r < held.length; r += 3) separate(3 * held[r], 3 * held[r + 1], 0, 0, 0, held[r + 2], true, 0.5);
    }
  }
}
