import { mat4, vec3 } from 'gl-matrix';
import type { Quaternion } from '../structure/machine.ts';
import { multiply, newMatrix, translation } from '../structure/matrices.ts';
import type { Transform, Vector } from '../structure/structure.ts';

export interface Camera {
  readonly target: Vector;
  /** From model space to eye space. */
  readonly rotation: Quaternion;
  /** Half the viewport's height at the target, in ångströms. */
  readonly halfHeight: number;
}

export const PROJECTIONS = ['perspective', 'orthographic'] as const;
export const STEREO_MODES = ['off', 'side-by-side', 'cross-eyed', 'anaglyph'] as const;

export interface Lens {
  readonly projection: (typeof PROJECTIONS)[number];
  /** Vertical, in degrees. */
  readonly fieldOfView: number;
  readonly stereo: (typeof STEREO_MODES)[number];
}

export interface Ball {
  readonly center: Vector;
  readonly radius: number;
}

export const inverse = (matrix: Transform): Transform => mat4.invert(newMatrix(), matrix) as Transform;

export const negated = ([x, y, z]: Vector): Vector => [-x, -y, -z];

export const transformed = (matrix: Transform, point: Vector): Vector =>
  vec3.transformMat4([0, 0, 0], point, matrix) as unknown as Vector;

export const lensSlope = (lens: Lens): number => Math.tan((lens.fieldOfView * Math.PI) / 360);

export const eyeDistance = (camera: Camera, lens: Lens): number => camera.halfHeight / lensSlope(lens);

export function worldToEye(camera: Camera, lens: Lens): Transform {
  const turned = mat4.fromRotationTranslation(newMatrix(), camera.rotation, [0, 0, -eyeDistance(camera, lens)]);
  return multiply(turned as Transform, translation(negated(camera.target)));
}

/** A ball around balls, given as x, y, z and radius in turn. */
export function enclose(balls: ArrayLike<number>): Ball {
  if (balls.length === 0) return { center: [0, 0, 0], radius: 1 };
  const middle = (axis: number) => {
    let low = Infinity;
    let high = -Infinity;
    for (let at = 0; at < balls.length; at += 4) {
      low = Math.min(low, balls[at + axis] - balls[at + 3]);
      high = Math.max(high, balls[at + axis] + balls[at + 3]);
    }
    return (low + high) / 2;
  };
  const [x, y, z] = [0, 1, 2].map(middle);
  let radius = 0;
  for (let at = 0; at < balls.length; at += 4) {
    radius = Math.max(radius, Math.hypot(balls[at] - x, balls[at + 1] - y, balls[at + 2] - z) + balls[at + 3]);
  }
  return { center: [x, y, z], radius };
}
