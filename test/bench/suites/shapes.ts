import { calibrate, sample, sideBySide } from '../measure.ts';
import { forPeers, generated } from '../model.ts';
import { isWanted, options, peers, sizeName, sizes } from '../options.ts';
import { compare } from '../report.ts';
import { HALOMOL, PEERS, startViewer, type Viewer } from '../viewers.ts';

const SHAPES = ['protein', 'capsid', 'membrane', 'water', 'gas', 'lattice', 'machine'];
/** The eye enters a fitted model at a zoom of about 4. */
const ZOOMS = { out: 1, close: 2.5, inside: 10 };
const SCREENS = { '720p': [1280, 720], '4K': [3840, 2160] };

const EVERY_CASE = Object.keys(SCREENS).flatMap((screen) =>
  Object.keys(ZOOMS).flatMap((view) => [`${screen} ${view} slow`, `${screen} ${view} jump`]),
);

/** For the first GL and for the second: each shape where it is hardest to cull, and every other choice at least once. */
const SAMPLE = [
  {
    protein: ['4K out slow', '720p close jump', '720p inside slow'],
    capsid: ['720p out slow', '720p inside jump'],
    membrane: ['720p out jump', '720p close slow'],
    water: ['720p out jump', '720p inside slow'],
    gas: ['720p out slow', '720p inside jump', '4K close slow'],
    lattice: ['720p out slow', '720p close jump'],
    machine: ['720p out jump', '720p close slow'],
  },
  { capsid: ['720p out slow'] },
];

/** Times the cases in turn. Every viewer starts each from the same angle, however many frames it was timed on. */
async function timeCases(viewer: Viewer, cases: string[], figures) {
  let now = { screen: '720p', view: 'out', angle: 0 };
  for (const name of cases) {
    const [screen, view, motion] = name.split(' ');
    if (screen !== now.screen) await viewer.resize(...SCREENS[screen]);
    if (view !== now.view || now.angle !== 0) await viewer.zoom(ZOOMS[view] / ZOOMS[now.view], -now.angle);
    now = { screen, view, angle: 0 };
    figures[`covered ${name}`] = await viewer.evaluate('probe.coverage');
    if (!(figures[`covered ${name}`] > 0)) throw new Error('It drew nothing, as after a lost context.');
    const slow = () => ((now.angle += 2), viewer.turn(2));
    const thereAndBack = async () => ((await viewer.turn(90)) + (await viewer.turn(-90))) / 2;
    figures[`frame ${name}`] = await sample(motion === 'slow' ? slow : thereAndBack, { budget: 400, most: 5 });
  }
}

export default async function shapes() {
  const runs = [];
  for (const [index, gl] of (options.gls ?? [undefined, 'swiftshader']).entries())
    for (const atoms of sizes(1e5))
      for (const shape of SHAPES.filter(isWanted)) {
        const cases = options.full ? EVERY_CASE : SAMPLE[index][shape];
        if (!cases) continue;
        const model = await generated(shape, atoms);
        const theirs = await forPeers(model);
        const labels = [`${shape} ${sizeName(atoms)}`, gl ?? 'default'];
        const results = await sideBySide(labels.join(', '), peers(...PEERS), async (name, figures, ours) => {
          await using viewer = await startViewer(name, { gl });
          await viewer.open(name === HALOMOL ? model : theirs);
          if (name === HALOMOL) await viewer.run('view front');
          figures.covered = await calibrate(viewer, ours.covered);
          await timeCases(viewer, cases, figures);
        });
        runs.push(...cases.map((name) => ({ labels: [...labels, ...name.split(' ')], results, name })));
      }
  const head = ['Model', 'GL', 'Screen', 'View', 'Motion'];
  const rows = (measure: string) => runs.map(({ labels, results, name }) => [labels, results, `${measure} ${name}`]);
  compare('Shapes: space-filling frame, ms', head, rows('frame'));
  compare('Shapes: viewport covered, %', head, rows('covered'));
}
