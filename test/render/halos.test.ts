import assert from 'node:assert/strict';
import { idOf, RayCaster } from './reference/ray-caster.ts';
import { noteError } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { assertNone, colorGap, type Image, type Pixel } from './support/frame.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import { BLUE, changed, cylinder, GRAY, motion, rotation, type Scene, sceneOf, sphere } from './support/scene.ts';

const GREEN = [0, 255, 0] as const;

const isHalo = (image: Image, x: number, y: number) => colorGap(image.color(x, y), GREEN) === 0;

const distanceTo = (pixels: Pixel[], x: number, y: number) =>
  Math.sqrt(pixels.reduce((least, [a, b]) => Math.min(least, (a - x) ** 2 + (b - y) ** 2), Infinity));

onEachGl('Halos', (rig) => {
  /** The halo must fill the band of its width round the ray caster's silhouette, and touch nothing else. */
  async function assertOutlined(scene: Scene, { hovered = false } = {}) {
    const plain = await rig.draw(scene);
    const selected = changed(scene, { models: [{ ...scene.models[0], selected: ['all'] }] });
    const { canvas } = hovered
      ? await rig.draw(changed(scene, { hover: scene.selection }), { hover: { index: 0 } })
      : await rig.draw(selected);
    const caster = new RayCaster(scene);
    const inside = plain.where((x, y) => caster.at(x + 0.5, y + 0.5).length);
    const rim = inside.filter(
      ([x, y]) => !(plain.id(x - 1, y) && plain.id(x + 1, y) && plain.id(x, y - 1) && plain.id(x, y + 1)),
    );
    const width = scene.selection.haloWidth * scene.viewport.pixelRatio;
    const wrong = canvas.where((x, y) => {
      const distance = plain.id(x, y) ? Infinity : distanceTo(rim, x, y);
      if (distance <= width) return !isHalo(canvas, x, y);
      return distance > width + 1 && colorGap(canvas.color(x, y), plain.color(x, y));
    });
    assertNone(wrong, 'pixels are wrong');
    assert.ok(inside.length > 0);
    return canvas.where((x, y) => isHalo(canvas, x, y)).length;
  }

  inBothProjections("NanoEngineer's fault: a halo is half as wide as its setting", async (projection) => {
    for (const [halfHeight, pixelRatio, haloWidth] of [
      [4, 1, 3],
      [30, 1, 3],
      [8, 2, 3],
      [8, 1.5, 2.5],
      [12, 3, 4],
      [5, 1, 1],
    ]) {
      const changes = { camera: { halfHeight }, viewport: { pixelRatio }, selection: { haloWidth } };
      const scene = sceneOf([sphere([0.03, 0.07, 0], 3)], projection, changes);
      const { distance } = new RayCaster(scene);
      const radius = (3 * 36.5) / halfHeight / (projection === 'perspective' ? Math.sqrt(1 - (3 / distance) ** 2) : 1);
      for (const hovered of [false, true]) {
        const width = Math.sqrt((await assertOutlined(scene, { hovered })) / Math.PI + radius ** 2) - radius;
        const error = Math.abs(width - haloWidth * pixelRatio);
        noteError(rig, "pixels in a halo's mean width", error);
        assert.ok(error < 0.5, `a halo of ${haloWidth * pixelRatio} pixels is ${width} wide`);
      }
    }
  });

  inBothProjections(
    "NanoEngineer's fault: a cap's halo thins as it tilts, and crosses the barrel",
    async (projection) => {
      for (const [at, degrees] of [0, 20, 55, 85, 90, 140].entries()) {
        const camera = { rotation: rotation([1, 2, 0], degrees), halfHeight: at % 2 ? 9 : 16 };
        const solid = cylinder([0, 0, 5], [0, 0, -5], 3, at % 3 ? 3 : 1);
        await assertOutlined(sceneOf([solid], projection, { camera, viewport: { pixelRatio: 1 + (at % 2) } }), {
          hovered: at % 3 === 1,
        });
      }
    },
  );

  inBothProjections("NanoEngineer's fault: a selected group is full of inner outlines", (projection) =>
    assertOutlined(sceneOf(new Dice(80).everything(4), projection, { camera: { halfHeight: 14 } })),
  );

  it("follow moved parts, and run off the screen's edge", () => {
    const model = { primitives: [sphere([0, 0, 0], 3)], moves: [motion([12, -8, 0])] };
    return assertOutlined(sceneOf(model, 'perspective'), { hovered: true });
  });

  inBothProjections(
    'are hidden by nearer atoms, where only a faint cue shows, and cover farther ones',
    async (projection) => {
      const primitives = [sphere([0, 0, 0], 4), sphere([4, 0, 11], 2.5, BLUE), sphere([-6, 0, -9], 4, GRAY)];
      const plain = await rig.draw(sceneOf(primitives, projection));
      const alone = await rig.draw(sceneOf({ primitives: primitives.slice(0, 1), selected: ['all'] }, projection));
      const frame = await rig.draw(sceneOf({ primitives, selected: [[0]] }, projection), { refine: true });
      const ringOn = (index) => alone.where((x, y) => isHalo(alone, x, y) && plain.id(x, y) === idOf(index));
      assert.ok(ringOn(1).length > 20 && ringOn(2).length > 20);
      assertNone(
        ringOn(2).filter((pixel) => !isHalo(frame, ...pixel)),
        'pixels of a farther atom hide the halo',
      );
      const strength = (x, y) => (frame.color(x, y)[1] - plain.color(x, y)[1]) / (255 - plain.color(x, y)[1]);
      assertNone(
        ringOn(1).filter((pixel) => !(strength(...pixel) > 0.1 && strength(...pixel) < 0.6)),
        'pixels of the cue are not faint',
      );
    },
  );

  inBothProjections('leave a faint cue of a selection that is wholly buried', async (projection) => {
    const primitives = [sphere([0, 0, 0], 2), sphere([0, 0, 0], 9, BLUE)];
    const plain = await rig.draw(sceneOf(primitives, projection));
    const frame = await rig.draw(sceneOf({ primitives, selected: [[0]] }, projection), { refine: true });
    const cue = frame.differencesFrom(plain, 10);
    assert.ok(cue.length > 100);
    assertNone(
      cue.filter(([x, y]) => isHalo(frame, x, y) || Math.hypot(x - 48, y - 36) > 12),
      'pixels are too strong or too far',
    );
  });

  inBothProjections('mark an atom that is too small to cover a pixel', async (projection) => {
    const primitives = [sphere([13.7, 13.7, 0], 1.7), sphere([-500, 0, 0], 200, GRAY)];
    const changes = { camera: { halfHeight: 1000 } };
    const plain = await rig.draw(sceneOf(primitives, projection, changes));
    const frame = await rig.draw(sceneOf({ primitives, selected: [[0]] }, projection, changes), { refine: true });
    const marked = frame.differencesFrom(plain, 60);
    assert.ok(!plain.ids.includes(idOf(0)));
    assert.ok(marked.length > Math.PI * 3 ** 2, `${marked.length} pixels mark it`);
    assertNone(
      marked.filter(([x, y]) => Math.hypot(x - 48.5, y - 36.5) > 5),
      'pixels are too far',
    );
  });

  it("NanoEngineer's fault: halo pixels spoil the ids", async () => {
    const primitives = new Dice(81).everything(4);
    const scene = sceneOf(primitives, 'perspective', { hover: { style: 'halo', color: [0, 1, 0] } });
    const plain = await rig.draw(scene);
    const selected = changed(scene, { models: [{ primitives, selected: [[1, 2, 3, 4, 16]] }] });
    const frame = await rig.draw(selected, { hover: { index: 0 }, refine: true });
    assert.deepEqual(frame.ids, plain.ids);
    assert.deepEqual(frame.storedDepths, plain.storedDepths);

    const { canvas } = await rig.show(selected, { hover: { index: 0 } });
    const halo = canvas.where((x, y) => isHalo(canvas, x, y) && (x + y) % 5 === 0);
    const { ids } = await rig.pick(halo.map(([x, y]) => [x, 72 - y]));
    assert.ok(halo.length > 30);
    assert.deepEqual(
      ids,
      halo.map((pixel) => plain.id(...pixel)),
    );
  });
});
