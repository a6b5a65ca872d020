// npm run pictures -- [NAME…] [--gallery FOLDER]: makes docs/images. The folder gets the whole gallery at full size.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { launchApp, runHalomol } from '../test/support/app.ts';
import { corpus, hasCorpus, root, temporaryFolder } from '../test/support/paths.ts';
import { FIGURES, GALLERY, MACHINES, type Picture } from './pictures-list.ts';

const images = join(root, 'docs/images');
const samples = join(root, 'resources/samples');

const { values, positionals } = parseArgs({ options: { gallery: { type: 'string' } }, allowPositionals: true });
const isWanted = ({ name }: { name: string }) => positionals.length === 0 || positionals.includes(name);

async function render({ name, file, script }: Picture, from: string, to: string, size: string): Promise<string> {
  const path = join(to, `${name}.png`);
  const args = ['render', join(from, file), '-o', path, '--size', size, '--do', `set background white; ${script}`];
  const { status, stderr } = await runHalomol(args);
  if (status !== 0) throw new Error(`${name}: ${stderr}`);
  console.log(path);
  return path;
}

/** The first window, with three atoms of the sample selected and the pointer on another. */
async function photographWindow(): Promise<void> {
  await using app = await launchApp({ scale: 1.5 });
  await app.run('set theme dark; hint off; turn y -12; fit; click 397 242; click 420 414 add; click 565 535 add');
  await app.run('pan -40 10; zoom 1.1; settle');
  const { x, y } = (await app.viewport.boundingBox())!;
  await app.page.mouse.move(x + 496, y + 400);
  await app.page.getByRole('tooltip').waitFor();
  await app.page.screenshot({ path: join(images, 'window.png'), animations: 'disabled', timeout: 0 });
}

/** Electron is the JPEG encoder. */
async function shrinkForReadme(paths: ReadonlyMap<string, string>): Promise<void> {
  await using launched = await launchApp({ args: ['--do', 'close'] });
  for (const [name, path] of paths) {
    const jpeg = await launched.app.evaluate(
      ({ nativeImage }, png) => nativeImage.createFromPath(png).resize({ width: 800 }).toJPEG(90).toString('base64'),
      path,
    );
    writeFileSync(join(images, `${name}.jpg`), jpeg, 'base64');
  }
}

async function renderGallery(): Promise<void> {
  const folder = resolve(values.gallery ?? temporaryFolder());
  mkdirSync(folder, { recursive: true });
  const paths = new Map<string, string>();
  for (const picture of [...GALLERY, ...(values.gallery ? MACHINES : [])].filter(isWanted)) {
    const path = await render(picture, corpus, folder, '1200x900');
    if (GALLERY.includes(picture)) paths.set(picture.name, path);
  }
  if (paths.size > 0) await shrinkForReadme(paths);
}

mkdirSync(images, { recursive: true });
if (isWanted({ name: 'window' })) await photographWindow();
for (const figure of FIGURES.filter(isWanted))
  await render(figure, samples, images, figure.name === 'section' ? '560x360' : '320x240');
if (hasCorpus) await renderGallery();
else console.log(`The gallery was skipped: there is no corpus at ${corpus}.`);
