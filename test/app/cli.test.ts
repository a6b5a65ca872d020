import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodePng, runHalomol } from '../support/app.ts';
import { corpus, hasCorpus, root, temporaryFile } from '../support/paths.ts';
import { dcd } from '../unit/formats/samples.ts';

const WATER = '3\nwater\u001b[2J\nO 0 0 0\nH 0.96 0 0\nH -0.24 0.93 0\n';
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

async function info(cwd, args) {
  const { status, stdout } = await runHalomol(['info', '--json', ...args], { cwd });
  return {
    status,
    reports: stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}

/** Every expected value of a manifest that `info --json` does not give. */
async function differences(folder, manifest) {
  const models = manifest.filter(({ topology }) => !topology);
  const { reports } = await info(
    folder,
    models.map(({ file }) => file),
  );
  assert.deepEqual(
    reports.map(({ file }) => file),
    models.map(({ file }) => file),
  );
  const trajectories = manifest.filter(({ topology }) => topology);
  for (const { file, topology } of trajectories)
    reports.push(...(await info(folder, [topology, '--trajectory', file])).reports);

  return [...models, ...trajectories].flatMap(({ file, expect, error }, index) => {
    const report = reports[index];
    if (error)
      return report.error?.line === error.line && report.error.message.includes(file) ? [] : [{ file, report }];
    if (report.error) return [report];
    const matches = (key) =>
      /centroid/i.test(key)
        ? expect[key].every((value, axis) => Math.abs(value - report[key]?.[axis]) <= 0.002)
        : isDeepStrictEqual(report[key], expect[key]);
    return Object.keys(expect)
      .filter((key) => !matches(key))
      .map((key) => ({ file, key, expected: expect[key], actual: report[key] }));
  });
}

describe('halomol', () => {
  it('prints its help and its version', async () => {
    assert.match((await runHalomol(['--help'])).stdout, /^Usage:.*halomol render FILE/s);
    const { version } = readJson(root, 'package.json');
    assert.deepEqual(await runHalomol(['--version']), { status: 0, stdout: `halomol ${version}\n`, stderr: '' });
  });

  it('exits with 2 on wrong usage', async () => {
    const { status, stdout, stderr } = await runHalomol(['info']);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /info needs a file/);
  });

  it('reads paths from where `npm start` was typed', async () => {
    const cwd = dirname(temporaryFile('water.xyz', WATER));
    const { stdout } = await runHalomol(['--prefix', root, 'start', '-s', '--', 'info', '--json', 'water.xyz'], {
      program: 'npm',
      cwd,
    });
    assert.equal(JSON.parse(stdout).atoms, 3);
  });
});

describe('halomol info', () => {
  const cwd = dirname(temporaryFile('water.xyz', WATER));

  it('prints a summary in which a title stays text', async () => {
    const { status, stdout } = await runHalomol(['info', 'water.xyz', '--select', 'elem H'], { cwd });
    assert.equal(status, 0);
    assert.match(stdout, /^water\.xyz\n.*Atoms +3\n +Bonds +2\n +Elements +H 2 +O 1\n.*Selected +2 by elem H\n$/s);
    assert.ok(!stdout.includes('\u001b'));
  });

  it('goes on past a bad file, and exits with 1', async () => {
    const { status, reports } = await info(cwd, ['gone.pdb', 'water.xyz']);
    assert.equal(status, 1);
    const error = { message: 'Cannot open gone.pdb: there is no such file or folder', line: null };
    assert.deepEqual(reports[0], { file: 'gone.pdb', error });
    assert.equal(reports[1].atoms, 3);
  });

  it('names a bad selection', async () => {
    const { status, reports } = await info(cwd, ['water.xyz', '--select', 'elem H and']);
    assert.equal(status, 1);
    assert.match(reports[0].error.message, /^Cannot select "elem H and": /);
  });

  it('gives the expected values of every trap', async () => {
    const traps = join(root, 'test/fixtures/traps');
    assert.deepEqual(await differences(traps, readJson(traps, 'manifest.json')), []);
  });

  it('gives the expected values of every corpus file', async function () {
    if (!hasCorpus) this.skip();
    const manifest = [...readJson(corpus, 'manifest.json'), ...readJson(corpus, 'mmp/manifest.json')];
    assert.deepEqual(await differences(corpus, manifest), []);
  });

  it('counts the corpus selections as PyMOL does', async function () {
    if (!hasCorpus) this.skip();
    const selections = readJson(corpus, 'selections.json');
    for (const file of new Set(selections.map((selection) => selection.file))) {
      const own = selections.filter((selection) => selection.file === file);
      const [report] = (await info(corpus, [file, ...own.map(({ expr }) => `--select=${expr}`)])).reports;
      assert.equal(report.error, undefined);
      assert.deepEqual(
        own.map(({ expr }, index) => [expr, report.selected[index]]),
        own.map(({ expr, count }) => [expr, count]),
      );
    }
  });
});

describe('halomol render', () => {
  const name = 'a "quoted"; back\\slash.xyz';
  const cwd = dirname(temporaryFile(name, WATER));
  const render = (...args) => runHalomol(['render', name, '--size', '120x80', ...args], { cwd });
  const image = (file) => decodePng(readFileSync(join(cwd, file)));

  it('draws with no display, after its commands, and prints nothing', async () => {
    const { status, stdout, stderr } = await render('-o', 'a;b.png', '--do', 'style spacefill; set background #00ff00');
    assert.deepEqual([status, stdout], [0, ''], stderr);
    const { width, height, pixel } = image('a;b.png');
    assert.deepEqual([width, height, pixel(0, 0)], [120, 80, [0, 255, 0, 255]]);
    const [red, green] = pixel(60, 40);
    assert.ok(red > green, 'the oxygen is in the middle');
  });

  it('leaves the background out', async () => {
    await render('-o', 'clear.png', '--transparent', '--do', 'style spacefill');
    assert.deepEqual([image('clear.png').pixel(0, 0)[3], image('clear.png').pixel(60, 40)[3]], [0, 255]);
  });

  it('takes a trajectory before its model, and a tab in a name', async () => {
    const frames = temporaryFile('run.dcd', dcd([0, 1].map((y) => [0, 0, 0, 1, y, 0, 0, 1, 0])));
    const model = temporaryFile('a\tb.xyz', WATER);
    const args = ['render', frames, model, '--size', '12x8', '-o', 'c\td.png', '--do', 'frame 2'];
    const { status, stderr } = await runHalomol(args, { cwd });
    assert.equal(status, 0, stderr);
    assert.equal(image('c\td.png').width, 12);
  });

  it('exits with 2 on a size past the limit', async () => {
    const { status, stderr } = await render('-o', 'none.png', '--size', '20000x10');
    assert.equal(status, 2);
    assert.match(stderr, /^halomol: --size takes at most 16,384/);
  });

  for (const [args, message] of [
    [['gone.pdb', '-o', 'none.png'], /gone\.pdb: there is no such file/],
    [['-o', 'none.png', '--do', 'frobnicate'], /frobnicate/],
    [['-o', 'gone/none.png'], /Cannot save .*none\.png: there is no such file or folder/],
  ]) {
    it(`exits with 1 and leaves no file on ${args.join(' ')}`, async () => {
      const before = readdirSync(cwd);
      const { status, stderr } = await render(...args);
      assert.equal(status, 1);
      assert.match(stderr, message);
      assert.deepEqual(readdirSync(cwd), before);
    });
  }
});
