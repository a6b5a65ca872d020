#!/usr/bin/env node
// Builds the deb with dpkg-deb. electron-builder calls this in place of fpm, which it would have to download.
// The package needs no install scripts: dpkg's triggers register the desktop entry, icons and file types.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const args = process.argv.slice(2);
const all = (option) => args.filter((_, index) => args[index - 1] === option);
const one = (option) => all(option)[0];
const stage = mkdtempSync(join(tmpdir(), 'halomol-deb-'));
process.once('exit', () => rmSync(stage, { recursive: true }));

for (const [source, target] of args.filter((arg) => arg.includes('=/')).map((arg) => arg.split(/=(?=\/)/))) {
  cpSync(source, join(stage, target), { recursive: true });
}

const edit = (path, change) => writeFileSync(join(stage, path), change(readFileSync(join(stage, path), 'utf8')));
// The desktop goes through the launcher too, and lists each file type once.
edit('usr/share/applications/halomol.desktop', (entry) =>
  entry
    .replace(/^Exec=\S+/m, 'Exec=halomol')
    .replace(/(?<=^MimeType=).*/m, (types) => [...new Set(types.split(';'))].join(';')),
);
// At the usual weight, a .pdb is taken for a Palm document.
edit('usr/share/mime/packages/halomol.xml', (types) => types.replaceAll('<glob ', '<glob weight="60" '));

const control = {
  Package: one('--name'),
  Version: one('--version'),
  Architecture: one('--architecture'),
  Maintainer: one('--maintainer'),
  Section: one('--category'),
  Priority: 'optional',
  'Installed-Size': parseInt(execFileSync('du', ['-sk', stage], { encoding: 'utf8' })),
  Depends: all('-d').join(', '),
  Recommends: all('--deb-recommends').join(', '),
  Description: one('--description'),
};
mkdirSync(join(stage, 'DEBIAN'));
const fields = Object.entries(control).map(([name, value]) => `${name}: ${value}\n`);
writeFileSync(join(stage, 'DEBIAN/control'), fields.join(''));

execFileSync('chmod', ['-R', 'u=rwX,go=rX', stage]);
// Chromium's sandbox needs this where users may not create namespaces.
chmodSync(join(stage, 'opt/Halomol/chrome-sandbox'), 0o4755);
const compression = ['-Zgzip', `-z${process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ?? 6}`];
execFileSync('dpkg-deb', ['--root-owner-group', ...compression, '--build', stage, one('--package')]);
