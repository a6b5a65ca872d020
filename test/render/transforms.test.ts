import assert from 'node:assert/strict';
import { idOf } from './reference/ray-caster.ts';
import { plus, type Vec } from './reference/vectors.ts';
import { assertAgrees } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import { changed, cylinder, inPart, motion, placed, sceneOf, sphere } from './support/scene.ts';

/** Four parts, of which one stays still, and bonds that join them. */
function machine(dice: Dice) {
  const parts = [dice.solids(1, 3), dice.solids(1, 3), dice.mesh(3), dice.solids(1, 3)];
  const bonds = [0, 1, 2, 3].map((part) => ({
    ...cylinder(dice.point(3), dice.point(3), 0.5),
    parts: [part, (part + 1) % 4],
  }));
  return {
    primitives: [...parts.flatMap((solids, part) => solids.map((solid) => inPart(solid, part))), ...bonds],
    moves: parts.map((_, part) => (part === 1 ? null : motion(dice.point(7), dice.rotation()))),
  };
}

onEachGl('Parts and copies', (rig) => {
  inBothProjections('move parts, and stretch the bonds between them', (projection) =>
    assertAgrees(rig, sceneOf(machine(new Dice(30)), projection)),
  );

  inBothProjections('keep a bond in view whose parts have both left it', (projection) => {
    const ends = [0, 1].map((part) => inPart(sphere([part, 0, 0], 1), part));
    const bond = { ...cylinder([0, 0, 0], [1, 0, 0], 1), parts: [0, 1] };
    const moves = [motion([-60, -20, 0]), motion([60, 20, 0])];
    return assertAgrees(rig, sceneOf({ primitives: [...ends, bond], moves }, projection));
  });

  inBothProjections("NanoEngineer's fault: only 270 of 2,000 parts can move", async (projection) => {
    const dice = new Dice(31);
    const cells = Array.from({ length: 2000 }, (_, part): Vec => [(part % 50) - 24.5, Math.floor(part / 50) - 19.5, 0]);
    const primitives = cells.map((_, part) => inPart(sphere(dice.point(0.1), 0.45, dice.color()), part));
    const moves = cells.map((cell) => motion(plus(cell, [0, 0, dice.between(-1, 1)]), dice.rotation()));
    const scene = sceneOf({ primitives, moves }, projection, {
      viewport: { width: 131, height: 107 },
      camera: { halfHeight: 21 },
    });
    const frame = await assertAgrees(rig, scene, { normals: false });
    assert.equal(new Set(frame.ids).size, 2001);

    const oneMoved = changed(scene, { models: [{ primitives, moves: moves.with(1987, motion([0, 0, 5])) }] });
    const after = await rig.draw(oneMoved);
    assert.equal(after.id(65, 53), idOf(1987));
    assert.ok(
      after.calls.floatsUploaded >= 12 && after.calls.floatsUploaded <= 16,
      `${after.calls.floatsUploaded} numbers went up`,
    );
  });

  inBothProjections('draw copies, mirrored ones and those of some parts, of moved parts', (projection) => {
    const dice = new Dice(32);
    const mirror = motion([8, -8, 0]).with(0, -1);
    const copies = [
      { transform: motion([-12, 6, 0], dice.rotation()) },
      { transform: mirror },
      { transform: motion([10, 10, -5], dice.rotation()), parts: [0, 1] },
      { transform: motion([-8, -10, 3], dice.rotation()), parts: [2] },
    ];
    return assertAgrees(rig, sceneOf({ ...machine(dice), copies }, projection, { camera: { halfHeight: 18 } }));
  });

  inBothProjections(
    "NanoEngineer's fault: meshes do not hide impostors, and picks name nothing",
    async (projection) => {
      const dice = new Dice(33);
      const copies = [{}, { transform: motion([3, 0, -2], dice.rotation()) }];
      const models = [
        { primitives: [...dice.mesh(5), ...dice.mesh(5)], copies },
        { primitives: placed(dice.solids(6), [0, 0, -3]) },
        { primitives: dice.solids(2), copies },
      ];
      const frame = await assertAgrees(rig, sceneOf([], projection, { models }));
      assert.deepEqual(
        new Set(frame.ids.map((id) => id.slice(0, 3))),
        new Set(['', '0/0', '0/1', '1/0', '2/0', '2/1']),
      );
    },
  );
});
