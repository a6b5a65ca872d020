// Writes resources/samples. Run it with `npm run samples`.
import { mkdir, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { SAMPLES } from './samples/catalog.ts';

const folder = new URL('../resources/samples/', import.meta.url);
await mkdir(folder, { recursive: true });
await Promise.all(SAMPLES.map(({ file, text }) => writeFile(new URL(file, folder), gzipSync([...text()].join('')))));
await writeFile(new URL('index.json', folder), `${JSON.stringify(SAMPLES, ['title', 'file'], 2)}\n`);
