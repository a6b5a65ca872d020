import { gzipSync } from 'fflate';
import { findBonds } from '../structure/find-bonds.ts';
import type { Bonds, Structure } from '../structure/structure.ts';
import { type FormatId, formatOf, FORMATS } from './formats.ts';
import { concatenate } from './input.ts';
import { mmcifLines } from './write/mmcif.ts';
import { pdbLines } from './write/pdb.ts';
import { sdfLines } from './write/sdf.ts';
import { xyzLines } from './write/xyz.ts';

const WRITERS: Partial<Record<FormatId, (structure: Structure, bonds: () => Bonds) => Iterable<string>>> = {
  mmcif: mmcifLines,
  pdb: pdbLines,
  sdf: sdfLines,
  xyz: xyzLines,
};

const PIECE_LENGTH = 2 ** 16;

/** In the format that the extension names, gzipped if it ends in `.gz`. Throws where the format cannot hold the data. */
export function writeStructure(structure: Structure, fileName: string): Uint8Array {
  const format = formatOf(fileName);
  const linesOf = format && WRITERS[format.id];
  if (!linesOf) {
    const known = FORMATS.filter(({ writable }) => writable).map(
      ({ title, extensions }) => `${title} (.${extensions[0]})`,
    );
    throw new Error(`${fileName} cannot be written: Halomol writes ${new Intl.ListFormat('en-GB').format(known)}.`);
  }
  if (structure.atoms.count === 0) throw new Error('There are no atoms to write.');
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  let text = '';
  for (const line of linesOf(structure, () => findBonds(structure))) {
    text += `${line}\n`;
    if (text.length < PIECE_LENGTH) continue;
    pieces.push(encoder.encode(text));
    text = '';
  }
  const bytes = concatenate([...pieces, encoder.encode(text)]);
  return /\.gz$/i.test(fileName) ? gzipSync(bytes, { level: 4 }) : bytes;
}
