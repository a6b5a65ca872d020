import type { Vector } from '../structure/structure.ts';
import { type Ball, enclose, transformed } from './camera.ts';
import type { Body } from './picture.ts';

type Placed = Pick<Body, 'shape' | 'partTransforms' | 'copies'>;

/** Which groups of a tree a copy draws: those whose parts it has. */
export function groupsInCopy(groups: Uint32Array, parts: Uint32Array, partCount: number): number[] {
  const isCopied = new Uint8Array(partCount);
  for (const part of parts) isCopied[part] = 1;
  const drawn = [];
  for (let at = 0; at < groups.length; at += 3)
    if (isCopied[groups[at + 1]] && isCopied[groups[at + 2]]) drawn.push(at);
  return drawn;
}

/** A ball that holds all that a body draws. */
export function boundsOf({ shape, partTransforms, copies }: Placed): Ball {
  const ballOfParts = new Map<Uint32Array, Ball>();
  const balls: number[] = [];
  for (const { parts, transform } of copies) {
    const ball = ballOfParts.get(parts) ?? enclose(rootBalls(parts));
    ballOfParts.set(parts, ball);
    balls.push(...transformed(transform, ball.center), ball.radius);
  }
  return enclose(balls);

  function rootBalls(parts: Uint32Array): number[] {
    const roots: number[] = [];
    for (const { groups, bounds } of shape.batches.map((batch) => batch.tree)) {
      for (const at of groupsInCopy(groups, parts, shape.partStarts.length - 1)) {
        const root = 4 * groups[at];
        const center: Vector = [bounds[root], bounds[root + 1], bounds[root + 2]];
        for (const part of new Set([groups[at + 1], groups[at + 2]])) {
          const moved = partTransforms.at(part);
          roots.push(...(moved ? transformed(moved, center) : center), bounds[root + 3]);
        }
      }
    }
    return roots;
  }
}
