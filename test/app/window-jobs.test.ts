import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, launchApp } from '../support/app.ts';
import { corpus, hasCorpus, temporaryFolder } from '../support/paths.ts';
import { person } from '../support/window.ts';

// Each job is done by mouse and keys alone. Commands only look at the result.
(hasCorpus ? describe : describe.skip)('whole jobs in the window', () => {
  let app, page, user;
  const row = (name) => page.getByRole('treeitem', { name, exact: true });
  const picture = async () => {
    await page.mouse.move(1, 1);
    await app.run('count all');
    return (await app.screenshot()).data;
  };

  async function open(path, atoms) {
    await user.willChoose(path);
    await user.press('ControlOrMeta+w', 'ControlOrMeta+o');
    await user.until('count all', atoms);
  }

  async function drag(...corners) {
    await page.mouse.move(...(await user.placeAt(...corners[0])));
    await page.mouse.down();
    for (const corner of corners.slice(1)) await page.mouse.move(...(await user.placeAt(...corner)), { steps: 2 });
    await page.mouse.up();
  }

  before(async () => {
    app = await launchApp({ args: ['--do', 'set lighting plain; hint off; set viewport 640 560'] });
    [page, user] = [app.page, person(app)];
    await app.ready();
  });
  after(() => app.close());

  it("shows a haem's surroundings as sticks, measures its iron to the histidine, saves and reopens", async () => {
    await open(join(corpus, 'pdb/4hhb.pdb.gz'), 4779);
    await user.command('select chain A and resn HEM');
    await row('HEM 142').locator('.twisty').click();
    await user.press('w');
    await page.getByRole('button', { name: 'Select', exact: true }).last().click();
    await eventually(async () => (await app.run('count sele')) > 43);
    assert.equal(await app.run('count sele and chain A and resi 87'), 10);
    await user.press('3', 'f');

    await user.command('select chain A and resi 87 and name NE2');
    await user.command('select sele or (chain A and elem Fe)');
    // The entry's own LINK record gives 2.14 Å.
    await user.sees('Distance 2.14 Å');
    await user.press('m');
    await page.getByRole('button', { name: 'Remove Measurement 1' }).waitFor();
    await user.press('Escape');
    await user.selects('none', 0);

    const path = join(temporaryFolder(), 'haem.halomol');
    await user.willChoose(path);
    await user.press('ControlOrMeta+s');
    await eventually(async () => (await user.title()) === 'haem.halomol — Halomol');
    const saved = await picture();
    await user.press('ControlOrMeta+w');
    await user.sees('Open a model');
    await open(path, 4779);
    await page.getByRole('region', { name: 'Measurements' }).getByText('2.14 Å').waitFor();
    await eventually(async () => (await picture()).equals(saved));
  });

  it('isolates a part of the differential gear, moves it, and undoes it all', async () => {
    await open(join(corpus, 'mmp/differential-gear.mmp.gz'), 8292);
    const first = await picture();
    await row('Casing').hover();
    await page.getByRole('button', { name: 'Hide Casing' }).click();
    await user.until('count visible and part Casing', 0);
    const place = await user.placeAt(0.5, 0.43);
    await page.mouse.dblclick(...place);
    await eventually(async () => (await app.run('count sele')) > 100);
    await user.press('i', 'p');
    await user.until('count visible and not sele', 0);
    const inPlace = await app.run('count sele within 3 of not sele');
    await drag([0.5, 0.43], [0.95, 0.1]);
    await eventually(async () => (await app.run('count sele within 3 of not sele')) !== inPlace);
    await user.press('v', 'ControlOrMeta+z', 'ControlOrMeta+z', 'ControlOrMeta+z', 'ControlOrMeta+z');
    await user.until('count visible', 8292);
    await user.selects('none', 0);
    await eventually(async () => (await picture()).equals(first));
  });

  it('writes the visible atoms of a patch of a capsid to a file', async () => {
    await open(join(corpus, 'bcif/1f2n.bcif.gz'), 4730);
    await page.getByRole('button', { name: 'Show assembly 1' }).click();
    await user.until('count all', 60 * 4730);
    await user.press('l');
    await drag([0.45, 0.45], [0.55, 0.45], [0.55, 0.55], [0.45, 0.55]);
    const count = await eventually(() => app.run('count sele'));
    // A few atoms of the far side do show through gaps.
    assert.ok((await app.run('count sele beyond 90 of first sele')) < count / 50);

    const path = join(temporaryFolder(), 'patch.xyz');
    await user.willChoose(path);
    await user.choose('Export', 'Selected Atoms…');
    await eventually(() => existsSync(path));
    const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
    assert.deepEqual([Number(lines[0]), lines.length], [count, count + 2]);
  });
});
