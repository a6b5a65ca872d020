import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { root } from './root.ts';

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'halomol');
const assembled = join(cache, 'electron');
const version = manifest.devDependencies.electron.replace('^', '');
/** A checkout has the `electron` package. A global install, whose folder may be read-only, keeps it in the cache. */
const host = existsSync(join(root, 'node_modules/electron')) ? root : join(cache, `electron-${version}`);
const official = join(host, 'node_modules/electron');

/** Chromium's sandbox refuses to run as root. */
export const sandboxSwitches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

function download(): boolean {
  console.error('Downloading Electron…');
  if (!existsSync(official)) {
    mkdirSync(host, { recursive: true });
    execSync(`npm install --prefix . --no-audit --no-fund electron@${version}`, { cwd: host, stdio: ['ignore', 2, 2] });
  }
  const { status, stderr } = spawnSync(process.execPath, [join(official, 'install.js')], { encoding: 'utf8' });
  if (status !== 0 && process.platform !== 'linux') throw new Error(`Electron could not be downloaded.\n${stderr}`);
  return status === 0;
}

/** The Electron executable: the official download or, where that is unreachable, one assembled from Linux packages. */
export function findElectron(): string {
  const given = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (given && !existsSync(official)) return join(given, 'electron');
  if (given || existsSync(join(official, 'path.txt')) || (!existsSync(assembled) && download())) {
    return createRequire(import.meta.url)(official) as string;
  }
  if (!existsSync(assembled)) {
    console.error('The download failed. Assembling Electron from Debian and conda-forge packages…');
    execFileSync(join(root, 'scripts/assemble-electron.sh'), [assembled], { stdio: ['ignore', 2, 2] });
  }
  return join(assembled, 'electron');
}
