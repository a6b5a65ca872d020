import { quat } from 'gl-matrix';

/** Repeatable numbers in [0, 1), by the Lehmer generator. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export function randomRotation(random: () => number): quat {
  const bell = () => random() + random() + random() - 1.5;
  return quat.normalize([0, 0, 0, 1], [bell(), bell(), bell(), bell()]);
}
