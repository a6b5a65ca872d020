import { expose, transfer } from 'comlink';
import type { ByteSource, Frames } from '../formats/model-file.ts';
import { openModelFile, openTrajectory } from '../formats/open.ts';
import { writeStructure } from '../formats/write.ts';
import { buildShape, type ShapeRequest } from '../geometry/build-shape.ts';
import { buffersOf, type Shape } from '../geometry/shape.ts';
import { fillCell } from '../structure/crystal.ts';
import { computeSecondary } from '../structure/dssp.ts';
import { findBonds } from '../structure/find-bonds.ts';
import type { Structure } from '../structure/structure.ts';
import { extractAtoms, type Piece } from '../structure/subset.ts';

/** A file that main holds open, or one unpacked from a scene file. */
export type Bytes = { readonly name: string } & (
  | { readonly url: string; readonly size: number }
  | { readonly blob: Blob }
);

/** The share that is done, in memory shared with the window, which reads it when it likes. */
export type Gauge = Float32Array;

const into = (gauge: Gauge) => (fraction: number) => void (gauge[0] = fraction);

function byteSource(bytes: Bytes): ByteSource {
  const { name } = bytes;
  if ('blob' in bytes)
    return { name, size: bytes.blob.size, stream: (start, end) => bytes.blob.slice(start, end).stream() };
  return {
    name,
    size: bytes.size,
    stream(start, end) {
      let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
      return new ReadableStream({
        async pull(controller) {
          try {
            if (end > start)
              reader ??= (
                await fetch(bytes.url, { headers: { Range: `bytes=${start}-${end - 1}` } })
              ).body?.getReader();
            const chunk = (await reader?.read())?.value;
            if (chunk) controller.enqueue(chunk);
            else controller.close();
          } catch {
            throw new Error(`${name} has changed or gone since it was opened. Open it again.`);
          }
        },
        cancel: () => reader?.cancel(),
      });
    },
  };
}

/** The file that this worker reads frames from, once it has opened one that has several. */
let frames: Frames | undefined;

const jobs = {
  async open(bytes: Bytes, gauge: Gauge) {
    const file = await openModelFile(byteSource(bytes), into(gauge));
    frames = file.frameCount > 1 ? file : undefined;
    return { structure: file.structure, frameCount: file.frameCount, warnings: file.warnings };
  },
  async openTrajectory(bytes: Bytes, atomCount: number, gauge: Gauge) {
    const { frameCount, warnings } = (frames = await openTrajectory(byteSource(bytes), atomCount, into(gauge)));
    return { frameCount, warnings };
  },
  readFrame(index: number) {
    if (!frames) throw new Error('This file has only one frame.');
    return frames.readFrame(index);
  },
  fillCell,
  write(pieces: readonly Piece[], fileName: string) {
    const bytes = writeStructure(extractAtoms(pieces), fileName);
    return transfer(bytes, [bytes.buffer]);
  },
  bonds: findBonds,
  secondary: (structure: Structure) => computeSecondary(structure, structure.atoms.positions),
  buildShape(request: ShapeRequest, previous: Shape['batches'] | undefined, gauge: Gauge) {
    const shape = buildShape(request, previous, into(gauge));
    return transfer(shape, buffersOf(shape));
  },
};

export type ModelJobs = typeof jobs;

expose(jobs);
