import { cellParameters, toCartesian } from './cell.ts';
import { LIMITS } from './limits.ts';
import { spaceGroupSettings } from './space-group-symbols.ts';
import type { Cell, Crystal } from './structure.ts';

/** From the form "-x,y+1/2,1/2-z"; undefined if it is not of that form. */
export function parseOperator(text: string): Float64Array | undefined {
  const rows = text.toLowerCase().replaceAll(/[\s*]/g, '').split(',');
  if (rows.length !== 3 || rows.includes('') || text.length > 200) return undefined;
  const matrix = new Float64Array(16);
  matrix[15] = 1;
  for (const [row, expression] of rows.entries()) {
    for (const term of expression.split(/(?=[+-])/)) {
      const parts = /^([+-]?)(?:(\d+\.?\d*|\.\d+)(?:\/([1-9]\d*))?)?([xyz]?)$/.exec(term);
      if (!parts || !/[\dxyz]/.test(term)) return undefined;
      const size = Number(parts.at(2) ?? 1) / Number(parts.at(3) ?? 1);
      matrix[4 * (parts[4] ? 'xyz'.indexOf(parts[4]) : 3) + row] += parts[1] === '-' ? -size : size;
    }
  }
  return matrix;
}

/** Applies `second` and then `first`. */
export function compose(first: Float64Array, second: Float64Array): Float64Array {
  const product = new Float64Array(16);
  for (let index = 0; index < 16; index++) {
    for (let step = 0; step < 4; step++) product[index] += first[4 * step + (index & 3)] * second[(index & 12) + step];
  }
  return product;
}

const GLIDE_E: Record<string, string | undefined> = {
  Abm2: 'Aem2',
  Aba2: 'Aea2',
  Cmca: 'Cmce',
  Cmma: 'Cmme',
  Ccca: 'Ccce',
};
const withGlideE = (name: string): string => name.replaceAll(' ', '').replace(/^\w{4}/, (old) => GLIDE_E[old] ?? old);

const squeeze = (symbol: string): string => symbol.replaceAll(/[\s_()]/g, '').toUpperCase();
let hallSymbols: Map<string, string> | undefined;

