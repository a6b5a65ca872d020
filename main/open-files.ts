import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { type ReadableFile, openForReading } from './files.ts';
import type { OpenFile } from './host.ts';

const SAMPLE_BYTES = 4096;

async function lastBytes({ handle, stats }: ReadableFile): Promise<Buffer> {
  const length = Math.min(SAMPLE_BYTES, stats.size);
  return (await handle.read(Buffer.alloc(length), 0, length, stats.size - length)).buffer;
}

/** The files that a page may fetch, each under a URL that cannot be guessed. */
export class OpenFiles {
  readonly #files = new Map<string, ReadableFile & { ending: Buffer }>();

  constructor(private readonly baseUrl: string) {}

  async open(path: string): Promise<OpenFile> {
    const file = await openForReading(path);
    const url = new URL(`file/${randomUUID()}`, this.baseUrl).href;
    this.#files.set(url, { ...file, ending: await lastBytes(file) });
    return { path: file.path, name: file.name, size: file.stats.size, url };
  }

  async close(url: string): Promise<void> {
    const file = this.#files.get(url);
    this.#files.delete(url);
    await file?.handle.close();
  }

  closeAll(): void {
    for (const url of this.#files.keys()) void this.close(url);
  }

  /** A path at which the bytes are as they were when opened, if there still is one. */
  async locate(url: string): Promise<string | undefined> {
    const file = this.#files.get(url);
    if (!file) return undefined;
    const now = await file.handle.stat();
    const untouched = now.mtimeMs === file.stats.mtimeMs && now.size === file.stats.size;
    // A running simulation appends frames, which leaves the earlier ones valid.
    if (!untouched && !(now.size > file.stats.size && file.ending.equals(await lastBytes(file)))) return undefined;
    const atPath = await stat(file.path).catch(() => undefined);
    if (atPath?.ino === now.ino) return file.path;
    // Deleted, moved or replaced: only our descriptor still leads to it.
    return process.platform === 'win32' ? undefined : `/dev/fd/${file.handle.fd}`;
  }
}
