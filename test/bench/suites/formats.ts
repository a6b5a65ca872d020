import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { FILE_KINDS, fileOf, FRAME_COUNT } from '../files.ts';
import { attempt, commandTime, sample, sideBySide } from '../measure.ts';
import { describeModel, generated } from '../model.ts';
import { isWanted, peers, sizeName, sizes } from '../options.ts';
import { compare, figure, table } from '../report.ts';
import { HALOMOL, startViewer } from '../viewers.ts';
import { buildPage, openWindow } from '../window.ts';

/** NGL 2.5 has a reader for crystal CIF, but throws before it gets there. Only Halomol is timed on gzip. */
const UNREAD = { molstar: ['mmp', 'mmcif.gz'], ngl: ['mmp', 'mmcif.gz', 'xyz', 'cif'] };

async function inputOf(kind: string, size: number) {
  const path = await fileOf(kind, size);
  if (kind !== 'xtc' && kind !== 'dcd') return { size, ...(await describeModel(path)) };
  const topology = await generated('protein', size);
  return { size, path, url: pathToFileURL(path).href, format: kind, atoms: size, topology };
}

async function timeReading(window, { size, path, url, format, atoms, topology }, figures, isOurs: boolean) {
  // Mol* would answer from memory if it were given the same address twice.
  const reading = (round: number) => [
    'viewer.read',
    url.replace(/[^/]*$/, `${'/'.repeat(round)}$&`),
    format,
    atoms,
    statSync(path).size,
  ];
  // The later, timed calls find the reader's code warm; this one checks that it reads the whole file.
  const count = await window.evaluate(...reading(0));
  figures[`read ${size}`] =
    count === (topology ? FRAME_COUNT : atoms)
      ? await sample((round) => window.time(...reading(round + 1)), { budget: 500, most: 5 })
      : 'misread';
  if (!topology) return;
  // A peer gives no frame until it has read them all.
  figures[`first ${size}`] = isOurs
    ? await sample(() => window.time(...reading(0), 1), { budget: 500, most: 5 })
    : figures[`read ${size}`];
}

export default async function formats() {
  const runs = [];
  for (const kind of FILE_KINDS.filter(isWanted)) {
    const inputs = [];
    for (const size of sizes(1e3, 1e5, 1e6)) inputs.push(await inputOf(kind, size));
    const readers = peers('molstar', 'ngl').filter((name) => !UNREAD[name].includes(kind));
    const results = await sideBySide(kind, readers, async (name, figures) => {
      await using viewer = await startViewer(name);
      for (const input of inputs) {
        if (input.topology && name !== HALOMOL) continue;
        if (input.topology) await viewer.open(input.topology);
        figures[`open ${input.size}`] = await viewer.open(input);
        await viewer.putAway();
      }
      await using reader = name === HALOMOL ? await openWindow({ page: await buildPage('reader') }) : undefined;
      for (const input of inputs) await timeReading(reader ?? viewer, input, figures, name === HALOMOL);
    });
    const info = await attempt(`${kind}, info`, async (figures) => {
      for (const { size, path, topology } of inputs) {
        const files = topology ? [topology.path, '--trajectory', path] : [path];
        figures[size] = await sample(() => commandTime('info', ...files), { budget: 150, most: 3 });
      }
    });
    runs.push(...inputs.map(({ size, path }) => ({ labels: [kind, sizeName(size)], size, path, results, info })));
  }
  const head = ['Format', 'Atoms'];
  const rows = (measure: string) => runs.map(({ labels, size, results }) => [labels, results, `${measure} ${size}`]);
  compare(`Formats: reading alone (all ${FRAME_COUNT} frames of a trajectory), ms`, head, rows('read'));
  const firsts = rows('first').filter(([[kind]]) => kind === 'xtc' || kind === 'dcd');
  compare('Formats: reading alone, until a trajectory gives its first frame, ms', head, firsts);
  compare('Formats: file to first frame in the window, ms', head, rows('open'));
  const infoRows = runs.map(({ labels, size, path, info }) => [
    ...labels,
    statSync(path).size / 1000,
    figure(info, size),
  ]);
  table('Formats: `halomol info` as a whole process', [...head, 'kB', 'ms'], infoRows);
}
