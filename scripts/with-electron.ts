// Runs a script with the app built, a display, and Electron's executable in `HALOMOL_ELECTRON`.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from './bundle.ts';
import { ensureDisplay } from './display.ts';
import { findElectron } from './electron.ts';

process.env.HALOMOL_ELECTRON = findElectron();
await Promise.all([bundle(), ensureDisplay()]);
process.argv.splice(1, 2, resolve(process.argv[2]));
await import(pathToFileURL(process.argv[1]).href);
