import { randomUUID } from 'node:crypto';
import { type Stats, rmSync } from 'node:fs';
import { type FileHandle, constants, access, open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { attempt } from './errors.ts';
import { checkReadable, checkWritable } from './file-kinds.ts';

export interface ReadableFile {
  path: string;
  name: string;
  stats: Stats;
  handle: FileHandle;
}

/** No shell has expanded the `~` of a path that was typed in the window. */
export const fullPath = (given: string): string => resolve(given.replace(/^~(?=[/\\])/, () => homedir()));

export function openForReading(given: string): Promise<ReadableFile> {
  return attempt(`open ${given}`, async () => {
    const path = fullPath(given);
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
    checkReadable(path);
    return { path, name: basename(path), stats, handle: await open(path) };
  });
}

/** A file being written. Whatever happens, its path holds the old file or the whole new one. */
export class Draft {
  private constructor(
    private readonly target: string,
    private readonly temporary: string,
    readonly handle: FileHandle,
  ) {}

  static async begin(path: string): Promise<Draft> {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw new Error('it is a folder');
    // Renaming would replace a link, or a file that the user has protected.
    const target = existing ? await realpath(path) : path;
    if (existing) await access(target, constants.W_OK);
    const temporary = join(dirname(target), `.halomol-${randomUUID()}.partial`);
    const draft = new Draft(target, temporary, await open(temporary, 'wx', existing?.mode));
    // Some disks have no permissions to set.
    if (existing) await draft.handle.chmod(existing.mode).catch(() => {});
    return draft;
  }

  async write(bytes: Uint8Array, position: number): Promise<void> {
    // A disk that fills up takes part of a write without complaint.
    for (let done = 0; done < bytes.length;)
      done += (await this.handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }

  async finish(): Promise<void> {
    await this.handle.sync();
    await this.handle.close();
    await rename(this.temporary, this.target);
  }

  /** The file goes at once, since the app may be about to quit. */
  async abandon(): Promise<void> {
    rmSync(this.temporary, { force: true });
    await this.handle.close().catch(() => {});
  }
}

export async function writeAtomically(
  path: string,
  data: Uint8Array | string | AsyncIterable<Uint8Array>,
): Promise<void> {
  const draft = await Draft.begin(path);
  try {
    await writeFile(draft.handle, data);
    await draft.finish();
  } catch (error) {
    await draft.abandon();
    throw error;
  }
}

export function saveFile(path: string, bytes: Uint8Array): Promise<void> {
  return attempt(`save ${path}`, async () => {
    checkWritable(path);
    await writeAtomically(fullPath(path), bytes);
  });
}

const isWithin = (folder: string, path: string): boolean => {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
};

/** Touches nothing outside the scene's folder, which might be another computer's. */
export async function followLink(scenePath: string, link: string): Promise<{ path: string; isInside: boolean }> {
  const folder = dirname(resolve(scenePath));
  const path = resolve(folder, link);
  if (!isWithin(folder, path)) return { path, isInside: false };
  const real = await realpath(path).catch(() => undefined);
  return { path, isInside: real === undefined || isWithin(await realpath(folder), real) };
}
