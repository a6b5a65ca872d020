import type { Metafile } from 'esbuild';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './root.ts';

/** The licence of every package that went into these bundles. */
export function licenseNotices(bundles: Metafile[]): string {
  // esbuild also lists the files that a package leaves out of its browser build.
  const inputs = bundles
    .flatMap((bundle) => Object.keys(bundle.inputs))
    .filter((path) => !path.startsWith('(disabled):'));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((relative) => {
    const read = (file: string) => readFileSync(join(root, relative, file), 'utf8').trim();
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(join(root, relative)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
  });
  return `${['Halomol includes the following software.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
