import { transformed } from '../engine/camera.ts';
import { Memo } from '../engine/changes.ts';
import { partOfAtom } from '../geometry/shape.ts';
import { stepped } from '../geometry/vectors.ts';
import { weakMemo } from '../selection/memo.ts';
import { multiply, translation } from '../structure/matrices.ts';
import { positionOf, transformInPlace } from '../structure/positions.ts';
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

/** Where an atom of a copy is. Given `drawnTransforms`, where it is drawn. */
export function placedPosition(model: Model, copy: number, atom: number, transforms = model.partTransforms): Vector {
  const moved = transforms.length > 0 ? transforms.at(partOfAtom(model.structure.parts.firstAtom, atom)) : undefined;
  const point = positionOf(model.positions, atom);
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
