import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import { type FileHandle, constants, access, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from './errors.ts';
import { checkReadable, checkWritable } from './file-kinds.ts';

export interface ReadableFile {
  path: string;
  name: string;
  stats: Stats;
  handle: FileHandle;
}

export function openForReading(given: string): Promise<ReadableFile> {
  return attempt(`open ${given}`, async () => {
    const path = resolve(given);
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
    checkReadable(path);
    return { path, name: basename(path), stats, handle: await open(path) };
  });
}

/** Leaves the old file or the whole new one, whatever happens. */
export async function writeAtomically(
  path: string,
  data: Uint8Array | string | AsyncIterable<Uint8Array>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // Renaming would replace a link, or a file that the user has protected.
  const target = existing ? await realpath(path) : path;
  if (existing) await access(target, constants.W_OK);
  const temporary = join(dirname(target), `.halomol-${randomUUID()}.partial`);
  try {
    await using handle = await open(temporary, 'wx');
    if (existing) await handle.chmod(existing.mode);
    await writeFile(handle, data);
    await handle.sync();
    await handle.close();
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

export function saveFile(path: string, bytes: Uint8Array): Promise<void> {
  return attempt(`save ${path}`, async () => {
    checkWritable(path);
    await writeAtomically(resolve(path), bytes);
  });
}
