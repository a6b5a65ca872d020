import { expose, transfer } from 'comlink';
import type { Frames } from '../formats/model-file.ts';
import { openModelFile, openTrajectory } from '../formats/open.ts';
import { writeStructure } from '../formats/write.ts';
import { buildShape, type ShapeRequest } from '../geometry/build-shape.ts';
import { buffersOf, type Shape } from '../geometry/shape.ts';
import { fillCell, filledPositions } from '../structure/crystal.ts';
import { computeSecondary } from '../structure/dssp.ts';
import { findBonds } from '../structure/find-bonds.ts';
import type { Structure, Vector } from '../structure/structure.ts';
import { extractAtoms, type Piece } from '../structure/subset.ts';
import { type Bytes, byteSource } from './bytes.ts';
import { rehearseOpening } from './rehearsal.ts';

/** The share that is done, in memory shared with the window, which reads it when it likes. */
export type Gauge = Float32Array;

const into = (gauge: Gauge) => (fraction: number) => void (gauge[0] = fraction);

/** The file that this worker reads frames from. */
let frames: Frames | undefined;
/** A file is read at one place at a time, though the player and a video may both be asking. */
let reading: Promise<unknown> = Promise.resolve();

const jobs = {
  rehearseOpening,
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
    const frame = reading.then(() => frames!.readFrame(index));
    reading = frame.catch(() => {});
    return frame;
  },
  fillCell,
  filledPositions(listed: Structure, repeats: Vector) {
    const filled = filledPositions(listed, repeats);
    return transfer(filled, [filled.positions.buffer]);
  },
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
