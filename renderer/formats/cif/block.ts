import type { StructureBuilder } from '../../structure/builder.ts';
import { toCartesian } from '../../structure/cell.ts';
import { BadInput, checkLimit, LIMITS } from '../../structure/limits.ts';
import { positionOf } from '../../structure/positions.ts';
import type { Structure } from '../../structure/structure.ts';
import { annotate } from '../annotations.ts';
import { quote } from '../file-error.ts';
import type { Layout } from './atom-site.ts';
import {
  annotationsOf,
  bondTemplatesOf,
  cellOf,
  isPredicted,
  originsOf,
  spaceGroupName,
  symmetryOf,
  titleOf,
} from './items.ts';
import { chooseOrigin } from './origin.ts';
import type { Items } from './parser.ts';

export type Finish = (builder: StructureBuilder) => Structure;

/** Reads what a data block says besides its atoms. The result completes any of the block's models. */
export function describeBlock(name: string, items: Items, layout: Layout, warnings: string[]): Finish {
  const cell = cellOf(items);
  const symmetry = cell && symmetryOf(items, cell);
  const isCrystal = cell !== undefined && layout.residue === layout.absent && layout.chain === layout.absent;
  if (layout.fractional && !cell) throw new BadInput('its coordinates are fractional, but it gives no valid unit cell');
  const origins = isCrystal && !symmetry ? originsOf(items, cell) : [];
  if (isCrystal && !symmetry && origins.length === 0) {
    const group = quote(spaceGroupName(items));
    throw new BadInput(`it lists no symmetry operators, and space group ${group} is unknown`);
  }
  const annotations = annotationsOf(items, warnings);
  const bondTemplates = bondTemplatesOf(items);
  const details: Partial<Structure> = {
    title: titleOf(items) || name,
    ...(cell && { cell }),
    ...(isCrystal
      ? { crystal: symmetry ?? origins[0] }
      : symmetry && symmetry.operators.length > 1 && { packing: symmetry }),
    ...(bondTemplates.size > 0 && { bondTemplates }),
    ...(isPredicted(items) && { predicted: true }),
  };
  return (builder) => {
    const { positions } = builder.atoms;
    for (let atom = 0; layout.fractional && cell && atom < builder.count; atom++) {
      const position = toCartesian(cell, ...positionOf(positions, atom));
      checkLimit(Math.round(Math.hypot(...position)), LIMITS.coordinate, 'Å from the origin');
      positions.set(position, 3 * atom);
    }
    let structure = builder.finish(details);
    if (cell && origins.length > 1) structure = { ...structure, crystal: chooseOrigin(structure, cell, origins) };
    const { id, segment } = structure.chains;
    return annotate(structure, annotations, layout.segment === layout.absent ? id : segment, builder.allocate);
  };
}
