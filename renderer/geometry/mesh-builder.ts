import { sharedColumn } from '../structure/columns.ts';
import type { Mesh } from './mesh.ts';

const FIRST_CAPACITY = 4096;

function resized<Column extends Float32Array | Uint32Array>(column: Column, into: Column): Column {
  into.set(column.subarray(0, into.length));
  return into;
}

export class MeshBuilder {
  vertexCount = 0;
  private indexCount = 0;
  private positions = new Float32Array(3 * FIRST_CAPACITY);
  private normals = new Float32Array(3 * FIRST_CAPACITY);
  private atom = new Uint32Array(FIRST_CAPACITY);
  private triangles = new Uint32Array(6 * FIRST_CAPACITY);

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
    if (this.indexCount === this.triangles.length)
      this.triangles = resized(this.triangles, new Uint32Array(2 * this.indexCount));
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
      positions: resized<Float32Array>(this.positions, sharedColumn(Float32Array, 3 * this.vertexCount)),
      normals: resized<Float32Array>(this.normals, sharedColumn(Float32Array, 3 * this.vertexCount)),
      atom: resized<Uint32Array>(this.atom, sharedColumn(Uint32Array, this.vertexCount)),
      triangles: resized<Uint32Array>(this.triangles, sharedColumn(Uint32Array, this.indexCount)),
    };
  }

  private growVertices(): void {
    this.positions = resized(this.positions, new Float32Array(6 * this.vertexCount));
    this.normals = resized(this.normals, new Float32Array(6 * this.vertexCount));
    this.atom = resized(this.atom, new Uint32Array(2 * this.vertexCount));
  }
}
