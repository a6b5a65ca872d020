import { badPosition } from '../../structure/builder.ts';
import { CutShort, LIMITS } from '../../structure/limits.ts';
import type { Cell } from '../../structure/structure.ts';
import { locating } from '../file-error.ts';
import { type Input, viewOf } from '../input.ts';
import type { Frames } from '../model-file.ts';
import { cutShortWarning, frames } from '../records.ts';

/** Throws unless the count is the model's. */
export type CheckAtomCount = (count: number) => void;

export interface Snapshot {
  readonly positions: Float32Array;
  readonly cell?: Cell;
}

/** `offsetOf` gives where a frame starts, and for `frameCount` where the last whole one ends. */
export function trajectoryFrames(
  input: Input,
  { frameCount, cutShort }: { frameCount: number; cutShort: boolean },
  offsetOf: (index: number) => number,
  decode: (frame: DataView, index: number) => Snapshot,
): Frames {
  if (frameCount === 0) throw new CutShort('it ends before its first whole frame');
  const viewOfFrame = (index: number) => viewOfRange(input, offsetOf(index), offsetOf(index + 1));
  let latest = -1;
  /** The frame after the latest, which arrives while that one is decoded and drawn. */
  let ahead: Promise<DataView | undefined> | undefined;
  return frames(frameCount, cutShort ? [cutShortWarning(frameCount)] : [], (index) =>
    locating(`${input.name}, frame ${index + 1}`, async () => {
      const isInOrder = index === latest + 1;
      const early = await ahead;
      const view = (isInOrder && early) || (await viewOfFrame(index));
      ahead = isInOrder && index + 1 < frameCount ? viewOfFrame(index + 1).catch(() => undefined) : undefined;
      latest = index;
      const snapshot = decode(view, index);
      checkPositions(snapshot.positions);
      return snapshot;
    }),
  );
}

export async function viewOfRange(input: Input, start: number, end: number): Promise<DataView> {
  const bytes = await input.bytes(start, end);
  if (bytes.length < end - start) throw new CutShort('the file is cut short');
  return viewOf(bytes);
}

function checkPositions(positions: Float32Array): void {
  const limit = LIMITS.coordinate;
  for (let at = 0; at < positions.length; at += 3) {
    const reach = Math.abs(positions[at]) + Math.abs(positions[at + 1]) + Math.abs(positions[at + 2]);
    if (!(reach <= limit)) throw badPosition(reach);
  }
}
