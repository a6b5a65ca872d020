import assert from 'node:assert/strict';
import { blinnPhong } from './reference/light.ts';
import { idOf, RayCaster } from './reference/ray-caster.ts';
import { times } from './reference/vectors.ts';
import { compare, isSmoothAt, noteError } from './support/agreement.ts';
import { Dice } from './support/dice.ts';
import { assertNone, colorGap, type Image } from './support/frame.ts';
import { inBothProjections, onEachGl } from './support/rig.ts';
import { changed, cylinder, GRAY, motion, octahedron, placed, sceneOf, sphere } from './support/scene.ts';

const COLOR = [0.2, 1, 0.6] as const;

const gem = octahedron(
  [8, -4, 0],
  [
    [5, 0, 1],
    [0, 5, 0],
    [-1, 0, 4],
  ],
);
const SOLIDS = [
  sphere([-7, 4, 0], 4),
  cylinder([-9, -7, 2], [2, 0, -2], 2.5, 1.5),
  sphere([-4, 2, 5], 1.5, GRAY),
  ...gem,
];
const CHOSEN = [...SOLIDS.keys()].filter((index) => index !== 2);

/** Which of each square of CSS pixels a pattern covers. */
const PATTERNS = {
  'screen-door': { period: 2, covers: (x, y) => x === 0 && y === 0 },
  crosshatch: { period: 4, covers: (x, y) => x === 0 || y === 0 },
};

onEachGl('Emphasis', (rig) => {
  /** The three ways to emphasise: as the selection, as hovered marks, and as one hovered primitive. */
  async function eachWay(style, projection, check: (image: Image, plain, isChosen, scene) => void, changes = {}) {
    const emphasis = { style, color: COLOR };
    const scene = sceneOf(SOLIDS, projection, { selection: emphasis, hover: emphasis, ...changes });
    const plain = await rig.draw(scene);
    const among = (indices) => (x, y) => indices.some((index) => plain.id(x, y) === idOf(index));
    const selected = await rig.draw(changed(scene, { models: [{ primitives: SOLIDS, selected: ['all'] }] }));
    check(selected.canvas, plain, among([...SOLIDS.keys()]), scene);
    check((await rig.draw(scene, { hover: { marks: [CHOSEN] } })).canvas, plain, among(CHOSEN), scene);
    for (const index of [0, 1, 3])
      check((await rig.draw(scene, { hover: { index } })).canvas, plain, among([index]), scene);
  }

  it('changes nothing in the normal style', () =>
    eachWay('normal', 'perspective', (image, plain) => assertNone(image.differencesFrom(plain), 'pixels changed')));

  inBothProjections("NanoEngineer's fault: the override colour, diffuse but not glossy, is never used", (projection) =>
    eachWay('color', projection, (image, plain, isChosen, scene) => {
      const caster = new RayCaster(scene);
      const wrong = image.where((x, y) => {
        if (!isChosen(x, y)) return colorGap(image.color(x, y), plain.color(x, y));
        const [sight] = caster.at(x + 0.5, y + 0.5);
        const gap = sight ? colorGap(image.color(x, y), times(blinnPhong(caster, sight, COLOR, false), 255)) : 255;
        return gap > 1.5 && isSmoothAt(caster, x + 0.5, y + 0.5);
      });
      assertNone(wrong, 'pixels are wrong');
    }),
  );

  for (const [style, { period, covers }] of Object.entries(PATTERNS)) {
    it(`NanoEngineer's fault: impostors have no ${style} pattern, fixed to the screen`, async () => {
      for (const [projection, pixelRatio, target] of [
        ['perspective', 1, [0, 0, 0]],
        ['orthographic', 2, [0.4, 0.9, 0]],
      ] as const) {
        const cell = (place) => Math.floor(place / pixelRatio) % period;
        const check = (image, plain, isChosen) => {
          const expected = (x, y) =>
            isChosen(x, y) && covers(cell(x), cell(y)) ? times(COLOR, 255) : plain.color(x, y);
          assertNone(
            image.where((x, y) => colorGap(image.color(x, y), expected(x, y)) > 0.5),
            'pixels are wrong',
          );
        };
        await eachWay(style, projection, check, { viewport: { pixelRatio }, camera: { target } });
      }
    });
  }

  it('follows moved parts, and lights one copy alone', async () => {
    const model = {
      primitives: [sphere([0, 0, 0], 2), { ...cylinder([0, 0, 0], [0, 1, 0], 1), parts: [0, 1] }],
      moves: [motion([0, -6, 0]), motion([3, 7, 2])],
      copies: [-7, 6].map((x) => ({ transform: motion([x, 0, 0]) })),
    };
    for (const index of [0, 1]) {
      const frame = await rig.draw(sceneOf(model, 'perspective'), { hover: { index, copy: 1 } });
      const mask = frame.where((x, y) => frame.id(x, y) === idOf(index, 1));
      assert.ok(mask.length > 50);
      assert.deepEqual(frame.canvas.differencesFrom(frame), mask);
    }
  });
});

