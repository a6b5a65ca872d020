import { multiply, transformed, translation } from '../engine/camera.ts';
import { Memo } from '../engine/changes.ts';
import { partOfAtom } from '../geometry/shape.ts';
import { stepped } from '../geometry/vectors.ts';
import { weakMemo } from '../selection/memo.ts';
import { positionOf as listedPosition } from '../structure/positions.ts';
import type { Transform, Vector } from '../structure/structure.ts';
import { explosionOffsets } from './explosion.ts';
import { copiesOf, type Model } from './model.ts';

type Transforms = Model['partTransforms'];

const memos = weakMemo(() => ({
  spreads: new Memo<Transform[]>(),
  drawn: new Memo<Transforms>(),
  moved: new Memo<Float32Array>(),
}));

/** The positions with the parts moved. An exploded view is only a view, and is left out. */
export function movedPositions({ structure, positions, partTransforms }: Model): Float32Array {
  if (!partTransforms.some(Boolean)) return positions;
  return memos(structure).moved.get([positions, partTransforms], () => {
    const moved = positions.slice();
    const { firstAtom } = structure.parts;
    partTransforms.forEach((transform, part) => {
      if (transform) transformInPlace(moved.subarray(3 * firstAtom[part], 3 * firstAtom[part + 1]), transform);
    });
    return moved;
  });
}

export function transformInPlace(positions: Float32Array, m: Transform): void {
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    positions[at] = m[0] * x + m[4] * y + m[8] * z + m[12];
    positions[at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    positions[at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
}

/** Where an atom of a copy is. Given `drawnTransforms`, where it is drawn. */
export function positionOf(model: Model, copy: number, atom: number, transforms = model.partTransforms): Vector {
  const moved = transforms.length > 0 ? transforms.at(partOfAtom(model.structure.parts.firstAtom, atom)) : undefined;
  const point = listedPosition(model.positions, atom);
  return transformed(copiesOf(model)[copy].transform, moved ? transformed(moved, point) : point);
}

/** The parts' transforms with the exploded view on top. */
export function drawnTransforms({ structure, partTransforms, explosion }: Model): Transforms {
  if (explosion === 0) return partTransforms;
  const { spreads, drawn } = memos(structure);
  return drawn.get([partTransforms, explosion], () =>
    spreads
      .get([explosion], () =>
        explosionOffsets(structure).map((offset) => translation(stepped([0, 0, 0], offset, explosion))),
      )
      .map((spread, part) => {
        const moved = partTransforms.at(part);
        return moved ? spreadAfter(spread)(moved) : spread;
      }),
  );
}

/** The engine uploads by identity, so a part that stays put keeps its matrix. */
const spreadAfter = weakMemo((spread: Transform) => weakMemo((moved: Transform) => multiply(spread, moved)));
