import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { GENERATED_PAGES, refreshed } from '../../scripts/docs-tables.ts';
import { blocksOf, PAGES, proseOf, read } from '../../scripts/docs-pages.ts';
import { root } from '../support/paths.ts';

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    path: path ? relative(root, join(root, dirname(page), path)) : page,
    anchor,
  }));

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe('the manual', () => {
  for (const page of GENERATED_PAGES)
    it(`has current tables in ${page}`, async () => {
      assert.equal(read(page), await refreshed(page), `${page} is stale: run npm run docs`);
    });

  it('links only to files and headings that exist', () => {
    const isSound = ({ path, anchor }) => existsSync(join(root, path)) && (!anchor || anchorsOf(path).includes(anchor));
    assert.deepEqual(
      PAGES.flatMap(linksOf).filter((link) => !isSound(link)),
      [],
    );
  });

  it('leaves no page or image unlinked', () => {
    const linked = new Set(PAGES.flatMap(linksOf).map(({ path }) => join(root, path)));
    const files = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' });
    assert.deepEqual(
      files.filter((file) => file.includes('.') && !linked.has(join(root, 'docs', file))),
      [],
    );
  });

  it('names only source files and npm scripts that exist', () => {
    const prose = PAGES.map(proseOf).join('\n');
    const paths = prose.match(/(?<=`)(main|renderer|shaders|scripts|test|resources)\/[\w./-]*(?=`)/g);
    assert.deepEqual(
      paths.filter((path) => !existsSync(join(root, path))),
      [],
    );
    const { scripts } = JSON.parse(read('package.json'));
    const named = PAGES.flatMap((page) => read(page).match(/(?<=npm run (-s )?)\w[\w-]*/g) ?? []);
    assert.deepEqual(
      named.filter((name) => !(name in scripts)),
      [],
    );
  });

  it('has walk-throughs that still fit the code', () => {
    const diffs = blocksOf('docs/architecture.md', 'diff');
    assert.ok(diffs.length > 0);
    for (const [header, ...lines] of diffs) {
      const file = header.replace('--- ', '');
      const before = lines.filter((line) => !line.startsWith('+')).map((line) => line.slice(1));
      if (before.length === 0) assert.ok(!existsSync(join(root, file)), `${file} is no longer new`);
      else assert.ok(read(file).includes(before.join('\n')), `${file} lacks ${before[0]}`);
    }
  });
});
