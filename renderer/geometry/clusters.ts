import { fitBounds } from './cluster-bounds.ts';
import { type Batch, CLUSTER_SIZE, KINDS, POINT_MASK } from './shape.ts';

/** Sorts primitives into clusters of near neighbours that never span parts, under a k-d tree for each group. */
export function clusterPrimitives(
  kind: number,
  added: Uint32Array,
  points: Float32Array,
  partOfPoint: (point: number) => number,
): Batch {
  const { stride } = KINDS[kind];
  const count = added.length / stride;
  const { order, groupStarts, groupParts } = groupByParts(kind, added, partOfPoint);

  let nodeCount = 0;
  let largestGroup = 0;
  for (let group = 0; group < groupParts.length; group++) {
    const size = groupStarts[group + 1] - groupStarts[group];
    nodeCount += 2 * Math.ceil(size / CLUSTER_SIZE) - 1;
    largestGroup = Math.max(largestGroup, size);
  }
  const first = new Uint32Array(nodeCount);
  const size = new Uint32Array(nodeCount);
  const groups = new Uint32Array(3 * groupParts.length);
  const centers = new Float32Array(3 * largestGroup);
  let nextNode = 0;

  groupParts.forEach((parts, group) => {
    const offset = groupStarts[group];
    const members = order.subarray(offset, groupStarts[group + 1]);
    findCenters(kind, added, points, members, centers);
    const split = (node: number, start: number, end: number): void => {
      size[node] = end - start;
      if (end - start <= CLUSTER_SIZE) {
        first[node] = offset + start;
        return;
      }
      // Whole clusters go left, so that only the last leaf of a group is part empty.
      const middle = start + CLUSTER_SIZE * (Math.ceil((end - start) / CLUSTER_SIZE) >> 1);
      partition(centers, members, longestAxis(centers, start, end), start, end - 1, middle);
      const left = (first[node] = nextNode);
      nextNode += 2;
      split(left, start, middle);
      split(left + 1, middle, end);
    };
    groups.set([nextNode, ...parts], 3 * group);
    split(nextNode++, 0, members.length);
  });

  const records = new Uint32Array(added.length);
  for (let place = 0; place < count; place++) {
    for (let field = 0; field < stride; field++) records[place * stride + field] = added[order[place] * stride + field];
  }
  return { count, records, order, tree: fitBounds(kind, records, points, { groups, first, size }) };
}

/** The same clusters around moved points; undefined if the primitives differ or have drifted too far apart. */
export function refitClusters(kind: number, batch: Batch, added: Uint32Array, points: Float32Array): Batch | undefined {
  const { stride } = KINDS[kind];
  const { records, order, count } = batch;
  if (added.length !== records.length) return undefined;
  for (let place = 0; place < count; place++) {
    for (let field = 0; field < stride; field++) {
      if (records[place * stride + field] !== added[order[place] * stride + field]) return undefined;
    }
  }
  const tree = fitBounds(kind, records, points, batch.tree);
  return tree.looseness > 1.5 * batch.tree.sortedLooseness ? undefined : { ...batch, tree, isRefitted: true };
}

function groupByParts(kind: number, added: Uint32Array, partOfPoint: (point: number) => number) {
  const { stride, corners } = KINDS[kind];
  const count = added.length / stride;
  const groupOfPair = new Map<number, number>();
  const groupParts: [number, number][] = [];
  // Primitives come in long runs of one group, so the runs are sorted and not each primitive.
  const runs: { group: number; start: number }[] = [];
  for (let primitive = 0, lastA = -1, lastB = -1; primitive < count; primitive++) {
    const a = partOfPoint(added[primitive * stride]);
    const b = corners === 2 ? partOfPoint(added[primitive * stride + 1]) : a;
    if (a === lastA && b === lastB) continue;
    lastA = a;
    lastB = b;
    const pair = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
    let group = groupOfPair.get(pair);
    if (group === undefined) groupOfPair.set(pair, (group = groupParts.push([a, b]) - 1));
    runs.push({ group, start: primitive });
  }
  const endOf = (run: number) => (run + 1 < runs.length ? runs[run + 1].start : count);
  const groupStarts = new Uint32Array(groupParts.length + 1);
  runs.forEach(({ group, start }, run) => (groupStarts[group + 1] += endOf(run) - start));
  for (let group = 0; group < groupParts.length; group++) groupStarts[group + 1] += groupStarts[group];
  const next = groupStarts.slice();
  const order = new Uint32Array(count);
  runs.forEach(({ group, start }, run) => {
    for (let primitive = start, end = endOf(run); primitive < end; primitive++) order[next[group]++] = primitive;
  });
  return { order, groupStarts, groupParts };
}

function findCenters(
  kind: number,
  added: Uint32Array,
  points: Float32Array,
  members: Uint32Array,
  centers: Float32Array,
): void {
  const { stride, corners } = KINDS[kind];
  for (let member = 0; member < members.length; member++) {
    const a = 3 * (added[members[member] * stride] & POINT_MASK);
    const b = 3 * (added[members[member] * stride + corners - 1] & POINT_MASK);
    centers[3 * member] = points[a] + points[b];
    centers[3 * member + 1] = points[a + 1] + points[b + 1];
    centers[3 * member + 2] = points[a + 2] + points[b + 2];
  }
}

/** By the variance of a few dozen samples, which an outlier sways less than it would a box. */
function longestAxis(centers: Float32Array, start: number, end: number): number {
  const step = 3 * (((end - start) >> 5) | 1);
  let best = 0;
  let bestSpread = -1;
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0;
    let squares = 0;
    let samples = 0;
    for (let at = 3 * start + axis; at < 3 * end; at += step, samples++) {
      sum += centers[at];
      squares += centers[at] * centers[at];
    }
    const spread = squares - (sum * sum) / samples;
    if (spread > bestSpread) {
      best = axis;
      bestSpread = spread;
    }
  }
  return best;
}

/** Hoare's selection: afterwards nothing before `middle` lies beyond anything from `middle` on. */
function partition(
  centers: Float32Array,
  members: Uint32Array,
  axis: number,
  low: number,
  high: number,
  middle: number,
): void {
  while (low < high) {
    const a = centers[3 * low + axis];
    const b = centers[3 * middle + axis];
    const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), centers[3 * high + axis]));
    let i = low;
    let j = high;
    while (i <= j) {
      while (centers[3 * i + axis] < pivot) i++;
      while (centers[3 * j + axis] > pivot) j--;
      if (i > j) break;
      for (let k = 0; k < 3; k++) {
        const center = centers[3 * i + k];
        centers[3 * i + k] = centers[3 * j + k];
        centers[3 * j + k] = center;
      }
      const member = members[i];
      members[i++] = members[j];
      members[j--] = member;
    }
    if (j < middle) low = i;
    if (middle < i) high = j;
  }
}