/** A full symbol names the axes as well as the planes, as in "P 21/n 21/m 21/a" and "F 4/m -3 2/m". */
function shortSymbol(symbol: string): string {
  if (!/\/.*\/|3 2\//.test(symbol) && !/2\/[a-z] -3/.test(symbol)) return symbol;
  return symbol.replaceAll(symbol.includes(' -3') ? /\b\d\d?\//g : /\b21?\//g, '');
}

function indexSymbols(): Map<string, string> {
  const index = new Map<string, string>();
  for (const { name, hall } of spaceGroupSettings()) {
    const short = name.replace(/^(\w) 1 (\S{2,}|[^13]) 1$/, '$1 $2');
    // Older symbols leave the bar off the 3 of cubic groups, and newer ones write a double glide plane as e.
    const spellings = [name, short, name.replace(/([a-z]) -3/, '$1 3'), withGlideE(name)];
    for (const spelling of spellings) if (!index.has(squeeze(spelling))) index.set(squeeze(spelling), hall);
  }
  return index;
}

/**
 * By Hermann-Mauguin symbol. The cell tells rhombohedral from hexagonal axes. A group with two origins is found only if
 * the symbol says which, as in "F d -3 m:2" or the ICSD's "F d -3 m Z".
 */
export function spaceGroupNamed(spaceGroup: string, cell: Cell): Crystal | undefined {
  const symbol = squeeze(shortSymbol(spaceGroup))
    .replace(/ORIGINCHOICE(?=[12]$)/, ':')
    .replace(/:?S$/, ':1')
    .replace(/:?Z$/, ':2')
    .replace(/^H/, 'R')
    .replace(/^(R.*\d[MC]?)([HR])$/, '$1:$2');
  const axes = Math.abs(cellParameters(cell)[5] - 120) < 0.1 ? ':H' : ':R';
  const hall =
    symbol === 'P1' ? 'P 1' : ((hallSymbols ??= indexSymbols()).get(symbol) ?? hallSymbols.get(symbol + axes));
  const operators = hall === undefined ? undefined : hallOperators(hall);
  return operators && { spaceGroup, operators };
}

/** Monoclinic and orthorhombic groups, whose axes have no customary order. */
const hasAxisChoices = (number: number): boolean => number >= 3 && number <= 74;

/** The distinct settings of a group of the International Tables that suit the shape of the cell. */
export function spaceGroupsNumbered(number: number, cell: Cell): Crystal[] {
  const settings = spaceGroupSettings().filter((setting) => setting.number === number);
  const isUsual = (name: string): boolean =>
    hasAxisChoices(number) || name.split(':')[0] === settings[0].name.split(':')[0];
  return settings.flatMap(({ name, hall }, index) => {
    if (!isUsual(name) || settings.findIndex((other) => other.hall === hall) < index) return [];
    const operators = hallOperators(hall);
    return operators?.every((operator) => keepsShape(operator, cell)) ? { spaceGroup: name, operators } : [];
  });
}

/** Whether an operator keeps the lengths of the edges and of the diagonals of the faces, and so the angles. */
function keepsShape(operator: Float64Array, cell: Cell): boolean {
  const length = (x: number, y: number, z: number): number => Math.hypot(...toCartesian(cell, x, y, z));
  return [1, 2, 3, 4, 5, 6].every((corner) => {
    const [x, y, z] = [corner & 1, (corner >> 1) & 1, corner >> 2];
    const turned = (row: number): number => operator[row] * x + operator[row + 4] * y + operator[row + 8] * z;
    return Math.abs(length(turned(0), turned(1), turned(2)) / length(x, y, z) - 1) < 1e-3;
  });
}

const CENTERINGS: Record<string, string[] | undefined> = {
  p: [],
  a: ['x,y+1/2,z+1/2'],
  b: ['x+1/2,y,z+1/2'],
  c: ['x+1/2,y+1/2,z'],
  i: ['x+1/2,y+1/2,z+1/2'],
  r: ['x+2/3,y+1/3,z+1/3'],
  f: ['x,y+1/2,z+1/2', 'x+1/2,y,z+1/2'],
};
const ROTATIONS: Record<string, string | undefined> = {
  '2x': 'x,-y,-z',
  '2y': '-x,y,-z',
  '2z': '-x,-y,z',
  '4x': 'x,-z,y',
  '4y': 'z,y,-x',
  '4z': '-y,x,z',
  '3z': '-y,x-y,z',
  '6z': 'x-y,x,z',
  "2'": '-y,-x,-z',
  '2"': 'y,x,-z',
  '3*': 'z,x,y',
};
/** In quarters of the cell edges. */
const GLIDES = {
  a: [2, 0, 0],
  b: [0, 2, 0],
  c: [0, 0, 2],
  n: [2, 2, 2],
  u: [1, 0, 0],
  v: [0, 1, 0],
  w: [0, 0, 1],
  d: [1, 1, 1],
};

/** The operators that a Hall symbol generates; undefined if it cannot be read. */
export function hallOperators(symbol: string): Float64Array[] | undefined {
  const parts = /^(-?)([a-z]) +([^(]{1,40})(?:\((-?\d+) (-?\d+) (-?\d+)\))?$/.exec(symbol.trim().toLowerCase());
  const centering = parts && CENTERINGS[parts[2]];
  if (!centering) return undefined;
  const terms = parts[3].trim().split(/ +/);
  const generators = [
    ...[...centering, parts[1] ? '-x,-y,-z' : 'x,y,z'].map(parseOperator),
    ...terms.map((term, index) => hallGenerator(term, index, /\d/.exec(terms[0])?.[0] ?? '')),
  ];
  if (!generators.every((generator) => generator !== undefined)) return undefined;
  const shift = [4, 5, 6].map((group) => Number(parts.at(group) ?? 0) / 12);
  const back = translation(shift.map((value) => -value));
  return closure(generators.map((generator) => compose(translation(shift), compose(generator, back))));
}

function hallGenerator(term: string, index: number, firstOrder: string): Float64Array | undefined {
  const parts = /^(-?)([12346])([1-5]?)([xyz'"*]?)([abcnuvwd]*)$/.exec(term);
  if (!parts) return undefined;
  const [, improper, order, screw, named, glides] = parts;
  const axis = named || (index === 0 ? 'z' : order === '3' ? '*' : '24'.includes(firstOrder) ? 'x' : "'");
  const matrix = parseOperator(order === '1' ? 'x,y,z' : (ROTATIONS[order + axis] ?? ''));
  if (!matrix) return undefined;
  if (improper) for (let at = 0; at < 12; at++) matrix[at] = -matrix[at];
  if (screw) matrix[12 + 'xyz'.indexOf(axis)] = Number(screw) / Number(order);
  for (const [letter, quarters] of Object.entries(GLIDES)) {
    if (glides.includes(letter)) for (let row = 0; row < 3; row++) matrix[12 + row] += quarters[row] / 4;
  }
  return matrix;
}

export const translation = (shift: readonly number[]): Float64Array =>
  Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...shift, 1);

function closure(generators: Float64Array[]): Float64Array[] | undefined {
  const identity = translation([0, 0, 0]);
  const group = new Map([[identity.join(), identity]]);
  for (const member of group.values()) {
    for (const generator of generators) {
      const product = compose(generator, member);
      for (let at = 12; at < 15; at++) product[at] = (((Math.round(product[at] * 24) % 24) + 24) % 24) / 24;
      group.set(product.join(), product);
    }
    if (group.size > LIMITS.symmetryOperators) return undefined;
  }
  return [...group.values()];
}
