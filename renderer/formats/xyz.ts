import type { StructureBuilder } from '../structure/builder.ts';
import { cellFromEdges } from '../structure/cell.ts';
import { elementFromSymbol, ELEMENTS } from '../structure/elements.ts';
import { FROM_NAME } from '../structure/infer-elements.ts';
import { BadInput, CutShort, formatCount } from '../structure/limits.ts';
import type { Structure } from '../structure/structure.ts';
import { Fields } from './fields.ts';
import type { Lines } from './lines.ts';
import { COMMA, numberFromText, orElse, POINT, SPACE } from './numbers.ts';
import type { RecordReader } from './records.ts';

/** The fields that hold an atom's label, its x coordinate and its charge. */
interface Columns {
  label: number;
  x: number;
  charge?: number;
  /** A label that is a number is the simulation's own atom type, not an atomic number. */
  typed: boolean;
}

/** Plain and extended XYZ, and Tinker's variant, which numbers its atoms and has no comment line. */
export class XyzReader implements RecordReader {
  readonly warnings: string[] = [];
  private readonly fields = new Fields();
  /** Of the fields of the first atom. */
  private decimals: number[] = [];
  /** The comma or semicolon that parts the fields, as it does in a spreadsheet's export; 0 for blanks alone. */
  private separator = 0;

  async read(lines: Lines, builder: StructureBuilder): Promise<() => Structure> {
    const { fields } = this;
    const count = await this.readCount(lines);
    if (count === undefined) throw new BadInput('the line with the number of atoms is missing');
    builder.expect(count);
    builder.startMolecule();
    const comment = (await this.readComment(lines)).trim();
    const hint = fields.count === 4 && this.hasPosition(1) ? '; the comment line after the count may be missing' : '';
    const columns = columnsOf(comment);
    const elements: number[] = [];
    const readAtoms = (): void => {
      do {
        if (builder.count === 0) this.separator ||= separatorOf(lines.text());
        if (this.splitRow(lines) === 0) continue;
        if (builder.count === 0) this.inspectFirstRow(columns);
        if (this.separator === COMMA && fields.count > columns.x + 3) requirePoints(lines);
        if (fields.count < columns.x + 3) fields.separateNumbers(columns.x, Infinity);
        const name = fields.name(columns.label, builder.atomNames);
        const atom = builder.addAtom(
          name,
          (elements[name] ??= this.labelElement(builder.atomNames.names[name], columns.typed)),
          builder.count + 1,
          fields.requireNumber(columns.x, 'the x coordinate'),
          fields.requireNumber(columns.x + 1, 'the y coordinate'),
          fields.requireNumber(columns.x + 2, 'the z coordinate'),
        );
        if (columns.charge !== undefined) builder.setPartialCharge(atom, orElse(fields.number(columns.charge), 0));
      } while (builder.count < count && lines.next());
    };
    while (builder.count < count) {
      if (lines.next() || (await lines.fill())) readAtoms();
      else
        throw new CutShort(`the file ends after ${formatCount(builder.count)} of ${formatCount(count)} atoms${hint}`);
    }
    if (lines.unterminated && this.losesDecimals()) throw new CutShort('the file ends in the middle of a number');
    const lattice = valueOf(comment, 'Lattice')?.match(/[^\s,[\]]+/g);
    const cell = lattice && cellFromEdges(lattice.map(numberFromText));
    const extended = lattice || valueOf(comment, 'Properties');
    const title = extended ? (valueOf(comment, 'comment') ?? '') : comment;
    return () => builder.finish({ title, ...(cell && { cell }) });
  }

  async skip(lines: Lines): Promise<boolean> {
    let left = await this.readCount(lines);
    if (left === undefined) return false;
    await this.readComment(lines);
    while (left > 0) {
      if (!lines.next()) await lines.fillWithin('a frame');
      if (this.separator ? this.splitRow(lines) > 0 : !lines.blank) left--;
    }
    if (lines.unterminated && (this.fields.split(lines) < 4 || this.losesDecimals())) throw new CutShort();
    return true;
  }

  /** Passes over the blank lines, lattice vectors and remarks that some writers put after the atoms. */
  private async readCount(lines: Lines): Promise<number | undefined> {
    const { fields } = this;
    const first = lines.number === 0;
    while (lines.next() || (await lines.fill())) {
      if (first) this.separator = /^\s*\d+([,;])[,;\s]*$/.exec(lines.text())?.[1].charCodeAt(0) ?? 0;
      if (this.splitRow(lines) === 0) continue;
      if (fields.count >= 4 && this.hasPosition(1) && !fields.startsWith(0, 'vec')) {
        throw new BadInput(
          first ? 'the first line should be the number of atoms' : 'there are more atoms than declared',
        );
      }
      if (first || !Number.isNaN(fields.number(0))) return fields.requireCount(0, 'the number of atoms');
    }
    return undefined;
  }

