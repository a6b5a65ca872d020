/** Repeatable numbers in [0, 1), by the Lehmer generator. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
