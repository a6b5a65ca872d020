import assert from 'node:assert/strict';
import { idOf, RayCaster } from './reference/ray-caster.ts';
import { assertAgrees, distanceToEdge, pickedId } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { assertNone, colorGap, type Frame } from './support/frame.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import { changed, GRAY, painted, type Scene, sceneOf, sphere } from './support/scene.ts';

const GRADIENT = { top: [0.33, 0.73, 1], bottom: [0.9, 0.9, 0.9] };

function middleOf(frame: Frame, id: string) {
  const pixels = frame.where((x, y) => frame.id(x, y) === id);
  return [0, 1].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length);
}

onEachGl('Stereo', (rig) => {
  for (const stereo of ['side-by-side', 'cross-eyed', 'anaglyph']) {
    inBothProjections(`shows and picks each eye's own view, ${stereo}`, async (projection) => {
      const dice = new Dice(50);
      const changes = { lens: { stereo }, viewport: { width: 120, height: 61 }, camera: { rotation: dice.rotation() } };
      const scene = sceneOf(dice.everything(5), projection, changes);
      const { eyes } = await assertAgrees(rig, scene, { normals: false });
      const { canvas } = await rig.show(scene);
      const casters = [-1, 1].map((side) => new RayCaster(scene, side));
      const eyesAt = (x) => (stereo === 'anaglyph' ? [0, 1] : [Number(x < 60 === (stereo === 'cross-eyed'))]);

      const places = canvas.where((x, y) => x % 11 === 4 && y % 9 === 3);
      const { ids } = await rig.pick(places.map(([x, y]) => [x, 60 - y]));
      const wrong = places.filter(([x, y], at) => {
        const [column, row] = [(x % eyes[0].width) + 0.5, y + 0.5];
        const expected =
          eyesAt(x)
            .map((eye) => pickedId(casters[eye].at(column, row)))
            .find(Boolean) ?? '';
        return ids[at] !== expected && !eyesAt(x).some((eye) => distanceToEdge(casters[eye], column, row));
      });
      assertNone(wrong, 'picks are wrong');
      assert.ok(new Set(ids).size > 8);

      if (stereo === 'anaglyph') return;
      assertNone(
        canvas.where((x, y) => colorGap(canvas.color(x, y), eyes[eyesAt(x)[0]].color(x % 60, y))),
        'pixels are misplaced',
      );
    });
  }

  inBothProjections('gives red to the left eye and cyan to the right', async (projection) => {
    const material = { ambient: 0.5, diffuse: 0.5, specular: 0, shininess: 1 };
    const gray = new Dice(51).solids(5).map((solid) => painted(solid, GRAY));
    const { canvas, eyes } = await rig.draw(
      sceneOf(gray, projection, { lens: { stereo: 'anaglyph' }, look: { material } }),
    );
    const expected = (x, y) => [eyes[0].color(x, y)[0], eyes[1].color(x, y)[1], eyes[1].color(x, y)[2]] as const;
    assertNone(
      canvas.where((x, y) => colorGap(canvas.color(x, y), expected(x, y)) > 1),
      'pixels are wrong',
    );
    assert.ok(eyes[0].differencesFrom(eyes[1], 30).length > 50);
  });

  inBothProjections('has no parallax at the target, and none up and down', async (projection) => {
    const primitives = [sphere([-6, 6, 0], 2), sphere([4, 3, 18], 1), sphere([0, -12, -60], 4)];
    const { eyes } = await rig.draw(
      sceneOf(primitives, projection, { lens: { stereo: 'anaglyph' }, camera: { halfHeight: 15 } }),
    );
    const [level, near, far] = [0, 1, 2].map((index) => {
      const [left, right] = eyes.map((eye) => middleOf(eye, idOf(index)));
      assert.ok(Math.abs(left[1] - right[1]) < 0.25);
      return left[0] - right[0];
    });
    assert.ok(Math.abs(level) < 0.25 && near > 1 && far < -1, `${level}, ${near}, ${far}`);
  });
});

onEachGl('The look', (rig) => {
  inBothProjections(
    "NanoEngineer's fault: impostors ignore the lights and material that meshes obey",
    async (projection) => {
      const dice = new Dice(52);
      for (const count of [1, 4]) {
        const lights = Array.from({ length: count }, () => ({
          direction: dice.point(5),
          intensity: dice.between(0.2, 1),
        }));
        const material = {
          ambient: dice.between(0, 0.4),
          diffuse: dice.between(0.3, 1),
          specular: dice.between(0.3, 1),
          shininess: dice.between(2, 120),
        };
        await assertAgrees(rig, sceneOf(dice.everything(5), projection, { look: { lights, material } }), {
          normals: false,
        });
      }
    },
  );

  it("NanoEngineer's fault: a light's direction is not normalised, so lit faces clip", async () => {
    const look = {
      lights: [{ direction: [-1, 1, 1], intensity: 1 }],
      material: { ambient: 0.3, diffuse: 0.6, specular: 0, shininess: 20 },
    };
    const frame = await rig.draw(
      sceneOf(
        new Dice(53).everything(5).map((solid) => painted(solid, [200, 200, 200, 255])),
        'perspective',
        { look },
      ),
    );
    const brightest = Math.max(...frame.where().map((pixel) => frame.color(...pixel)[0]));
    assert.ok(Math.abs(brightest - 0.9 * 200) <= 1, `${brightest}`);
  });

  inBothProjections('fades with depth into a gradient', async (projection) => {
    const scene = sceneOf(new Dice(54).everything(8), projection, { look: { background: GRADIENT, depthCue: 0.8 } });
    const { haze } = await assertAgrees(rig, scene, { normals: false });
    const { distance } = new RayCaster(scene);
    assert.ok(
      haze[0] > distance - 15 && haze[0] <= distance && haze[1] > distance + 5 && haze[1] < distance + 25,
      haze.join(),
    );
  });
});

onEachGl('Tiles', (rig) => {
  /** Each tile is drawn with a margin, as wide as what spreads across pixels, and then trimmed. */
  async function seams(scene: Scene, margin: number, tolerance: number) {
    const whole = await rig.draw(scene, { refine: true });
    const faults = [];
    for (const [left, bottom, right, top] of [
      [0, 0, 41, 73],
      [41, 30, 97, 73],
    ]) {
      const tile = [
        Math.max(left - margin, 0),
        Math.max(bottom - margin, 0),
        Math.min(right + margin, 97),
        top,
      ] as const;
      const frame = await rig.draw(scene, { tile: [...tile], refine: true });
      const differs = (x, y) =>
        frame.id(x - tile[0], y - tile[1]) !== whole.id(x, y) ||
        colorGap(frame.color(x - tile[0], y - tile[1]), whole.color(x, y)) > tolerance;
      faults.push(...whole.where((x, y) => x >= left && x < right && y >= bottom && differs(x, y)));
    }
    assertNone(faults, 'pixels differ from the whole');
  }
  const selectedScene = (projection) => {
    const model = { primitives: new Dice(55).everything(6), selected: [[0, 1, 2, 3, 4, 5, 6, 7]] };
    return sceneOf(model, projection, { look: { background: GRADIENT, depthCue: 0.5 } });
  };

  inBothProjections('equal the whole, with its gradient, depth cue and patterns', (projection) =>
    seams(changed(selectedScene(projection), { selection: { style: 'crosshatch' } }), 2, 1),
  );

  inBothProjections('equal the whole, with its halos', (projection) => seams(selectedScene(projection), 5, 1));

  it('equal the whole in soft light', () =>
    seams(changed(selectedScene('perspective'), { look: { lighting: 'soft' } }), 5, 2));
});
