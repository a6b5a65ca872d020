import { calibrate, sideBySide, turning } from '../measure.ts';
import { generated } from '../model.ts';
import { isWanted, peers, sizeName, sizes } from '../options.ts';
import { compare } from '../report.ts';
import { PEERS, startViewer } from '../viewers.ts';

export default async function sticks() {
  const styles = ['ball-and-stick', 'tubes'].filter(isWanted);
  const runs = [];
  for (const atoms of styles.length > 0 ? sizes(1e4, 1e5, 1e6) : []) {
    const model = await generated('protein', atoms);
    const results = await sideBySide(`${sizeName(atoms)} sticks`, peers(...PEERS), async (name, figures, ours) => {
      await using viewer = await startViewer(name, { style: styles[0] });
      await viewer.open(model);
      for (const style of styles) {
        if (style !== styles[0]) await viewer.style(style);
        figures[`covered ${style}`] = await calibrate(viewer, ours[`covered ${style}`]);
        figures[`frame ${style}`] = await turning(viewer);
      }
    });
    runs.push({ atoms, results });
  }
  const rows = (measure: string) =>
    styles.flatMap((style) =>
      runs.map(({ atoms, results }) => [[style, sizeName(atoms)], results, `${measure} ${style}`]),
    );
  compare('Sticks: turning frame at 1280×720, ms', ['Style', 'Atoms'], rows('frame'));
  compare('Sticks: viewport covered, %', ['Style', 'Atoms'], rows('covered'));
}
