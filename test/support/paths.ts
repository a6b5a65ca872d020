import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { root } from '../../scripts/root.ts';

export { root };

/** Third-party files, read in place. Tests that need them skip where `hasCorpus` is false. */
export const corpus = process.env.HALOMOL_CORPUS ?? resolve(root, '../shared/corpus');
export const hasCorpus = existsSync(corpus);

let scratch: string | undefined;

/** A new empty folder, removed when the process ends. */
export function temporaryFolder() {
  if (!scratch) {
    const folder = (scratch = mkdtempSync(join(tmpdir(), 'halomol-test-')));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  }
  return mkdtempSync(join(scratch, 'folder-'));
}

export function temporaryFile(name: string, content: string | Uint8Array) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return path;
}
