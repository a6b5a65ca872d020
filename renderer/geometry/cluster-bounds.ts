import { CLUSTER_SIZE, type ClusterTree, CYLINDERS, KINDS, POINT_MASK, SPHERES, TRIANGLES } from './shape.ts';

type Branches = Pick<ClusterTree, 'groups' | 'child' | 'start' | 'size'> &
  Partial<Pick<ClusterTree, 'sortedLooseness'>>;

/** Fits a bounding sphere to every node, from the leaves up. */
export function fitBounds(kind: number, records: Uint32Array, points: Float32Array, branches: Branches): ClusterTree {
  const { groups, child, start, size } = branches;
  const { stride, corners } = KINDS[kind];
  const radii = new Float32Array(records.buffer, records.byteOffset, records.length);
  const bounds = new Float32Array(4 * size.length);
  const area = new Float32Array(size.length);
  const widest = new Float32Array(size.length);
  const boxes = new Float32Array(6 * size.length);
  // The spheres that a node must hold: a leaf's corners, or a branch's two children.
  const held = new Float64Array(4 * corners * CLUSTER_SIZE);
  let looseness = 0;
  let hasHairlines = false;
  let isTapered = false;

  for (let node = size.length - 1; node >= 0; node--) {
    const isLeaf = child[node] === 0;
    let end = 0;
    if (isLeaf) {
      for (let at = start[node] * stride, last = at + size[node] * stride; at < last; at += stride) {
        for (let corner = 0; corner < corners; corner++) {
          const point = 3 * (records[at + corner] & POINT_MASK);
          held[end++] = points[point];
          held[end++] = points[point + 1];
          held[end++] = points[point + 2];
          const radius = kind === TRIANGLES ? 0 : radii[at + corners + corner];
          hasHairlines ||= radius < 0;
          isTapered ||= kind === CYLINDERS && (radius < 0 || radius !== radii[at + corners]);
          held[end++] = Math.max(radius, 0);
        }
      }
      measureLeaf(kind, held, end, area, widest, node);
    } else {
      for (; end < 8; end++) held[end] = bounds[4 * child[node] + end];
      area[node] = area[child[node]] + area[child[node] + 1];
      widest[node] = Math.max(widest[child[node]], widest[child[node] + 1]);
    }

    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      if (isLeaf) {
        for (let at = 0; at < end; at += 4) {
          if (held[at + axis] - held[at + 3] < low) low = held[at + axis] - held[at + 3];
          if (held[at + axis] + held[at + 3] > high) high = held[at + axis] + held[at + 3];
        }
      } else {
        const left = 6 * child[node] + axis;
        low = Math.min(boxes[left], boxes[left + 6]);
        high = Math.max(boxes[left + 3], boxes[left + 9]);
      }
      boxes[6 * node + axis] = low;
      boxes[6 * node + 3 + axis] = high;
      bounds[4 * node + axis] = (low + high) / 2;
    }

    let radius = 0;
    for (let at = 0; at < end; at += 4) {
      const reach = distance(held, at, bounds, 4 * node) + held[at + 3];
      if (reach > radius) radius = reach;
    }
    // The last term covers rounding to single precision far from the origin.
    bounds[4 * node + 3] = Math.min(radius, distance(boxes, 6 * node, boxes, 6 * node + 3) / 2) + 0.01;
    if (isLeaf) looseness += radius;
  }
  const { sortedLooseness = looseness } = branches;
  return { groups, child, start, size, bounds, area, widest, hasHairlines, isTapered, looseness, sortedLooseness };
}

function measureLeaf(
  kind: number,
  held: Float64Array,
  end: number,
  areas: Float32Array,
  widths: Float32Array,
  node: number,
): void {
  let area = 0;
  let widest = 0;
  for (let at = 0; at < end; at += 4 * KINDS[kind].corners) {
    const radius = held[at + 3];
    if (kind === SPHERES) {
      area += Math.PI * radius * radius;
      widest = Math.max(widest, 2 * radius);
    } else if (kind === CYLINDERS) {
      const length = distance(held, at, held, at + 4);
      area += (Math.PI / 4) * length * (radius + held[at + 7]);
      widest = Math.max(widest, length + 2 * Math.max(radius, held[at + 7]));
    } else {
      // A closed mesh leaves no gaps, so it counts for several layers of scattered spheres.
      area += distance(held, at, held, at + 4) * distance(held, at, held, at + 8);
    }
  }
  areas[node] = area;
  widths[node] = widest;
}

function distance(a: Float32Array | Float64Array, i: number, b: Float32Array | Float64Array, j: number): number {
  const x = a[i] - b[j];
  const y = a[i + 1] - b[j + 1];
  const z = a[i + 2] - b[j + 2];
  return Math.sqrt(x * x + y * y + z * z);
}
