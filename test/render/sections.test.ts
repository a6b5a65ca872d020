import assert from 'node:assert/strict';
import { idOf } from './reference/ray-caster.ts';
import { unit } from './reference/vectors.ts';
import { assertAgrees } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { assertNone } from './support/frame.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import { cylinder, motion, octahedron, rotation, sceneOf, sphere } from './support/scene.ts';

const GEM = octahedron(
  [0, 0, 0],
  [
    [11, 0, 0],
    [0, 9, 0],
    [0, 0, 8],
  ],
);

/** Small meshes that do not touch, in front of the origin, round it and behind it. */
const GEMS = [-7, 0, 7].flatMap((z) =>
  [-1, 1].flatMap((side) =>
    octahedron(
      [6 * side + z / 3, z / 2, z],
      [
        [4, 0, 0],
        [0, 4, 0],
        [0, 0, 3],
      ],
    ),
  ),
);

onEachGl('Sections', (rig) => {
  const cuts = {
    'a plane that faces the eye': { normal: [0, 0, 1], offset: 1 },
    'a tilted plane': { normal: unit([1, 0.5, 1]), offset: -1 },
    'a plane seen edge on': { normal: [1, 0, 0], offset: 0.1 },
    'a plane seen from behind': { normal: unit([0.3, 0, -1]), offset: 0 },
    'a slab': { normal: unit([-0.3, 0.4, 1]), offset: 1, thickness: 2.5 },
    'a slab seen from behind': { normal: unit([0.5, 0.1, -1]), offset: 1, thickness: 2 },
  };
  Object.entries(cuts).forEach(([name, section], seed) => {
    inBothProjections(`cap solids cut by ${name}`, (projection) =>
      assertAgrees(rig, sceneOf(new Dice(20 + seed).solids(10), projection, { section })),
    );
  });

  inBothProjections('stay with the model when the camera turns, far from the origin', (projection) => {
    const dice = new Dice(27);
    const primitives = dice
      .solids(10)
      .map((solid) => ({ ...solid, points: solid.points.map(([x, y, z]) => [x, y, z + 1e4]) }));
    const camera = { target: [0, 0, 1e4], rotation: rotation([1, 1, 0], 40) };
    return assertAgrees(rig, sceneOf(primitives, projection, { camera, section: { normal: [0, 0, 1], offset: 1e4 } }));
  });

  inBothProjections('pick a cut atom as the atom, and not as its bonds or its neighbour', async (projection) => {
    const atoms = [sphere([-3, 0, 0], 4), sphere([3, 0, 0], 4)];
    const bonds = [cylinder([-3, 0, 0], [3, 0, 0], 1), cylinder([3, 0, 0], [12, 0, 0], 1)];
    const section = { normal: [0, 0, 1], offset: 0.2 };
    const frame = await assertAgrees(rig, sceneOf([...atoms, ...bonds], projection, { section }));
    const across = [28, 37, 46, 50, 59, 70, 82].map((x) => frame.id(x, 36));
    assert.deepEqual(
      across,
      [0, 0, 0, 1, 1, 1, 3].map((index) => idOf(index)),
    );
  });

  /** Which triangle a mesh's cap picks as is not defined, but it has the plane's normal. */
  for (const name of ['a tilted plane', 'a plane seen from behind', 'a slab']) {
    inBothProjections(`cap meshes cut by ${name}`, async (projection) => {
      for (const mesh of [GEM, GEMS]) await assertAgrees(rig, sceneOf(mesh, projection, { section: cuts[name] }));
    });
  }

  it('cap a mirrored copy of a mesh', () => {
    const model = { primitives: GEM, copies: [{ transform: motion([0, 0, 0]).with(0, -1) }] };
    return assertAgrees(rig, sceneOf(model, 'perspective', { section: cuts['a tilted plane'] }));
  });

  inBothProjections('leave nothing when all is cut away', async (projection) => {
    const section = { normal: [0, 0, 1], offset: -30 };
    const frame = await rig.draw(sceneOf(new Dice(28).everything(3), projection, { section }));
    assertNone(
      frame.where((x, y) => frame.id(x, y) || frame.color(x, y).some(Boolean)),
      'pixels show something',
    );
  });
});
