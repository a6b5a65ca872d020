// Runs a TypeScript script, having installed the packages if need be. Plain JavaScript, so it works in a fresh clone.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = resolve(import.meta.dirname, '..');
const modified = (path) => statSync(resolve(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // Standard output belongs to the script. Ignoring scripts keeps `prepare` from calling us again.
  const { status } = spawnSync(
    'npm install --no-save --include=dev --global=false --ignore-scripts --no-audit --no-fund',
    {
      cwd: root,
      shell: true,
      stdio: ['ignore', 2, 2],
    },
  );
  if (status !== 0) process.exit(1);
}

process.argv.splice(1, 2, resolve(root, process.argv[2]));
(await import('tsx/esm/api')).register();
await import(pathToFileURL(process.argv[1]).href);
