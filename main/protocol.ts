import { protocol } from 'electron';
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { type ReadableFile, openForReading } from './files.ts';
import type { OpenFile } from './host.ts';

export const PAGE_URL = 'halomol://app/index.html';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "style-src-attr 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const openFiles = new Map<string, ReadableFile>();

export function registerSchemes(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'halomol', privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
}

export async function openFile(given: string): Promise<OpenFile> {
  const file = await openForReading(given);
  const url = `halomol://app/file/${randomUUID()}`;
  openFiles.set(url, file);
  return { path: file.path, name: file.name, size: file.size, url };
}

export async function closeFile(url: string): Promise<void> {
  const file = openFiles.get(url);
  openFiles.delete(url);
  await file?.handle.close();
}

export function serveSchemes(): void {
  protocol.handle('halomol', async (request) => {
    const file = openFiles.get(request.url);
    if (file) {
      const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get('range') ?? '') ?? ['', '0', ''];
      const bytes = new Uint8Array(Math.min(last ? +last + 1 : Infinity, file.size) - +first);
      await file.handle.read(bytes, 0, bytes.length, +first);
      return new Response(bytes);
    }
    const path = join(import.meta.dirname, 'renderer', new URL(request.url).pathname);
    return new Response(await readFile(path), {
      headers: {
        'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
        'Content-Security-Policy': POLICY,
        'Cross-Origin-Opener-Policy': 'same-origin',
        'Cross-Origin-Embedder-Policy': 'require-corp',
      },
    });
  });
}
