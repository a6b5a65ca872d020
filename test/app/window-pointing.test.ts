import assert from 'node:assert/strict';
import { eventually, launchApp } from '../support/app.ts';
import { temporaryFile } from '../support/paths.ts';
import { person, threeAtoms } from '../support/window.ts';

const REMOVE = process.platform === 'darwin' ? 'Meta' : 'Control';

const isBackground = ([red, green, blue]) => red + green + blue === 0;
const isHalo = ([red, green, blue]) => red < 30 && green > 225 && blue < 30;
const isLit = ([red, green, blue]) => red > 100 && Math.abs(red - green) < 4 && blue < 10;

/** The runs of pixels along the image's middle row that pass the test, as [first, last]. */
function runsOf(image, test) {
  const runs = [];
  for (let x = 0; x < image.width; x++) {
    if (!test(image.pixel(x, image.height / 2))) continue;
    if (runs.at(-1)?.[1] === x - 1) runs.at(-1)[1] = x;
    else runs.push([x, x]);
  }
  return runs;
}

for (const scale of [1, 1.5, 2]) {
  describe(`pointing with the real mouse at scale ${scale}`, () => {
    let app, user, mouse, discs, box;
    const isDrawn = (pixel) => !isBackground(pixel);
    /** The place in the window of a device pixel on the viewport's middle row. */
    const placeOf = (x) => [box.x + (x + 0.5) / scale, box.y + box.height / 2];
    const middleOf = (atom) => placeOf((discs[atom][0] + discs[atom][1]) >> 1);
    const shows = (test, count) =>
      eventually(async () => {
        const runs = runsOf(await app.screenshot(), test);
        return runs.length === count && runs;
      });
    async function clickOn(place, modifier?) {
      if (modifier) await app.page.keyboard.down(modifier);
      await mouse.click(...place);
      if (modifier) await app.page.keyboard.up(modifier);
    }

    before(async () => {
      const looks = ['lighting plain', 'style spacefill', 'projection orthographic', 'background black'];
      const marks = ['hover-color yellow', 'selection-color lime', 'viewport 480 240'];
      const script = [...looks, ...marks].map((setting) => `set ${setting}`).join('; ');
      app = await launchApp({ scale, args: ['--do', script] });
      [user, mouse] = [person(app), app.page.mouse];
      await app.ready();
      await mouse.move(1, 1);
      await user.willChoose(threeAtoms());
      await user.press('ControlOrMeta+o');
      await user.until('count all', 3);
      await app.run('view front; zoom 0.8');
      box = await app.viewport.boundingBox();
      discs = await shows(isDrawn, 3);
    });
    after(() => app.close());

    it('gives the viewport exactly the size asked for, with nothing over it', async () => {
      assert.deepEqual([box.width, box.height], [480, 240]);
      const image = await app.screenshot();
      assert.deepEqual([image.width, image.height], [480 * scale, 240 * scale]);
      for (let x = 0; x < image.width; x++)
        for (const y of [0, 10, image.height - 11, image.height - 1])
          assert.ok(isBackground(image.pixel(x, y)), `${x}, ${y}`);
    });

    it('lights the atom under the pointer, right up to its edge, and names it', async () => {
      const [first, last] = discs[2];
      const inside = Math.ceil(scale) + 1;
      await mouse.move(...placeOf(first + inside));
      assert.deepEqual(await shows(isLit, 1), [[first, last]]);
      const tooltip = app.page.getByRole('tooltip');
      assert.match(await tooltip.innerText(), /N3\s+Nitrogen/);
      const [tip, [, y]] = [await tooltip.boundingBox(), placeOf(first)];
      assert.ok(tip.y > y + 8 || tip.y + tip.height < y - 8, 'the tooltip keeps clear of the pointer');
      await mouse.move(...placeOf(first - inside));
      await shows(isLit, 0);
      await tooltip.waitFor({ state: 'hidden' });
    });

    it('selects what is lit, and gives it a halo that touches its outline', async () => {
      await clickOn(middleOf(1));
      await user.selects('elem O', 1);
      const [left, right] = await shows(isHalo, 2);
      assert.ok(Math.abs(left[1] + 1 - discs[1][0]) <= 1 && Math.abs(right[0] - 1 - discs[1][1]) <= 1);
      for (const [first, last] of [left, right]) assert.ok(Math.abs((last - first + 1) / scale - 3) <= 1);
      await user.sees('1 selected');
    });

    it('adds with Shift and removes with Ctrl', async () => {
      await clickOn(middleOf(0), 'Shift');
      await user.selects('elem C+O', 2);
      await user.sees('Distance 5.00 Å');
      await clickOn(middleOf(2), REMOVE);
      await clickOn(middleOf(1), REMOVE);
      await user.selects('elem C', 1);
      const [, right] = await shows(isHalo, 2);
      assert.ok(right[1] < discs[1][0]);
    });

    it('turns on a drag, which selects nothing', async () => {
      const [x, y] = middleOf(2);
      await mouse.move(x, y);
      await mouse.down();
      await mouse.move(x - 50, y, { steps: 3 });
      await mouse.up();
      await mouse.move(1, 1);
      await eventually(async () => runsOf(await app.screenshot(), isDrawn).at(-1)[1] < discs[2][1] - 10);
      await user.selects('elem C', 1);
      await app.run('view front; zoom 0.8');
    });

    it('keeps what was open when a file is broken', async () => {
      await user.willChoose(temporaryFile('broken.xyz', '2\n\nC 0 0 0\nO 0 zero 0\n'));
      await user.press('ControlOrMeta+o');
      assert.match(await app.page.getByRole('alert').innerText(), /broken\.xyz.*\b4\b/);
      assert.deepEqual(await app.viewport.boundingBox(), box);
      await app.page.getByRole('button', { name: 'Dismiss', exact: true }).click();
      await user.selects('elem C', 1);
      await shows(isHalo, 2);
    });

    it('clears on a click on the background', async () => {
      await clickOn(placeOf(3));
      await user.selects('none', 0);
      await shows(isHalo, 0);
    });
  });
}
