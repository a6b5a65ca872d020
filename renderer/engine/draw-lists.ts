import { KINDS } from '../geometry/shape.ts';

/** Clusters of one kind in one body, each as its first primitive and size in one word and its copy in another. */
export class DrawList {
  entries = new Uint32Array(64);
  count = 0;

  constructor(
    readonly body: number,
    readonly kind: number,
    readonly asSprites: boolean,
  ) {}

  add(first: number, size: number, copy: number): void {
    if (2 * this.count === this.entries.length) {
      const grown = new Uint32Array(2 * this.entries.length);
      grown.set(this.entries);
      this.entries = grown;
    }
    this.entries[2 * this.count] = first | ((size - 1) << 27);
    this.entries[2 * this.count++ + 1] = copy;
  }
}

/** What is drawn between two reductions of the depth buffer. */
export class Layer {
  readonly lists: DrawList[];
  primitives = 0;
  /** Triangles are not tested one by one, so only impostors can repay a reduction. */
  impostors = 0;
  /** Sums over the impostors, in pixels. */
  area = 0;
  widths = 0;

  constructor(bodyCount: number) {
    this.lists = Array.from({ length: bodyCount * KINDS.length * 2 }, (_, index) => {
      const batch = index >> 1;
      return new DrawList(Math.floor(batch / KINDS.length), batch % KINDS.length, (index & 1) === 1);
    });
  }

  listOf(body: number, kind: number, asSprites: boolean): DrawList {
    return this.lists[2 * (body * KINDS.length + kind) + Number(asSprites)];
  }
}
