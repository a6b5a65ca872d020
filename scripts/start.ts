import { spawnSync } from 'node:child_process';
import { bundle, root } from './bundle.ts';
import { findElectron, sandboxSwitches } from './electron.ts';

await bundle();
// npm runs scripts in the project's folder; paths are relative to where the user typed.
const { status } = spawnSync(findElectron(), [...sandboxSwitches, root, ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  stdio: 'inherit',
});
process.exit(status ?? 1);
