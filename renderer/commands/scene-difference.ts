import { deflateSync, inflateSync } from 'fflate';
import type { Model } from '../scene/model.ts';
import type { Scene } from '../scene/scene.ts';
import { memo } from '../selection/memo.ts';
import type { ModelSelection } from '../selection/subject.ts';

type Column = Uint8Array | Uint32Array;

/** A column as the bytes in which it differs from a base, or from zeros. */
class Difference {
  readonly #byteLength: number;
  readonly #start: number;
  readonly #packed: Uint8Array;

  constructor(column: Column, base: Column | undefined) {
    const flips = flipped(new Uint8Array(column.slice().buffer), base);
    let [start, end] = [0, flips.length];
    while (start < end && flips[start] === 0) start++;
    while (start < end && flips[end - 1] === 0) end--;
    this.#byteLength = flips.length;
    this.#start = start;
    this.#packed = deflateSync(flips.subarray(start, end), { level: 1 }).slice();
  }

  get size(): number {
    return this.#packed.length;
  }

  restore(base: Column | undefined): ArrayBuffer {
    const flips = new Uint8Array(this.#byteLength);
    flips.set(inflateSync(this.#packed), this.#start);
    return flipped(flips, base).buffer;
  }
}

function flipped(bytes: Uint8Array<ArrayBuffer>, base: Column | undefined): Uint8Array<ArrayBuffer> {
  if (base?.byteLength !== bytes.length) return bytes;
  const mask = new Uint8Array(base.buffer, base.byteOffset, base.byteLength);
  for (let at = 0; at < bytes.length; at++) bytes[at] ^= mask[at];
  return bytes;
}

const BYTE_COLUMNS = ['styles', 'colors', 'clarity'] as const;
const SELECTIONS = ['selected', 'faded'] as const;

/** Roughly what a step costs beside its columns, in bytes. */
const OVERHEAD = 2000;

const setOf = (selection: ModelSelection | undefined, copy: number) => {
  const atoms = selection?.at(copy);
  return typeof atoms === 'string' ? undefined : atoms;
};

/**
 * A scene, held as its differences from a base. It refers to no column that the base also has, or each step of a
 * history would keep one alive.
 */
export class SceneDifference {
  /** In bytes, with any model or frame that only this scene holds. */
  size = OVERHEAD;
  readonly #scene: Omit<Scene, 'models'>;
  readonly #models: ((base: Scene) => Model)[];

  constructor({ models, ...rest }: Scene, base: Scene) {
    this.#scene = rest;
    this.#models = models.map((model) => {
      const twin = twinIn(base, model.key);
      if (twin?.structure !== model.structure)
        this.size += sizeOf(model.structure) + (model.listed === model.structure ? 0 : sizeOf(model.listed));
      else if (twin.positions !== model.positions) this.size += model.positions.byteLength;
      if (twin?.partTransforms !== model.partTransforms) this.size += 8 * model.partTransforms.length;
      return restorer(this.#pack(model, twin));
    });
  }

  restore(base: Scene): Scene {
    return { ...this.#scene, models: this.#models.map((restore) => restore(base)) };
  }

  #pack(model: Model, twin: Model | undefined): PackedModel {
    const differ = memo((column: Column) =>
      memo((base: Column | undefined) => {
        const difference = new Difference(column, base);
        this.size += difference.size;
        return difference;
      }),
    );
    const packed: Record<string, unknown> = { ...model };
    for (const name of BYTE_COLUMNS) {
      const column = model[name];
      packed[name] = column && (column === twin?.[name] ? SAME : differ(column)(twin?.[name]));
    }
    for (const name of SELECTIONS) {
      if (model[name] !== twin?.[name]) this.size += 8 * model[name].length;
      packed[name] =
        model[name] === twin?.[name]
          ? SAME
          : model[name].map((atoms, copy) =>
              typeof atoms === 'string' ? atoms : differ(atoms)(setOf(twin?.[name], copy)),
            );
    }
    return packed as PackedModel;
  }
}

const SAME = 'same';

type PackedModel = Omit<Model, (typeof BYTE_COLUMNS | typeof SELECTIONS)[number]> &
  Record<(typeof BYTE_COLUMNS)[number], Difference | typeof SAME | undefined> &
  Record<(typeof SELECTIONS)[number], (Difference | 'none' | 'all')[] | typeof SAME>;

const twinIn = (scene: Scene, key: number) => scene.models.find((model) => model.key === key);

const restorer =
  (packed: PackedModel) =>
  (base: Scene): Model => {
    const twin = twinIn(base, packed.key);
    const model: Record<string, unknown> = { ...packed };
    for (const name of BYTE_COLUMNS) {
      const column = packed[name];
      model[name] = column === SAME ? twin?.[name] : column && new Uint8Array(column.restore(twin?.[name]));
    }
    const restoreSet = memo((difference: Difference) =>
      memo((set: Column | undefined) => new Uint32Array(difference.restore(set))),
    );
    for (const name of SELECTIONS) {
      const selection = packed[name];
      model[name] =
        selection === SAME
          ? twin?.[name]
          : selection.map((atoms, copy) =>
              typeof atoms === 'string' ? atoms : restoreSet(atoms)(setOf(twin?.[name], copy)),
            );
    }
    return model as unknown as Model;
  };

const sizeOf = ({ atoms, residues, listedBonds }: Model['structure']): number =>
  [atoms, residues, listedBonds]
    .flatMap((table) => Object.values<unknown>({ ...table }))
    .reduce<number>((sum, column) => sum + (ArrayBuffer.isView(column) ? column.byteLength : 0), 0);
