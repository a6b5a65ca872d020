import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from './bundle.ts';
import { root } from './root.ts';

await bundle();
// npm runs scripts in the project's folder; paths are relative to where the user typed.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(join(root, 'out/halomol.js')).href);
