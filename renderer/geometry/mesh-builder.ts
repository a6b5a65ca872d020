import { sharedColumn } from '../structure/columns.ts';
import type { Mesh } from './mesh.ts';

function doubled<Column extends Float32Array | Uint32Array>(
  column: Column,
  type: Parameters<typeof sharedColumn<Column>>[0],
): Column {
  const larger = sharedColumn(type, 2 * column.length);
  larger.set(column);
  return larger;
}

export class MeshBuilder {
  vertexCount = 0;
  private indexCount = 0;
  private positions: Float32Array;
  private normals: Float32Array;
  private atom: Uint32Array;
  private triangles: Uint32Array;

  /** Guess generously: memory that is never written costs nothing, and growing costs a copy. */
  constructor(expectedVertices: number) {
    const capacity = Math.ceil(expectedVertices) + 256;
    this.positions = sharedColumn(Float32Array, 3 * capacity);
    this.normals = sharedColumn(Float32Array, 3 * capacity);
    this.atom = sharedColumn(Uint32Array, capacity);
    this.triangles = sharedColumn(Uint32Array, 6 * capacity);
  }

  /** Returns the vertex's index. The normal may have any length. */
  vertex(x: number, y: number, z: number, nx: number, ny: number, nz: number, atom: number): number {
    if (this.vertexCount === this.atom.length) this.growVertices();
    const { positions, normals } = this;
    const at = 3 * this.vertexCount;
    const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
    const scale = length > 0 ? 1 / length : 0;
    positions[at] = x;
    positions[at + 1] = y;
    positions[at + 2] = z;
    normals[at] = nx * scale;
    normals[at + 1] = ny * scale;
    normals[at + 2] = length > 0 ? nz * scale : 1;
    this.atom[this.vertexCount] = atom;
    return this.vertexCount++;
  }

  triangle(a: number, b: number, c: number): void {
    if (this.indexCount === this.triangles.length) this.triangles = doubled(this.triangles, Uint32Array);
    this.triangles[this.indexCount++] = a;
    this.triangles[this.indexCount++] = b;
    this.triangles[this.indexCount++] = c;
  }

  /** Joins two rings of `sides` vertices. They run counter-clockwise as seen from beyond the second. */
  band(first: number, second: number, sides: number): void {
    for (let last = sides - 1, next = 0; next < sides; last = next++) {
      this.triangle(first + last, first + next, second + next);
      this.triangle(first + last, second + next, second + last);
    }
  }

  /** Fills a ring. `facing` is 1 where it runs counter-clockwise from outside, and otherwise -1. */
  fan(first: number, sides: number, facing: number): void {
    for (let corner = first + 2; corner < first + sides; corner++)
      if (facing > 0) this.triangle(first, corner - 1, corner);
      else this.triangle(first, corner, corner - 1);
  }

  finish(): Mesh {
    return {
      positions: this.positions.subarray(0, 3 * this.vertexCount),
      normals: this.normals.subarray(0, 3 * this.vertexCount),
      atom: this.atom.subarray(0, this.vertexCount),
      triangles: this.triangles.subarray(0, this.indexCount),
    };
  }

  private growVertices(): void {
    this.positions = doubled(this.positions, Float32Array);
    this.normals = doubled(this.normals, Float32Array);
    this.atom = doubled(this.atom, Uint32Array);
  }
}
