import { BadInput } from '../../structure/limits.ts';

const FEWEST_STEP_BITS = 9;
/** From 9 bits on, the range of each of three numbers that share that many. The irregular entries are the format's. */
const STEP_RANGES = Int32Array.from([
  8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 80, 101, 128, 161, 203, 256, 322, 406, 512, 645, 812, 1024, 1290, 1625, 2048,
  2580, 3250, 4096, 5060, 6501, 8192, 10321, 13003, 16384, 20642, 26007, 32768, 41285, 52015, 65536, 82570, 104031,
  131072, 165140, 208063, 262144, 330280, 416127, 524287, 660561, 832255, 1048576, 1321122, 1664510, 2097152, 2642245,
  3329021, 4194304, 5284491, 6658042, 8388607, 10568983, 13316085, 16777216,
]);
const LARGEST_SHARED_RANGE = 0xffffff;

export interface Packing {
  readonly count: number;
  /** Ångströms in a unit of the integer grid. */
  readonly scale: number;
  readonly lowest: readonly number[];
  readonly highest: readonly number[];
  readonly stepBits: number;
}

const damaged = (): BadInput => new BadInput('the frame is damaged');
const bitLength = (value: bigint): number => value.toString(2).length;

/** The data alternates between an atom placed within the bounding box and a run of atoms a small step apart. */
export function unpackPositions(bytes: Uint8Array, { count, scale, lowest, highest, stepBits }: Packing): Float32Array {
  const ranges = lowest.map((low, axis) => highest[axis] - low + 1);
  if (ranges.some((range) => range < 1) || !(scale > 0)) throw damaged();
  const ownBits =
    ranges.some((range) => range > LARGEST_SHARED_RANGE) && ranges.map((range) => bitLength(BigInt(range)));
  const sharedBits = bitLength(ranges.reduce((product, range) => product * BigInt(range), 1n));
  const positions = new Float32Array(3 * count);
  const reader = new BitReader(bytes);
  const { triple } = reader;
  let run = 0;
  for (let at = 0; at < positions.length; at += 3 + 3 * run) {
    if (ownBits) for (let axis = 0; axis < 3; axis++) triple[axis] = reader.readLong(ownBits[axis]);
    else reader.readTriple(sharedBits, ranges[1], ranges[2]);
    let x = triple[0] + lowest[0];
    let y = triple[1] + lowest[1];
    let z = triple[2] + lowest[2];
    let change = 0;
    if (reader.read(1)) {
      const code = reader.read(5);
      run = (code / 3) | 0;
      change = (code % 3) - 1;
    }
    const rangeIndex = stepBits - FEWEST_STEP_BITS;
    if (at + 3 * run >= positions.length || (run > 0 && !(rangeIndex in STEP_RANGES))) throw damaged();
    // The first two atoms of a run are stored in reverse order, which suits water.
    const placed = run > 0 ? at + 3 : at;
    positions[placed] = x * scale;
    positions[placed + 1] = y * scale;
    positions[placed + 2] = z * scale;
    for (let step = 0; step < run; step++) {
      const range = STEP_RANGES[rangeIndex];
      reader.readTriple(stepBits, range, range);
      const to = step === 0 ? at : at + 3 + 3 * step;
      positions[to] = (x += triple[0] - (range >> 1)) * scale;
      positions[to + 1] = (y += triple[1] - (range >> 1)) * scale;
      positions[to + 2] = (z += triple[2] - (range >> 1)) * scale;
    }
    stepBits += change;
  }
  if (reader.overrun) throw damaged();
  return positions;
}

class BitReader {
  readonly triple = new Int32Array(3);
  private position = 0;
  private buffer = 0;
  private held = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get overrun(): boolean {
    return this.position > this.bytes.length;
  }

  /** At most 8 bits. */
  read(bits: number): number {
    if (this.held < bits) {
      this.buffer = ((this.buffer & 0xff) << 8) | this.bytes[this.position++];
      this.held += 8;
    }
    return (this.buffer >> (this.held -= bits)) & ((1 << bits) - 1);
  }

  readLong(bits: number): number {
    let value = 0;
    for (; bits > 8; bits -= 8) value = 256 * value + this.read(8);
    return value * (1 << bits) + this.read(bits);
  }

  /** Three digits of one mixed-radix number, whose bytes come lowest first. */
  readTriple(bits: number, yRange: number, zRange: number): void {
    if (bits > 52) return this.readWideTriple(bits, BigInt(yRange), BigInt(zRange));
    let value = 0;
    for (let place = 1; bits > 0; bits -= 8, place *= 256) value += place * this.read(bits < 8 ? bits : 8);
    const upper = Math.floor(value / zRange);
    const x = Math.floor(upper / yRange);
    this.triple[0] = x;
    this.triple[1] = upper - x * yRange;
    this.triple[2] = value - upper * zRange;
  }

  private readWideTriple(bits: number, yRange: bigint, zRange: bigint): void {
    let value = 0n;
    for (let shift = 0; shift < bits; shift += 8)
      value |= BigInt(this.read(Math.min(8, bits - shift))) << BigInt(shift);
    this.triple.set([value / zRange / yRange, (value / zRange) % yRange, value % zRange].map(Number));
  }
}
