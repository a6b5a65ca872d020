import { ELEMENTS, LAST_ELEMENT } from '../../structure/elements.ts';
import { isPolymer } from '../../structure/residue-kinds.ts';
import { type Bonds, isCovalent, ResidueKind, SecondaryStructure, type Structure } from '../../structure/structure.ts';

/** A title must not end its line or, as "$$$$" would, its record. */
export const oneLine = (text: string): string =>
  text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .replace(/^[ $]+/, '')
    .trimEnd();

/** By the number of decimals and then by the digits, as ".050". */
const FRACTIONS: string[][] = [];

/** Right-aligned in at least `width` columns. It is several times faster than `toFixed`. */
export function fixed(value: number, decimals: number, width = 0): string {
  const fractions = (FRACTIONS[decimals] ??= Array.from(
    { length: 10 ** decimals },
    (_, digits) => `.${String(digits).padStart(decimals, '0')}`,
  ));
  const scaled = Math.round(Math.abs(value) * fractions.length);
  const text = `${value < 0 && scaled > 0 ? '-' : ''}${Math.floor(scaled / fractions.length)}${fractions[scaled % fractions.length]}`;
  return width > 0 ? text.padStart(width) : text;
}

export const whole = (value: number, width: number): string => String(value).padStart(width);

export function coordinates(
  { atoms: { positions } }: Structure,
  atom: number,
  decimals: number,
  width: number,
  gap = '',
) {
  const along = (axis: number): string => fixed(positions[3 * atom + axis], decimals, width);
  return `${along(0)}${gap}${along(1)}${gap}${along(2)}`;
}

/** `otherwise` for what is not a chemical element. */
export const symbolOf = (element: number, otherwise: string): string =>
  element >= 1 && element <= LAST_ELEMENT ? ELEMENTS[element].symbol : otherwise;

/** UNL is the archive's name for an unidentified ligand. */
export const residueNameOf = ({ residues }: Structure, residue: number): string =>
  residues.names[residues.name[residue]] || 'UNL';

export const characterOf = (code: number, otherwise: string): string => (code ? String.fromCharCode(code) : otherwise);

/** The bonds that a reader cannot take from the standard residues and their order: ligands, links and coordination. */
export function unusualBonds({ atoms, residues }: Structure, bonds: Bonds): [number, number, number][] {
  const standard = (residue: number): boolean =>
    residues.kind[residue] === ResidueKind.water || (isPolymer(residues.kind[residue]) && !residues.hetero[residue]);
  const unusual: [number, number, number][] = [];
  for (let bond = 0; bond < bonds.count; bond++) {
    const [first, second] = [bonds.atoms[2 * bond], bonds.atoms[2 * bond + 1]];
    const [a, b] = [atoms.residue[first], atoms.residue[second]];
    const backbone = Math.abs(a - b) === 1 && atoms.element[first] !== atoms.element[second];
    const implied = standard(a) && standard(b) && (a === b || backbone) && isCovalent(bonds.kind[bond]);
    if (!implied) unusual.push([first, second, bonds.kind[bond]]);
  }
  return unusual;
}

/** The first and last residue of each helix, or of each strand. */
export function secondaryRanges({ residues }: Structure, type: 'helix' | 'strand'): [first: number, last: number][] {
  const ranges: [number, number][] = [];
  for (const [residue, kind] of residues.secondary?.entries() ?? []) {
    if (kind !== SecondaryStructure[type]) continue;
    const open = ranges.at(-1);
    if (open?.[1] === residue - 1 && residues.chain[residue] === residues.chain[residue - 1]) open[1] = residue;
    else ranges.push([residue, residue]);
  }
  return ranges;
}

export const spaceGroupOf = ({ crystal, packing }: Structure): string =>
  oneLine((crystal ?? packing)?.spaceGroup ?? '') || 'P 1';
