/** For each arc: its two ends as bearings, and for each of them, 1 if it is wanted as a point. */
const [START, END, KEEP_START, KEEP_END, ARC] = [0, 1, 2, 3, 4];
const FULL_CIRCLE = 4;

/** Rises from 0 to 4 with the angle of (u, v), at a fraction of the cost of an arctangent. */
function bearing(u: number, v: number): number {
  const slope = u / (Math.abs(u) + Math.abs(v));
  return v >= 0 ? 1 - slope : 3 + slope;
}

function angleOf(place: number): number {
  const u = place <= 2 ? 1 - place : place - 3;
  const half = Math.atan2(1 - Math.abs(u), u);
  return place <= 2 ? half : 2 * Math.PI - half;
}

/** What is left of a unit circle as half-planes are cut from it. */
export class Rim {
  private readonly arcs = [0.5, 0.5, 0.5, 0.5];
  private length = 0;

  get isGone(): boolean {
    return this.length === 0;
  }

  reset(): void {
    this.length = 0;
    this.append(0, FULL_CIRCLE, 1, 0);
  }

  /** Removes the points whose product with (u, v) is over `limit`. `keepEnds` says whether to report the new ends. */
  cut(u: number, v: number, limit: number, keepEnds: boolean): void {
    const room = u * u + v * v - limit * limit;
    if (room <= 0) {
      if (limit < 0) this.length = 0;
      return;
    }
    const across = Math.sqrt(room);
    const from = bearing(u * limit + v * across, v * limit - u * across);
    const to = bearing(u * limit - v * across, v * limit + u * across);
    const keep = keepEnds ? 1 : 0;
    if (from <= to) return this.remove(from, to, keep);
    this.remove(from, FULL_CIRCLE, keep);
    this.remove(0, to, keep);
  }

  /** Angles along what is left, at most `step` apart. */
  angles(step: number): number[] {
    const { arcs } = this;
    const angles: number[] = [];
    for (let arc = 0; arc < this.length; arc += ARC) {
      const start = angleOf(arcs[arc + START]);
      const span = angleOf(arcs[arc + END]) - start;
      const steps = Math.max(1, Math.ceil(span / step));
      for (let at = 1 - arcs[arc + KEEP_START]; at < steps + arcs[arc + KEEP_END]; at++) angles.push(start + (span * at) / steps);
    }
    return angles;
  }

  private remove(from: number, to: number, keep: number): void {
    const { arcs } = this;
    for (let arc = this.length - ARC; arc >= 0; arc -= ARC) {
      const start = arcs[arc + START];
      const end = arcs[arc + END];
      if (to <= start || from >= end) continue;
      if (from > start) {
        if (to < end) this.append(to, end, keep, arcs[arc + KEEP_END]);
        arcs[arc + END] = from;
        arcs[arc + KEEP_END] = keep;
      } else if (to < end) {
        arcs[arc + START] = to;
        arcs[arc + KEEP_START] = keep;
      } else {
        this.length -= ARC;
        for (let field = 0; field < ARC; field++) arcs[arc + field] = arcs[this.length + field];
      }
    }
  }

  private append(start: number, end: number, keepStart: number, keepEnd: number): void {
    this.arcs[this.length++] = start;
    this.arcs[this.length++] = end;
    this.arcs[this.length++] = keepStart;
    this.arcs[this.length++] = keepEnd;
  }
}
