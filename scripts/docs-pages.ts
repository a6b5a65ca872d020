import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './root.ts';

export const PAGES = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** A stretch of a page that `npm run docs` writes. */
export const GENERATED = /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g;

const FENCED = /^```(\w*)\n([^]*?)\n```$/gm;

export const read = (path: string): string => readFileSync(join(root, path), 'utf8');

/** The lines of each fenced block in that language. */
export const blocksOf = (page: string, language: string): string[][] =>
  [...read(page).matchAll(FENCED)].filter((match) => match[1] === language).map((match) => match[2].split('\n'));

/** What is neither fenced nor generated. */
export const proseOf = (page: string): string => read(page).replace(GENERATED, '').replace(FENCED, '');

export const codeSpansOf = (page: string): string[] =>
  [...proseOf(page).matchAll(/(`+)(.+?)\1/gs)].map((match) => match[2]);
