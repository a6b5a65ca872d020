import { calibrate, hovering, median, sample, sideBySide, turning } from '../measure.ts';
import { generated } from '../model.ts';
import { peers, sizeName, sizes } from '../options.ts';
import { compare } from '../report.ts';
import { PEERS, startViewer } from '../viewers.ts';

const MEASURES = {
  frame: 'Turning frame, ms',
  open: 'mmCIF to first frame, ms',
  hover: 'Hover to highlight, ms',
  memory: 'Peak renderer memory, MB',
  gpu: 'Peak GPU process memory, MB',
  covered: 'Viewport covered, %',
};

export default async function headline() {
  const runs = [];
  for (const atoms of sizes(1e4, 1e5, 1e6)) {
    const model = await generated('protein', atoms);
    const results = await sideBySide(sizeName(atoms), peers(...PEERS), async (name, figures, ours) => {
      const peaks = { Tab: [], GPU: [] };
      const openAfresh = async (index: number) => {
        await using viewer = await startViewer(name);
        const time = await viewer.open(model);
        if (index === 0) {
          figures.covered = await calibrate(viewer, ours.covered);
          figures.frame = await turning(viewer);
        }
        for (const type of ['Tab', 'GPU']) peaks[type].push(await viewer.call('peakMegabytes', type));
        Object.assign(figures, { open: time, memory: median(peaks.Tab), gpu: median(peaks.GPU) });
        if (index === 0) figures.hover = await hovering(viewer);
        return time;
      };
      figures.open = await sample(openAfresh, { budget: 2400, most: 3 });
    });
    runs.push({ atoms, results });
  }
  const rows = Object.entries(MEASURES).flatMap(([measure, title]) =>
    runs.map(({ atoms, results }) => [[title, sizeName(atoms)], results, measure]),
  );
  compare('Space-filling protein, 1280×720', ['Measure', 'Atoms'], rows);
}
