import assert from 'node:assert/strict';
import { join } from 'node:path';
import { temporaryFolder } from '../support/paths.ts';
import { BUCKYBALL, collectGarbage, gridFile, launchEmpty, rendererMemory, savedState, soak } from '../support/work.ts';

describe('the history', () => {
  it('keeps many selection and style steps on a large model in 100 MB, and takes them all back', async function () {
    this.timeout(soak(60_000, 3_600_000));
    const [atoms, steps] = [soak(20_000, 1_000_000), soak(40, 1000)];
    await using app = await launchEmpty();
    // Out of sight, since it is the history that is being weighed.
    await app.run(
      `open ${gridFile(atoms)}; pan 5000 0; select index 1-9; style tubes sele; style spacefill; select none`,
    );
    const start = await savedState(app);
    const session = await app.page.context().newCDPSession(app.page);
    /** The page's objects and arrays, which is where the history is. */
    async function memory() {
      // Long enough for a worker that has built shapes to be replaced.
      await app.page.waitForTimeout(soak(0, 5000));
      await collectGarbage(app);
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      if (process.env.HALOMOL_SOAK) console.log({ resident: await rendererMemory(app) });
      return (usedSize + backingStorageSize) / 1e6;
    }
    const before = await memory();
    const commands = Array.from({ length: steps }, (_, step) => {
      const first = 1 + ((step * 7919 * 131) % (0.9 * atoms));
      const range = `index ${first}-${first + atoms / 10}`;
      return [
        `select ${range}`,
        `color rgb(${step % 200}, 0, 0) sele`,
        `select not ${range}`,
        `${step % 8 === 3 ? 'hide' : 'show'} ${step % 8 === 3 ? range : 'all'}`,
      ][step % 4];
    });
    await app.run(commands.join(';'));
    const growth = (await memory()) - before;
    if (process.env.HALOMOL_SOAK) console.log({ before, growth });
    assert.ok(growth < 100, `${growth} MB`);
    await app.run('undo;'.repeat(steps));
    assert.deepEqual(await savedState(app), start);
  });

  it('takes a save and an open of one file in turn', async () => {
    await using app = await launchEmpty();
    const path = join(temporaryFolder(), 'work.halomol');
    await app.run(`open ${BUCKYBALL}; save ${path}; select index 1-7`);
    await app.page.evaluate(async (file) => {
      const saving = window.halomol.run(`save ${file}`);
      await new Promise((resolve) => setTimeout(resolve));
      await Promise.all([saving, window.halomol.run(`open ${file}`)]);
    }, path);
    assert.equal(await app.run('count sele'), 7);
  });
});
