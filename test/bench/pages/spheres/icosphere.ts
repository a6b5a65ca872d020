import { vec3 } from 'gl-matrix';

const GOLDEN = (1 + Math.sqrt(5)) / 2;
const unit = (point: vec3) => vec3.normalize([0, 0, 0], point);

/** An icosahedron's faces are the triples of corners that are all neighbours, taken anticlockwise from outside. */
function icosahedron() {
  const corners = [-1, 1].flatMap((a) =>
    [-GOLDEN, GOLDEN].flatMap((b) => [unit([0, a, b]), unit([a, b, 0]), unit([b, 0, a])]),
  );
  const isEdge = (a: number, b: number) => a !== b && vec3.dot(corners[a], corners[b]) > 0;
  const isOutward = ([a, b, c]: number[]) => vec3.dot(corners[a], vec3.cross([0, 0, 0], corners[b], corners[c])) > 0;
  const all = [...corners.keys()];
  const faces = all
    .flatMap((a) => all.flatMap((b) => all.map((c) => [a, b, c])))
    .filter(([a, b, c]) => a < b && a < c && isEdge(a, b) && isEdge(b, c) && isEdge(c, a) && isOutward([a, b, c]));
  return { corners, faces };
}

/** A unit sphere of 20, 80 or 320 triangles. */
export function icosphere(triangles: number) {
  const mesh = icosahedron();
  const middles = new Map<string, number>();
  const middle = (a: number, b: number) => {
    const edge = String([Math.min(a, b), Math.max(a, b)]);
    if (!middles.has(edge))
      middles.set(edge, mesh.corners.push(unit(vec3.add([0, 0, 0], mesh.corners[a], mesh.corners[b]))) - 1);
    return middles.get(edge)!;
  };
  while (mesh.faces.length < triangles)
    mesh.faces = mesh.faces.flatMap(([a, b, c]) => {
      const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
      return [
        [a, ab, ca],
        [b, bc, ab],
        [c, ca, bc],
        [ab, bc, ca],
      ];
    });
  return { corners: Float32Array.from(mesh.corners.flat()), indices: Uint16Array.from(mesh.faces.flat()) };
}
