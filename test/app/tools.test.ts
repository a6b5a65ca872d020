import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { type App, eventually, launchApp } from '../support/app.ts';
import { pdbText } from '../support/molecules.ts';
import { temporaryFile, temporaryFolder } from '../support/paths.ts';

// Four atoms at the corners of a square, each in a chain of its own, and a fifth hidden behind the first.
const POSITIONS = [
  [-4, 4, 0],
  [4, 4, 0],
  [4, -4, 0],
  [-4, -4, 0],
  [-4, 4, -6],
];
const ATOMS = POSITIONS.map((position, index) => ({ name: `C${index + 1}`, position, chain: 'ABCDE'[index] }));

describe('the pointer tools', function () {
  this.timeout(60_000);
  let app: App;
  let box;
  /** Pixels for each ångström, found from the picture. */
  let scale;

  const at = (x, y) => [box.x + box.width / 2 + scale * x, box.y + box.height / 2 - scale * y];
  const hover = ([x, y]) => app.run(`hover ${x - box.x} ${y - box.y}`);

  async function selected() {
    const numbers = [];
    for (const index of POSITIONS.keys())
      if (await app.run(`count sele and index ${index + 1}`)) numbers.push(index + 1);
    return numbers;
  }

  async function holding(key, act) {
    if (key) await app.page.keyboard.down(key);
    await act();
    if (key) await app.page.keyboard.up(key);
  }

  const click = (index, key?) => holding(key, () => app.page.mouse.click(...at(...POSITIONS[index - 1])));

  const drag = (points, { key = undefined, button = 'left', beforeRelease = async () => {} } = {}) =>
    holding(key, async () => {
      await app.page.mouse.move(...at(...points[0]));
      await app.page.mouse.down({ button });
      for (const point of points.slice(1)) await app.page.mouse.move(...at(...point), { steps: 3 });
      await beforeRelease();
      await app.page.mouse.up({ button });
    });

  const pixelAt = async (x, y) => (await app.screenshot()).pixel(at(x, y)[0] - box.x, at(x, y)[1] - box.y);
  const overlay = () => app.page.locator('#annotations');

  async function table(name) {
    const path = join(temporaryFolder(), 'table.csv');
    await app.run(`export-csv ${name} ${path}`);
    return Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;
  }

  const open = (name, atoms) =>
    app.run(
      `close; open ${temporaryFile(name, pdbText(atoms))}; view front; zoom 0.6; tool point; reach visible; set level atom`,
    );

  before(async () => {
    app = await launchApp();
    await app.run('set lighting plain; set projection orthographic; set style spacefill; set background black');
    await open('square.pdb', ATOMS);
    box = await app.viewport.boundingBox();
    // The top left atom lies 4 Å to the left of the centre.
    const { pixel } = await app.screenshot();
    const lit = [];
    for (let y = Math.round(0.2 * box.height); y < box.height / 2; y++)
      for (let x = 0; x < 0.3 * box.height; x++) if (pixel(box.width / 2 - 1 - x, y)[0] > 8) lit.push(x + 0.5);
    scale = lit.reduce((sum, x) => sum + x) / lit.length / 4;
  });
  beforeEach(async () => {
    await app.page.mouse.move(...at(0, 0));
    await open('square.pdb', ATOMS);
  });
  after(() => app.close());

  const TOP = [
    [-7, 7],
    [7, 1],
  ];
  const LEFT = [
    [-7, 7],
    [-1, 7],
    [-1, -7],
    [-7, -7],
  ];

  it('selects with a rectangle, adds with Shift and removes with Ctrl', async () => {
    await app.run('tool rectangle');
    await drag(TOP);
    assert.deepEqual(await selected(), [1, 2]);
    await drag(
      [
        [7, -7],
        [1, -1],
      ],
      { key: 'Shift' },
    );
    assert.deepEqual(await selected(), [1, 2, 3]);
    await drag(
      [
        [-7, 7],
        [-1, 1],
      ],
      { key: 'ControlOrMeta' },
    );
    assert.deepEqual(await selected(), [2, 3]);
    await click(4);
    assert.deepEqual(await selected(), [4]);
  });

  it('previews a lasso, which Escape cancels and which can reach through', async () => {
    await app.run('tool lasso');
    const plain = await pixelAt(-4, -4);
    const beforeRelease = async () => {
      await eventually(async () => (await pixelAt(-4, -4))[0] > plain[0] + 40);
      assert.ok(await overlay().isVisible());
      await app.page.keyboard.press('Escape');
    };
    await drag(LEFT, { beforeRelease });
    assert.deepEqual(await selected(), []);
    assert.ok(await overlay().isHidden());
    await drag(LEFT);
    assert.deepEqual(await selected(), [1, 4]);
    await app.run('reach through');
    await drag(LEFT);
    assert.deepEqual(await selected(), [1, 4, 5]);
  });

  it('takes whole groups at the pick level, in either half of a stereo pair', async () => {
    await open(
      'pairs.pdb',
      ATOMS.map((atom, index) => ({ ...atom, chain: 'AABBC'[index] })),
    );
    const [middle, bottom] = [box.width / 2, box.height / 2];
    await app.run('set level chain; set stereo cross-eyed');
    try {
      assert.equal(await app.run(`rectangle ${1.5 * middle} 0 ${2 * middle} ${bottom}`), 2);
      assert.deepEqual(await selected(), [1, 2]);
      assert.equal(
        await app.run(`lasso 0 ${bottom} ${middle / 2} ${bottom} ${middle / 2} ${2 * bottom} 0 ${2 * bottom} add`),
        4,
      );
    } finally {
      await app.run('set stereo off');
    }
  });

  it('moves the part under the pointer, or else the selected ones, one step a drag', async () => {
    await app.run('tool move');
    await drag([
      [4, 4],
      [2, 2],
      [0, 0],
    ]);
    const { position } = await eventually(async () => {
      const found = await hover(at(0, 0));
      return found && Math.hypot(...found.position) < 0.1 && found;
    });
    assert.equal(position[2], 0);
    assert.equal((await hover(at(0, 0))).index, 2);
    await app.run('undo');
    assert.deepEqual((await hover(at(4, 4))).position, [4, 4, 0]);
    await app.run('select index 3+4');
    await drag([
      [0, 0],
      [0, 3],
    ]);
    await eventually(async () => (await app.run('count y > -1.1')) === 5);
    await app.run('reset-parts; turn-parts z 90; move-parts 1 0 0');
    assert.deepEqual((await hover(at(1, 0))).position.map(Math.round), [1, 0, 0]);
  });

  it('turns the view with the right button while a tool has the left', async () => {
    await app.run('tool lasso');
    await drag(
      [
        [0, 0],
        [box.height / 2 / scale, 0],
      ],
      { button: 'right' },
    );
    // After a quarter turn, the atom that lay behind is on the left.
    assert.equal((await hover(at(-3, 4))).index, 5);
    assert.deepEqual(await selected(), []);
  });

  it('drags a section with its outline, as one step', async () => {
    await app.run('tool section');
    await drag(
      [
        [0, 0],
        [0, 1],
        [0, 0.5],
      ],
      { beforeRelease: () => overlay().waitFor() },
    );
    assert.ok(await overlay().isHidden());
    await eventually(async () => (await hover(at(-4, 4)))?.index === 5);
    await app.run('undo');
    assert.equal((await hover(at(-4, 4))).index, 1);
  });

  it('takes a molecule with a double click, which undoes as one', async () => {
    await open('bonded.pdb', [...ATOMS.slice(0, 4), { name: 'C5', position: [-4, 4, -1.5], chain: 'A' }]);
    await click(3);
    await app.page.mouse.dblclick(...at(-4, 4));
    assert.deepEqual(await selected(), [1, 5]);
    await app.run('undo');
    assert.deepEqual(await selected(), [3]);
  });

  it('keeps what is under the pointer there through a fast scroll and a pan, in perspective', async () => {
    await app.run('set projection perspective');
    try {
      const place = at(4, 4);
      await app.page.mouse.move(...place);
      await hover(place);
      // All in one task, so that no frame comes between them.
      await app.viewport.evaluate((canvas, [clientX, clientY]) => {
        for (let notch = 0; notch < 12; notch++)
          canvas.dispatchEvent(new WheelEvent('wheel', { clientX, clientY, deltaY: 120 }));
      }, place);
      assert.equal(await hover(at(5, 5)), null);
      assert.equal((await hover(place)).index, 2);
      await drag(
        [
          [4, 4],
          [-3, 0],
        ],
        { button: 'middle' },
      );
      assert.equal((await hover(at(-3, 0))).index, 2);
    } finally {
      await app.run('set projection orthographic');
    }
  });

  it('shows a value at once, in the order of the clicks, and exports those that are kept', async () => {
    await click(1);
    assert.ok(await overlay().isHidden());
    await click(3, 'Shift');
    await overlay().waitFor();
    await app.run('measure');
    await click(2, 'Shift');
    assert.equal(Math.round(await app.run('measure')), 45);
    await app.run('select none');
    assert.ok(await overlay().isVisible());
    const rows = (await table('measurements')).map((row) => [row.kind, row.value, row.unit, row['atom 2']]);
    assert.deepEqual(rows, [
      ['distance', '11.314', 'Å', 'C UNL 1 C3'],
      ['angle', '45', '°', 'C UNL 1 C3'],
    ]);
    await app.run('unmeasure 1; unmeasure');
    assert.ok(await overlay().isHidden());
    await assert.rejects(app.run('measure all'), /two atoms for a distance/);
  });

  it('draws labels over the picture until their atoms are hidden, and axes unless the lighting is plain', async () => {
    const bare = (await app.screenshot()).data;
    const inked = () =>
      overlay().evaluate((canvas) =>
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      );
    await app.run('label index 2');
    assert.ok(!(await app.screenshot()).data.equals(bare));
    await app.run('hide index 2');
    assert.ok(!(await inked()));
    assert.ok(await app.page.locator('#axes').isHidden());
    await app.run('set lighting soft');
    assert.ok(await app.page.locator('#axes').isVisible());
    await app.run('set lighting plain');
  });

  it('exports a selection in which names stay text', async () => {
    const names = ['=A1', '001', '1E5', 'HEM'];
    await open(
      '1mar.pdb',
      names.map((residue, index) => ({ ...ATOMS[index], residue })),
    );
    await app.run('select all');
    const rows = await table('selection');
    assert.deepEqual(
      rows.map(({ residue }) => residue),
      ["'=A1", "'001", "'1E5", 'HEM'],
    );
    assert.deepEqual([rows[0].model, rows[0].x, rows[0].atom], ["'1mar", '-4', 'C1']);
  });
});
