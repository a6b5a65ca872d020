import { sizeName } from './options.ts';

export interface Panel {
  title: string;
  /** For each line, its atoms and values. */
  lines: Record<string, [atoms: number, value: number][]>;
}

const COLORS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00'];
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [440, 380, 60, 410, 40, 290];

/** Whole powers of ten that span the values, and where each value lies from `start` to `end`. */
function axis(values: number[], start: number, end: number) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const count = Math.max(1, Math.ceil(Math.log10(Math.max(...values))) - low);
  const ticks = Array.from({ length: count + 1 }, (_, step) => 10 ** (low + step));
  return { ticks, at: (value: number) => Math.round(start + ((end - start) * (Math.log10(value) - low)) / count) };
}

const text = (x: number, y: number, words: string, anchor = 'middle', fill = '#333') =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${fill}">${words.replace(/[<&]/g, ' ')}</text>`;

function panel({ title, lines }: Panel): string[] {
  const points = Object.values(lines).flat();
  const x = axis(
    points.map(([atoms]) => atoms),
    LEFT,
    RIGHT,
  );
  const y = axis(
    points.map(([, value]) => value),
    BOTTOM,
    TOP,
  );
  const grid = (path: string) => `<path d="${path}" stroke="#e2e2e2"/>`;
  return [
    text((LEFT + RIGHT) / 2, TOP - 16, title),
    ...x.ticks.flatMap((tick) => [
      grid(`M${x.at(tick)} ${TOP}V${BOTTOM}`),
      text(x.at(tick), BOTTOM + 18, sizeName(tick)),
    ]),
    ...y.ticks.flatMap((tick) => [
      grid(`M${LEFT} ${y.at(tick)}H${RIGHT}`),
      text(LEFT - 8, y.at(tick) + 4, sizeName(tick), 'end'),
    ]),
    ...Object.entries(lines).flatMap(([name, line], index) => [
      `<polyline points="${line.map(([atoms, value]) => `${x.at(atoms)},${y.at(value)}`).join(' ')}" fill="none" stroke="${COLORS[index]}" stroke-width="2"/>`,
      ...line.map(
        ([atoms, value]) => `<circle cx="${x.at(atoms)}" cy="${y.at(value)}" r="3" fill="${COLORS[index]}"/>`,
      ),
      text(LEFT + 90 * index, BOTTOM + 44, `● ${name}`, 'start', COLORS[index]),
    ]),
  ];
}

/** Panels side by side, on logarithmic axes, as SVG. */
export const plot = (panels: Panel[], caption: string): string =>
  [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH * panels.length} ${HEIGHT}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...panels.flatMap((one, index) => [`<g transform="translate(${WIDTH * index})">`, ...panel(one), '</g>']),
    text(LEFT, HEIGHT - 14, caption, 'start', '#666'),
    '</svg>\n',
  ].join('\n');
