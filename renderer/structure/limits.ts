/** Each is well above real use. Input past one is refused before anything is allocated for it. */
export const LIMITS = {
  atoms: 100_000_000,
  /** Ångströms from the origin. */
  coordinate: 1e7,
  /** Distinct names of atoms, or of residues. */
  names: 10_000_000,
  frames: 50_000_000,
  /** Over all the assemblies of a file. */
  copies: 200_000,
  symmetryOperators: 1536,
  /** A crystal's sites times its operators. */
  symmetryImages: 10_000_000,
  lineBytes: 2 ** 24,
  /** BinaryCIF cannot be read as it arrives. */
  binaryCifBytes: 2 ** 30,
  /** Gzipped data may unpack to `unpackedBytes`, or to `packingRatio` times the packed bytes so far if that is more. */
  unpackedBytes: 2 ** 28,
  packingRatio: 200,
  /** The mean number of other atoms within bonding range of each. Diamond has 4. */
  neighbors: 100,
  /** Consecutive atoms within an ångström of one place. */
  pile: 4096,
  /** Pixels along each side of an exported image. */
  imageSide: 16_384,
} as const;

/** What is wrong with some input. Whoever knows the file and the line turns it into a `FileError`. */
export class BadInput extends Error {}

/** For work on a model that has been read already: puts its file's name before the message of any bad input. */
export function naming<Result>({ fileName }: { readonly fileName?: string }, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw fileName && error instanceof BadInput ? new Error(`${fileName}: ${error.message}`, { cause: error }) : error;
  }
}

/** The input ends in the middle of something. */
export class CutShort extends BadInput {}

export const formatCount = (count: number): string => count.toLocaleString('en-GB');

/** `a, b or c`. */
export const oneOf = (words: readonly string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(words);

export function checkLimit(count: number, limit: number, things: string): void {
  if (count > limit) throw new BadInput(`${formatCount(count)} ${things} is past the limit of ${formatCount(limit)}`);
}
