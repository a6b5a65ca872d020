import assert from 'node:assert/strict';
import { idOf } from './reference/ray-caster.ts';
import { plus, type Vec } from './reference/vectors.ts';
import { assertAgrees } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { assertNone } from './support/frame.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import {
  cylinder,
  EYE_DISTANCE,
  GRAY,
  motion,
  octahedron,
  painted,
  placed,
  rotation,
  sceneOf,
  sphere,
} from './support/scene.ts';

const BACKDROP = sphere([0, 0, -14], 7, GRAY);
const NEAR_PLANE = 0.95 * EYE_DISTANCE;

onEachGl('Spheres, cylinders, cones and triangles', (rig) => {
  const agrees = (primitives, projection, changes = {}) => assertAgrees(rig, sceneOf(primitives, projection, changes));

  for (const seed of [1, 2, 3]) {
    inBothProjections(`agree with the ray caster in random scene ${seed}`, (projection) => {
      const dice = new Dice(seed);
      const camera = { rotation: dice.rotation(), target: dice.point(2), halfHeight: dice.between(7, 12) };
      return agrees(dice.everything(10), projection, { camera, lens: { fieldOfView: dice.between(15, 45) } });
    });
  }

  inBothProjections('agree when each is a few pixels wide, or fills the view', async (projection) => {
    const dice = new Dice(4);
    await agrees(dice.solids(150, 40), projection, { camera: { halfHeight: 50, rotation: dice.rotation() } });
    const large = [sphere([-6, 2, -3], 9), cylinder([2, -14, 0], [9, 12, -4], 5, 2)];
    await agrees(large, projection, {
      viewport: { width: 401, height: 45 },
      camera: { halfHeight: 1.2 },
      lens: { fieldOfView: 5 },
    });
  });

  inBothProjections('show nothing, and hide nothing, with no radius', async (projection) => {
    const empty = [sphere([0, 0, 0], 0), cylinder([-5, 0, 1], [5, 0, 1], 0), cylinder([0, 0, 2], [0, 0, 6], 0)];
    const frame = await agrees([BACKDROP, ...empty], projection);
    assert.deepEqual(new Set(frame.ids), new Set(['', idOf(0)]));
  });

  inBothProjections("NanoEngineer's fault: a cylinder of no length divides by zero", async (projection) => {
    const empty = [cylinder([0, 0, 0], [0, 0, 0], 3), cylinder([4, 1, 0], [4, 1, 0], 2, 0)];
    const coins = [cylinder([-8, 0, 0], [-8, 0.001, 0.002], 3), cylinder([8, 4, 0], [8.002, 4, 0.002], 3, 1)];
    const frame = await agrees([BACKDROP, ...empty, ...coins], projection);
    assert.deepEqual(new Set(frame.ids), new Set(['', idOf(0), idOf(3), idOf(4)]));
  });

  inBothProjections("NanoEngineer's fault: a ray down the axis has no direction across it", async (projection) => {
    for (const tilt of [0, 1e-5, 1e-3, 0.1]) {
      const along = [
        cylinder([0, 0, 6], [0, 0, -6], 3),
        cylinder([-8, 0, -5], [-8, 0, 5], 2),
        cylinder([8, 0, 5], [8, 0, -5], 1, 3),
      ];
      await agrees([BACKDROP, ...along], projection, { camera: { rotation: rotation([1, 2, 0], tilt) } });
    }
  });

  inBothProjections("NanoEngineer's fault: a cone's apex is cut out", async (projection) => {
    const ends: Vec[] = [
      [0, 0, 4],
      [0, 0, -4],
    ];
    for (const [tip, base] of [ends, ends.toReversed()]) {
      for (const cone of [cylinder(tip, base, 0, 6), cylinder(base, tip, 6, 0)]) {
        const frame = await agrees([BACKDROP, painted(cone, GRAY)], projection);
        assert.equal(frame.id(48, 36), idOf(1));
        assert.ok(Math.abs(frame.depth(48, 36) - (EYE_DISTANCE - 4)) < 1e-2, 'the depth on the axis');
        assert.ok(frame.color(48, 36)[0] >= Math.floor(0.25 * GRAY[0]), 'the axis has at least ambient light');
      }
    }
  });

  inBothProjections("NanoEngineer's fault: a tilted cone is drawn too narrow", async (projection) => {
    // At the second and last of these angles, rays run along the cone's side and the quadratic turns linear.
    const side = (Math.atan(0.5) * 180) / Math.PI;
    for (const degrees of [15, side, 45, 90, 180 - side]) {
      const camera = { rotation: rotation([0, 1, 0], degrees) };
      await agrees([BACKDROP, cylinder([0, 0, 6], [0, 0, -6], 0, 6)], projection, { camera });
    }
  });

  it("NanoEngineer's fault: long cylinders bend in perspective", async () => {
    const rods = [cylinder([-3, -2, 7], [60, 30, -300], 0.8), cylinder([-200, 4, -30], [200, -3, 0], 1, 2)];
    await agrees([BACKDROP, ...rods], 'perspective', { lens: { fieldOfView: 80 } });
  });

  it("are exact at wide angles and at the screen's edge", async () => {
    for (const fieldOfView of [90, 120, 150]) {
      const dice = new Dice(fieldOfView);
      const eye = 10 / Math.tan((fieldOfView * Math.PI) / 360);
      const rim = [sphere([13.3, 0, 0], 0.5 * eye), sphere([-14, 10.5, 0], 0.4 * eye), sphere([0, -11, 0], 0.3 * eye)];
      await agrees([...rim, ...placed(dice.solids(8, 12), [0, 0, -8])], 'perspective', { lens: { fieldOfView } });
    }
  });

  inBothProjections('show when their centres are off the screen', (projection) => {
    const places: Vec[] = [
      [14, 0, 0],
      [-14, 3, 0],
      [2, 10.8, 0],
      [13.6, -10.4, 0],
    ];
    const rods = places.map((place) => cylinder(plus(place, [0, -3, 0]), plus(place, [0.5, -4, 1]), 1.4));
    return agrees([...places.map((place) => sphere(place, 2)), ...rods], projection);
  });

  it("NanoEngineer's fault: the near plane leaves its cut open", async () => {
    const crossing = [
      sphere([0.45, 0.1, NEAR_PLANE], 0.3),
      sphere([-0.4, 0.3, NEAR_PLANE + 0.15], 0.25),
      cylinder([-0.3, -0.3, EYE_DISTANCE + 5], [-0.3, -0.3, 0], 0.15),
      cylinder([0.2, -0.35, NEAR_PLANE - 1], [0.3, -0.3, NEAR_PLANE + 1], 0.25, 0),
    ];
    const frame = await agrees([BACKDROP, ...crossing], 'perspective');
    const caps = frame.where((x, y) => Math.abs(frame.depth(x, y) - 0.05 * EYE_DISTANCE) < 0.01);
    assert.deepEqual(
      new Set(caps.map((pixel) => frame.id(...pixel))),
      new Set([1, 2, 3, 4].map((index) => idOf(index))),
    );
  });

  it('clip a mesh that runs past the eye', () => {
    const axes: Vec[] = [
      [3, 0, 0],
      [0, 2, 0],
      [0, 0, 40],
    ];
    return agrees([BACKDROP, ...octahedron([2, -1.6, 25], axes)], 'perspective');
  });

  for (const seed of [5, 6]) {
    inBothProjections(`agree from within random scene ${seed}`, (projection) => {
      const dice = new Dice(seed);
      const camera = { rotation: dice.rotation(), halfHeight: 4 };
      return agrees(dice.solids(25, 7), projection, { camera, lens: { fieldOfView: 100 } });
    });
  }

  it("NanoEngineer's fault: the eye is never found inside a plain cylinder", async () => {
    const eye: Vec = [0, 0, EYE_DISTANCE];
    const holders = [
      sphere(plus(eye, [1, 1, -2]), 6),
      cylinder(plus(eye, [1, 0, 3]), plus(eye, [0, 1, -20]), 3),
      cylinder(plus(eye, [-9, 0, -1]), plus(eye, [9, 0, -1]), 5),
      cylinder(plus(eye, [0, 0, 2]), plus(eye, [0, 0, -12]), 0, 6),
    ];
    const frame = await agrees([BACKDROP, ...holders], 'perspective');
    assert.deepEqual(new Set(frame.ids), new Set(['', idOf(0)]));
  });

  inBothProjections('are as exact 10,000 ångströms from the origin', (projection) => {
    const dice = new Dice(8);
    const target: Vec = [10_000, -10_000, 10_000];
    return agrees(placed(dice.everything(10), target), projection, { camera: { target, rotation: dice.rotation() } });
  });

  inBothProjections('are as exact when a copy takes them that far', (projection) => {
    const dice = new Dice(9);
    const target: Vec = [-10_000, 10_000, 10_000];
    const model = { primitives: dice.everything(10), copies: [{ transform: motion(target, dice.rotation()) }] };
    return agrees(model, projection, { camera: { target } });
  });

  inBothProjections('agree close up in a model 2,000 ångströms across', (projection) => {
    const dice = new Dice(10);
    const primitives = [sphere([-1000, 300, -400], 2), sphere([1000, -300, 400], 2), ...dice.everything(10)];
    return agrees(primitives, projection, { camera: { rotation: dice.rotation() } });
  });

  inBothProjections('take one colour along a cylinder whose end lends it', (projection) => {
    const rods = [0, 1].map((lender) => ({ ...cylinder([-8, 6 * lender - 3, 0], [8, 6 * lender - 3, 2], 2), lender }));
    return agrees([BACKDROP, ...rods], projection);
  });

  inBothProjections('give every pixel of a depth tie to the same one', async (projection) => {
    const winners = new Set();
    for (const degrees of [0, 1, 130]) {
      const twins = [sphere([-6, 0, 0], 4), cylinder([3, -5, 0], [7, 5, 0], 2, 1)].flatMap((solid) => [solid, solid]);
      const frame = await agrees(twins, projection, { camera: { rotation: rotation([1, 0, 0], degrees) } });
      for (const id of frame.ids) if (id) winners.add(id);
    }
    assert.equal(winners.size, 2);
  });

  it('keep the width of a hairline that runs past the eye', () => {
    const edges = [cylinder([-1, -0.5, 90], [-1, -0.5, -20], -1), cylinder([0.3, 0.3, 20], [2, 0.3, 70], -1)];
    return assertAgrees(rig, sceneOf(edges, 'perspective'), { normals: false });
  });

  inBothProjections('keep hairlines unlit, unbroken and of one width in pixels', async (projection) => {
    for (const [scale, pixelRatio] of [
      [0.2, 1],
      [1, 2],
      [100, 1.5],
    ]) {
      const ends = placed(
        [cylinder([-9, 0, 0], [9, 0, 0], 0), cylinder([-8, 3, 12], [9, 8, -15], 0), sphere([0, -6, 5], 0)],
        [0, 0, 0],
        scale,
      );
      const lines = ends.map((line) => ({
        ...line,
        radii: line.radii.map(() => (line.radii.length === 1 ? -3 : -1.2)),
      }));
      const scene = sceneOf(lines, projection, { camera: { halfHeight: 10 * scale }, viewport: { pixelRatio } });
      const frame = await assertAgrees(rig, scene, { normals: false });
      const widthAt = (column) => frame.where((x, y) => x === column && frame.id(x, y) === idOf(0)).length;
      const width = 2 * Math.floor(1.2 * pixelRatio) + 1;
      assertNone(
        [20, 35, 48, 60, 76].filter((column) => widthAt(column) !== width),
        `columns are not ${width} wide`,
      );
    }
  });
});
