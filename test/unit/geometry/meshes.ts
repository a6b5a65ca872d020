import assert from 'node:assert/strict';
import { vec3 } from 'gl-matrix';

export const point = (column, index) => [column[3 * index], column[3 * index + 1], column[3 * index + 2]];

export const vertices = ({ positions, normals, atom }) =>
  Array.from(atom, (own, index) => ({ position: point(positions, index), normal: point(normals, index), atom: own }));

export const everyAtom = (structure) => new Uint8Array(structure.atoms.count).fill(1);

function* faces({ triangles }) {
  for (let at = 0; at < triangles.length; at += 3) yield [triangles[at], triangles[at + 1], triangles[at + 2]];
}

/** Area, signed volume, and the share of the area whose winding disagrees with its vertices' normals. */
export function measure(mesh) {
  let [area, volume, folded] = [0, 0, 0];
  const origin = point(mesh.positions, 0);
  for (const face of faces(mesh)) {
    const [a, b, c] = face.map((vertex) => vec3.sub([], point(mesh.positions, vertex), origin));
    const twice = vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a));
    area += vec3.length(twice) / 2;
    volume += vec3.dot(a, twice) / 6;
    const agreement =
      face.reduce((sum, vertex) => sum + vec3.dot(twice, point(mesh.normals, vertex)), 0) / (3 * vec3.length(twice));
    // Buried caps share the normals of their tube's side, which lie in their plane.
    if (agreement < -0.1) folded += vec3.length(twice) / 2;
  }
  return { area, volume, folded: folded / area };
}

/** Every edge is walked once each way, normals are of unit length, and no triangle spans two parts. */
export function assertSound(mesh, { parts }) {
  const places = new Map();
  const welded = vertices(mesh).map(({ position, normal }) => {
    assert.ok(position.every(Number.isFinite) && Math.abs(vec3.length(normal) - 1) < 1e-4);
    const key = position.join();
    if (!places.has(key)) places.set(key, places.size);
    return places.get(key);
  });
  const part = Array.from(mesh.atom, (atom) => parts.firstAtom.findIndex((first) => first > atom));
  const balance = new Map();
  for (const face of faces(mesh))
    for (const [corner, vertex] of face.entries()) {
      const next = face[(corner + 1) % 3];
      assert.equal(part[vertex], part[next]);
      const [from, to] = [welded[vertex], welded[next]];
      const edge = Math.min(from, to) * places.size + Math.max(from, to);
      balance.set(edge, (balance.get(edge) ?? 0) + Math.sign(to - from));
    }
  assert.equal([...balance.values()].filter(Boolean).length, 0, 'open edges');
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