onEachGl('DEPTH_TWEAK', (rig) => {
  /** Two far atoms give the model its size. A tile from the middle of a large image keeps atoms several pixels wide. */
  function viewOf(size: number, primitives, projection, changes = {}) {
    const height = Math.max(73, 4 * size + 1);
    const far = [-1, 1].map((side) => sphere([0.1 * side * size, 0.3 * side * size, 0.4 * side * size], 0.1));
    const viewport = { width: height + 24, height };
    const scene = sceneOf([...primitives, ...far], projection, {
      viewport,
      camera: { halfHeight: size / 2 },
      ...changes,
    });
    const corner = (height - 73) / 2;
    return { scene, corner, tile: [corner, corner, corner + 97, corner + 73] as [number, number, number, number] };
  }

  for (const size of [10, 150, 2000]) {
    inBothProjections(
      `lights just what the ids show of a primitive, in a ${size} ångström view`,
      async (projection) => {
        const dice = new Dice(70);
        const primitives = placed([...dice.solids(3, 4), ...dice.mesh(3)], [0, 0, 0], size === 10 ? 0.7 : 1.2);
        const { scene, tile, corner } = viewOf(size, primitives, projection);
        const caster = new RayCaster(scene);
        const plain = await rig.draw(scene, { tile });
        compare(rig, plain, caster, [corner, corner]);
        const areaOf = (index) => plain.ids.filter((id) => id === idOf(index)).length;
        const largest = (indices) => indices.toSorted((a, b) => areaOf(b) - areaOf(a))[0];
        for (const index of [
          [0, 4, 8],
          [1, 5, 9],
          [2, 3, 6, 7, 10, 11],
          [12, 13, 14, 15, 16, 17, 18, 19],
        ].map(largest)) {
          assert.ok(areaOf(index) > 10, `primitive ${index} is hidden`);
          const { canvas } = await rig.draw(scene, { tile, hover: { index } });
          const isLit = (x, y) => colorGap(canvas.color(x, y), plain.color(x, y)) > 0;
          assertNone(
            plain.where((x, y) => plain.id(x, y) === idOf(index) && !isLit(x, y)),
            'pixels of the highlight are missing',
          );
          for (const [x, y] of plain.where((x, y) => plain.id(x, y) !== idOf(index) && isLit(x, y))) {
            const sights = caster.at(corner + x + 0.5, corner + y + 0.5);
            const hidden = sights.find(({ solid }) => solid.id === idOf(index))!.depth - sights[0].depth;
            noteError(rig, 'ångströms of neighbour that a highlight shows through', hidden);
            assert.ok(hidden < 5e-6 * size, `${x},${y} shows through ${hidden} Å`);
          }
        }
      },
    );

    inBothProjections(
      `NanoEngineer's fault: highlights show through neighbours in a ${size} ångström view`,
      async (projection) => {
        const { scene, tile } = viewOf(size, [sphere([0, 0, 0], 3), sphere([0, 0, 0], 3.02, GRAY)], projection);
        const hidden = await rig.draw(scene, { tile, hover: { index: 0 } });
        assertNone(hidden.canvas.differencesFrom(hidden), 'pixels show through 0.02 Å');
        const outer = await rig.draw(scene, { tile, hover: { index: 1 } });
        assert.deepEqual(
          outer.canvas.differencesFrom(outer),
          outer.where((x, y) => outer.id(x, y) === idOf(1)),
        );
      },
    );
  }

  inBothProjections('lights just what the ids show of a cut atom', async (projection) => {
    const atoms = [sphere([-2, 0, 0], 4), sphere([2.1, 1, -1], 4), cylinder([-2, 0, 0], [-12, 0, 0], 1)];
    const scene = sceneOf(atoms, projection, { section: { normal: [0, 0, 1], offset: 0.2 } });
    for (const index of atoms.keys()) {
      const frame = await rig.draw(scene, { hover: { index } });
      const isOwn = (x, y) => frame.id(x, y) === idOf(index);
      const isBeside = (x, y) => [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isOwn(x + dx, y + dy)));
      const isLit = (x, y) => colorGap(frame.canvas.color(x, y), frame.color(x, y)) > 0;
      assertNone(
        frame.where((x, y) => (isLit(x, y) ? !isBeside(x, y) : isOwn(x, y))),
        `pixels of primitive ${index} are wrong`,
      );
    }
  });
});
