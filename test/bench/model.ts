import { openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openModelFile } from '../../renderer/formats/open.ts';
import { framed } from '../../renderer/scene/framing.ts';
import { lensOf } from '../../renderer/scene/picture.ts';
import { DEFAULT_SETTINGS } from '../../renderer/scene/settings.ts';
import { modelPath } from './models/index.ts';

export type Model = Awaited<ReturnType<typeof describeModel>>;

export async function readModel(path: string) {
  const blob = await openAsBlob(path);
  return openModelFile({
    name: basename(path),
    size: blob.size,
    stream: (start, end) => blob.slice(start, end).stream(),
  });
}

/** A file, and the camera that Halomol fits to it, for the peers to copy. */
export async function describeModel(path: string) {
  const { structure, format } = await readModel(path);
  const { positions, count } = structure.atoms;
  const { target, halfHeight } = framed(positions, [0, 0, 0, 1], lensOf(DEFAULT_SETTINGS), 16 / 9);
  let squared = 0;
  for (let at = 0; at < 3 * count; at += 3) {
    const [x, y, z] = [positions[at] - target[0], positions[at + 1] - target[1], positions[at + 2] - target[2]];
    squared = Math.max(squared, x * x + y * y + z * z);
  }
  const radius = Math.sqrt(squared) + 3;
  const residues = structure.residues.count;
  return { path, url: pathToFileURL(path).href, format, atoms: count, residues, target, halfHeight, radius };
}

export const generated = async (shape: string, atoms: number) => describeModel(await modelPath(`${shape}-${atoms}`));
