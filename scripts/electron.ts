import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const assembled = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'halomol/electron');

/** Chromium's sandbox refuses to run as root. */
export const sandboxSwitches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** The Electron executable: the official download or, where that is unreachable, one assembled from Linux packages. */
export function findElectron(): string {
  const official = dirname(require.resolve('electron'));
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !existsSync(join(official, 'path.txt'))) {
    if (existsSync(assembled)) return join(assembled, 'electron');
    console.error('Downloading Electron…');
    const download = spawnSync(process.execPath, [join(official, 'install.js')], { encoding: 'utf8' });
    if (download.status !== 0) {
      if (process.platform !== 'linux') throw new Error(`Electron could not be downloaded.\n${download.stderr}`);
      console.error('The download failed. Assembling Electron from Debian and conda-forge packages…');
      execFileSync(join(import.meta.dirname, '../scripts/assemble-electron.sh'), [assembled], {
        stdio: ['ignore', 2, 2],
      });
      return join(assembled, 'electron');
    }
  }
  return require('electron') as string;
}
