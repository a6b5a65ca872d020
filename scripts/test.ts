import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './bundle.ts';

const args = process.argv.slice(2);
if (!args.some((arg) => existsSync(arg) || arg.endsWith('.ts'))) args.push('test/{unit,render,app}/**/*.test.ts');
const mocha = join(root, 'node_modules/mocha/bin/mocha.js');
process.exit(spawnSync(process.execPath, [mocha, ...args], { stdio: 'inherit' }).status ?? 1);
