import assert from 'node:assert/strict';
import { RayCaster } from './reference/ray-caster.ts';
import { distanceToEdge } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { assertNone } from './support/frame.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import { cylinder, EYE_DISTANCE, GRAY, rotation, sceneOf, sphere } from './support/scene.ts';

/** A square round a disc wastes 27%, and a half-pixel margin about a tenth more at these sizes. */
const CASES = [
  { name: 'barrel only', solid: cylinder([-8, -6, 0], [8, 6, 0], 2), most: 1.2 },
  { name: 'barrel only, of a cone', solid: cylinder([-8, -6, 0], [8, 6, 0], 3.5, 1), most: 1.25 },
  { name: 'one cap only', solid: cylinder([0, 0, 4], [0.3, 0.2, -9], 6, 4), most: 1.4 },
  { name: 'cap and barrel', solid: cylinder([-5, 5, 7], [6, -6, -7], 2.5), most: 1.3 },
  { name: 'cap and barrel, of a pointed cone', solid: cylinder([-5, 5, 4], [8, -7, -4], 3.5, 0), most: 1.7 },
  { name: 'a sphere', solid: sphere([4, 2, 0], 6), most: 1.4 },
];

onEachGl('Billboards', (rig) => {
  /** The overdraw view shows every pixel of a billboard, whether or not its ray hits. */
  async function measure(primitive, projection, changes = {}) {
    const scene = sceneOf([primitive], projection, { ...changes, look: { debug: 'overdraw' } });
    const [frame, caster] = [await rig.draw(scene), new RayCaster(scene)];
    const solid = frame.where((x, y) => caster.at(x + 0.5, y + 0.5).length);
    const bare = solid.filter(([x, y]) => !frame.color(x, y)[0] && !(distanceToEdge(caster, x + 0.5, y + 0.5)! < 0.01));
    assertNone(bare, 'pixels of the solid lie outside its billboard');
    return { solid: solid.length, billboard: frame.where((x, y) => frame.color(x, y)[0]).length };
  }

  for (const { name, solid: primitive, most } of CASES) {
    inBothProjections(`tightly cover ${name}`, async (projection) => {
      for (const degrees of [0, 100]) {
        const camera = { rotation: rotation([0, 0, 1], degrees) };
        const { solid, billboard } = await measure(primitive, projection, { camera });
        assert.ok(solid > 500 && billboard <= most * solid, `${billboard} pixels cover ${solid}`);
      }
    });
  }

  it('cover nothing when the eye is inside', async () => {
    const holders = [cylinder([0, 1, EYE_DISTANCE + 2], [1, 0, 0], 3), sphere([0, 1, EYE_DISTANCE - 2], 5)];
    for (const holder of holders) assert.deepEqual(await measure(holder, 'perspective'), { solid: 0, billboard: 0 });
  });

  inBothProjections('cover random solids', async (projection) => {
    const dice = new Dice(11);
    for (const solid of dice.solids(4, 3)) {
      await measure(solid, projection, { camera: { halfHeight: 5 }, lens: { fieldOfView: dice.between(20, 110) } });
    }
  });

  inBothProjections('have a colour for each case in the debug view', async (projection) => {
    const material = { ambient: 1, diffuse: 0, specular: 0, shininess: 1 };
    const colors = [];
    for (const { solid } of CASES.slice(0, 5)) {
      const frame = await rig.draw(
        sceneOf([sphere([0, 0, -20], 1, GRAY), solid], projection, { look: { debug: 'cases', material } }),
      );
      colors.push(frame.color(48, 36).join());
    }
    assert.deepEqual(
      colors.map((color) => colors.indexOf(color)),
      [0, 0, 2, 3, 3],
    );
  });
});
