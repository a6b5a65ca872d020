import assert from 'node:assert/strict';
import { unit } from './reference/vectors.ts';
import { assertAgrees } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import { sceneOf } from './support/scene.ts';

onEachGl('Spheres on the ends of cylinders', (rig) => {
  const small = (dice: Dice) => ({ camera: { halfHeight: 45, rotation: dice.rotation() } });

  inBothProjections('agree with the ray caster when small, and need no billboards of their own', async (projection) => {
    const dice = new Dice(70);
    const [primitives, view] = [dice.sticks(160, 40), small(dice)];
    const joined = await assertAgrees(rig, sceneOf(primitives, projection, view));
    const loose = primitives.map((primitive) => ({ ...primitive, on: undefined }));
    const apart = await assertAgrees(rig, sceneOf(loose, projection, view));
    assert.ok(joined.calls.vertices <= apart.calls.vertices - 96, `${joined.calls.vertices}, ${apart.calls.vertices}`);
  });

  inBothProjections('agree when large', async (projection) => {
    await assertAgrees(rig, sceneOf(new Dice(71).sticks(12), projection));
  });

  inBothProjections('agree when cut', async (projection) => {
    const dice = new Dice(72);
    const section = { normal: unit([0.3, 0.1, 1]), offset: 4 };
    await assertAgrees(rig, sceneOf(dice.sticks(120, 40), projection, { ...small(dice), section }));
  });
});
