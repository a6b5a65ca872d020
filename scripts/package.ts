// `npm run package [-- TARGET…]`: the named targets of electron-builder.yml, or those that need no download.
import { build } from 'electron-builder';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { bundle } from './bundle.ts';
import { root } from './root.ts';
import { findElectron } from './electron.ts';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { output: { type: 'string' } } });
const config = { ...(values.output && { directories: { output: values.output } }) };

function onPath(name: string): string | undefined {
  return process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

await bundle();
if (process.platform === 'linux') {
  const electronDist = dirname(findElectron());
  const electronVersion = readFileSync(join(electronDist, 'version'), 'utf8').trim();
  const sevenZip = onPath('7zz');
  if (sevenZip) process.env.ELECTRON_BUILDER_7ZIP_PATH ??= sevenZip;
  process.env.CUSTOM_FPM_PATH = join(root, 'scripts/deb.js');
  const possible = ['dir', ...(onPath('dpkg-deb') ? ['deb'] : []), ...(sevenZip ? ['tar.gz'] : [])];
  const linux = positionals.length > 0 ? positionals : possible;
  await build({ projectDir: root, publish: 'never', linux, config: { ...config, electronDist, electronVersion } });
} else {
  await build({
    projectDir: root,
    publish: 'never',
    [process.platform === 'darwin' ? 'mac' : 'win']: positionals,
    config,
  });
}
