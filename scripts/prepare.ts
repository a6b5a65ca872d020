// Runs before npm packs the project, as it does to install from a git URL.
import { lstatSync, mkdirSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { bundle } from './bundle.ts';
import { root } from './root.ts';

await bundle();

// To prepare a global install from git, npm runs a second npm, which is global too and so puts a link to the temporary
// clone where the package belongs. The package would be unpacked through that link, and deleted with the clone.
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
if (isGlobal && prefix && !inSecondNpm && basename(root).startsWith('git-clone')) {
  const destination = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/halomol');
  if (lstatSync(destination, { throwIfNoEntry: false })?.isSymbolicLink()) {
    unlinkSync(destination);
    mkdirSync(destination);
  }
}