  private async readComment(lines: Lines): Promise<string> {
    if (!lines.next()) await lines.fillWithin('a frame');
    if (this.fields.split(lines) < 6 || !this.isNumberedRow()) return lines.text().replace(/(?<![,;])[,;]{3,}\s*$/, '');
    lines.unread();
    return '';
  }

  private splitRow(lines: Lines): number {
    const { separator } = this;
    const { bytes } = lines;
    if (separator) for (let at = lines.start; at < lines.end; at++) if (bytes[at] === separator) bytes[at] = SPACE;
    return this.fields.split(lines);
  }

  private hasPosition(field: number): boolean {
    return !Number.isNaN(this.fields.number(field) + this.fields.number(field + 1) + this.fields.number(field + 2));
  }

  private isNumberedRow(): boolean {
    return this.fields.number(0) === 1 && Number.isNaN(this.fields.number(1)) && this.hasPosition(2);
  }

  private inspectFirstRow(columns: Columns): void {
    const { fields } = this;
    this.decimals = this.countDecimals();
    if (columns.x !== 1) return;
    if (this.isNumberedRow()) Object.assign(columns, { label: 1, x: 2 });
    // GAMESS follows the symbol with the nuclear charge.
    const short = fields.count === 5 && this.decimals[1] <= 1 && this.decimals[2] > 2;
    if (short && fields.number(1) === fields.element(0)) columns.x = 2;
  }

  private countDecimals(): number[] {
    const { fields } = this;
    return Array.from(
      { length: Math.min(fields.count, 6) },
      (_, field) => fields.text(field).split('.').at(1)?.length ?? 0,
    );
  }

  /** A program writes x, y and z of every atom to the same precision, unless it is in the middle of writing z. */
  private losesDecimals(): boolean {
    const [, x, y, z] = this.countDecimals();
    return x >= 3 && z < x && [y, ...this.decimals.slice(1, 4)].every((decimals) => decimals === x);
  }

  private labelElement(label: string, typed: boolean): number {
    if (typed && /^\d+$/.test(label)) {
      this.warnings[0] = 'The file gives numbered atom types in place of elements, so the elements are unknown.';
      return 0;
    }
    const element = elementFromSymbol(label);
    return ELEMENTS[element].symbol === label ? element : FROM_NAME;
  }
}

/** A comma is a decimal one unless it follows the label, ends a field, or follows a decimal point. */
function separatorOf(row: string): number {
  if (/^\s*[^\s;]+\s*;/.test(row)) return ';'.charCodeAt(0);
  return /^\s*[^\s,]+\s*,|\d,\s+[-+.\d]|\.\d*,/.test(row) ? COMMA : 0;
}

/** For a row that commas part into more fields than an atom needs. */
function requirePoints({ bytes, start, end }: Lines): void {
  if (bytes.subarray(start, end).includes(POINT)) return;
  throw new BadInput('commas seem both to part the fields and to mark decimals; use decimal points');
}

function valueOf(comment: string, key: string): string | undefined {
  if (!comment.includes('=')) return undefined;
  const pattern = new RegExp(`(?:^|\\s)${key} ?= ?(?:"([^"]*)"|'([^']*)'|\\{([^}]*)\\}|(\\[\\[.*?\\]\\])|(\\S+))`, 'i');
  return pattern.exec(comment)?.slice(1).join('');
}

/** From extended XYZ's list of name, type and width, such as species:S:1:pos:R:3. */
function columnsOf(comment: string): Columns {
  const parts = valueOf(comment, 'Properties')?.toLowerCase().split(':');
  // This is the comment that LAMMPS writes.
  if (!parts || parts.length < 3) return { label: 0, x: 1, typed: /^Atoms(\. Timestep|$)/.test(comment) };
  const starts = new Map<string, number>();
  for (let at = 0, field = 0; at < parts.length; field += Number(parts[at + 2]), at += 3) starts.set(parts[at], field);
  const find = (...names: string[]): number | undefined => names.map((name) => starts.get(name)).find(Number.isInteger);
  const [label, x] = [find('species', 'element', 'z', 'numbers', 'type'), find('pos', 'positions')];
  if (label === undefined || x === undefined) throw new BadInput('its Properties lack the species or the positions');
  return { label, x, charge: find('charge', 'charges', 'initial_charges'), typed: label !== find('z', 'numbers') };
}
