import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt, hovering, sample, spot, turning } from '../measure.ts';
import { modelPath } from '../models/index.ts';
import { dragging } from '../mouse.ts';
import { options, sizeName, sizes } from '../options.ts';
import { plot } from '../plot.ts';
import { figure, table } from '../report.ts';
import { startHalomol } from '../viewers.ts';

const COLUMNS = {
  open: 'Open, ms',
  frame: 'Exact frame, ms',
  drag: 'Dragged frame, ms',
  hover: 'Hover, ms',
  click: 'Click, ms',
  memory: 'Peak renderer memory, MB',
  bytes: 'Bytes an atom, over the empty app',
};

export default async function scale() {
  const distinct = sizes(1e4, 1e5, 1e6, 1e7);
  const runs = [];
  let renderer = '';
  for (const [index, atoms] of [...distinct, 10 * Math.max(...distinct)].entries()) {
    const isInstanced = index === distinct.length;
    const label = `${sizeName(atoms)} ${isInstanced ? 'instanced' : 'distinct'}`;
    const path = await modelPath(`${isInstanced ? 'assembly' : 'protein'}-${atoms}`);
    const figures = await attempt(label, async (figures) => {
      await using app = await startHalomol();
      renderer = await app.evaluate('probe.rendererName');
      const empty = await app.call('peakMegabytes', 'Tab');
      figures.open = (await app.open({ path })) + (isInstanced ? await app.time('assembly 1') : 0);
      figures.frame = await turning(app);
      figures.hover = await hovering(app);
      figures.drag = await dragging(app);
      figures.click = await sample((step) => app.time(`click ${spot(step).join(' ')}`));
      figures.memory = await app.call('peakMegabytes', 'Tab');
      figures.bytes = ((figures.memory - empty) * 2 ** 20) / atoms;
    });
    runs.push({ atoms, label, figures });
  }
  const rows = runs.map(({ label, figures }) => [label, ...Object.keys(COLUMNS).map((name) => figure(figures, name))]);
  table('Scale: space-filling protein, 1280×720', ['Atoms', ...Object.values(COLUMNS)], rows);

  const line = (name: string) =>
    runs.flatMap(({ atoms, figures }) => (name in figures ? [[atoms, figures[name]]] : []));
  const times = { open: line('open'), frame: line('frame'), dragged: line('drag'), hover: line('hover') };
  const panels = [
    { title: 'Milliseconds against atoms', lines: times },
    { title: 'Megabytes against atoms', lines: { 'peak renderer memory': line('memory') } },
  ];
  const path = options.plot ?? join(tmpdir(), 'halomol-scale.svg');
  writeFileSync(path, plot(panels, `The last point is an instanced assembly. Measured on ${renderer}.`));
  console.error(`The plot is in ${path}.`);
}
