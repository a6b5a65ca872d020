import type { StructureBuilder } from '../../structure/builder.ts';
import { BadInput, checkLimit, CutShort, LIMITS } from '../../structure/limits.ts';
import { NameTable } from '../../structure/name-table.ts';
import type { Fields } from '../fields.ts';
import type { Lines, Place } from '../lines.ts';
import { orElse, POINT } from '../numbers.ts';
import { type Layout, ResidueGrouper } from './atom-site.ts';

const QUESTION_MARK = 63;
const B_PER_U = 8 * Math.PI ** 2;

/** Builds the first model of an atom table, and notes where the others start. */
export class AtomRows {
  readonly laterModels: Place[] = [];
  /** The rows of the latest model. */
  rowCount = 0;
  private readonly grouper: ResidueGrouper;
  private readonly models = new NameTable();
  private model = 0;

  constructor(
    private readonly builder: StructureBuilder,
    readonly layout: Layout,
    private readonly lines?: Lines,
  ) {
    this.grouper = new ResidueGrouper(builder);
  }

  readonly add = (row: Fields, rowStart: { readonly place: Place }): void => {
    const { layout } = this;
    const model = row.name(layout.model, this.models);
    if (model !== this.model) {
      if (model < this.model) throw new BadInput('the rows of two models are mixed together');
      checkLimit(this.laterModels.push(rowStart.place), LIMITS.frames, 'frames');
      this.model = model;
      this.rowCount = 0;
    }
    this.rowCount++;
    if (model === 0) this.addAtom(row);
  };

  private addAtom(row: Fields): void {
    const { builder, layout, grouper } = this;
    if (this.lines?.unterminated && layout.z === layout.absent - 1) this.checkLastValue(row);
    const name = row.name(layout.name, builder.atomNames);
    grouper.enter(
      name,
      row.name(layout.residue, builder.residueNames),
      row.number(layout.number),
      character(row, layout.insertionCode),
      row.name(layout.chain, grouper.labels),
      row.name(layout.segment, grouper.labels),
      layout.residue === layout.absent || (character(row, layout.group) | 32) === 104,
    );
    const atom = builder.addAtom(
      name,
      row.element(layout.element),
      orElse(row.number(layout.serial), builder.count + 1),
      row.requireNumber(layout.x, 'the x coordinate'),
      row.requireNumber(layout.y, 'the y coordinate'),
      row.requireNumber(layout.z, 'the z coordinate'),
    );
    const { atoms } = builder;
    const altLoc =
      layout.disorder === layout.absent ? character(row, layout.altLoc) : disorderGroup(row, layout.disorder);
    if (altLoc) atoms.altLoc[atom] = altLoc;
    atoms.occupancy[atom] = orElse(row.number(layout.occupancy), 1);
    const bFactor = layout.uIso === layout.absent ? row.number(layout.bFactor) : B_PER_U * row.number(layout.uIso);
    atoms.bFactor[atom] = orElse(bFactor, 0);
    if (character(row, layout.charge)) atoms.formalCharge[atom] = row.number(layout.charge);
  }

  /** Where z ends the file, only its having fewer decimals than x and y shows that digits were lost. */
  private checkLastValue(row: Fields): void {
    const [x, y, z] = [this.layout.x, this.layout.y, this.layout.z].map((field) => row.text(field).split('.').at(1));
    if (x?.length === 3 && y?.length === 3 && (z?.length ?? 0) < 3) {
      throw new CutShort('the file ends in the middle of a row');
    }
  }
}

/** The code of a value's first character, or 0 where there is no value. */
function character(row: Fields, field: number): number {
  const code = row.end(field) > row.start(field) ? row.bytes[row.start(field)] : 0;
  return code === POINT || code === QUESTION_MARK ? 0 : code;
}

/** Groups 1, 2 and so on, of either sign, become locations A, B and so on. */
function disorderGroup(row: Fields, field: number): number {
  const group = Math.abs(row.number(field));
  return Number.isNaN(group) ? character(row, field) : group && 64 + Math.min(group, 26);
}
