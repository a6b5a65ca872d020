import type { Frame } from '../formats/model-file.ts';
import type { Source } from '../scene/model.ts';
import type { Structure } from '../structure/structure.ts';
import type { Bytes } from './model.worker.ts';
import type { Task } from './tasks.ts';
import type { JobRunner, WorkerPool } from './workers.ts';

interface Access {
  readonly bytes: Bytes;
  /** The worker that has indexed the file's frames. */
  readonly reader: JobRunner | undefined;
}

const accesses = new WeakMap<Source, Access>();

function letGo({ bytes, reader }: Access): void {
  reader?.stop();
  if ('url' in bytes) void window.host.closeFile(bytes.url);
}

// A file stays open for as long as a scene, or a step that could be undone, refers to it.
const unreferenced = new FinalizationRegistry(letGo);

/** A file's bytes as stored. */
export function bytesOf(source: Source): Bytes {
  const access = accesses.get(source);
  if (!access) throw new Error(`${source.name} is not open.`);
  return access.bytes;
}

export function readFrame(source: Source, index: number): Promise<Frame> {
  const reader = accesses.get(source)?.reader;
  if (!reader) throw new Error(`The frames of ${source.name} cannot be read. Open it again.`);
  return reader.run<Frame>((jobs) => jobs.readFrame(index));
}

type Opened = { frameCount: number; warnings: readonly string[] };

async function open<Result extends Opened>(
  workers: WorkerPool,
  bytes: Bytes & { path: string },
  keepsReader: (result: Result) => boolean,
  read: (runner: JobRunner) => Promise<Result>,
): Promise<Result & { source: Source }> {
  const runner = workers.take();
  let access: Access = { bytes, reader: undefined };
  try {
    const result = await read(runner);
    const source = { name: bytes.name, path: bytes.path, frameCount: result.frameCount };
    if (keepsReader(result)) access = { bytes, reader: runner };
    accesses.set(source, access);
    unreferenced.register(source, access);
    return { ...result, source };
  } catch (error) {
    letGo(access);
    throw error;
  } finally {
    if (!access.reader) workers.release(runner, true);
  }
}

export const openModelSource = (workers: WorkerPool, bytes: Bytes & { path: string }, { gauge, signal }: Task) =>
  open<Opened & { structure: Structure }>(
    workers,
    bytes,
    ({ frameCount }) => frameCount > 1,
    (runner) => runner.run((jobs) => jobs.open(bytes, gauge), signal),
  );

export const openTrajectorySource = (
  workers: WorkerPool,
  bytes: Bytes & { path: string },
  atomCount: number,
  { gauge, signal }: Task,
) =>
  open<Opened>(
    workers,
    bytes,
    () => true,
    (runner) => runner.run((jobs) => jobs.openTrajectory(bytes, atomCount, gauge), signal),
  );
