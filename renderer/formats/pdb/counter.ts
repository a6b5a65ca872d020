import { isDigit, parseNumber, SPACE } from '../numbers.ts';

const SCHEMES = ['decimal', 'hybrid-36', 'hexadecimal', 'hexadecimal from A', 'wrapped'] as const;
type Scheme = (typeof SCHEMES)[number];

/**
 * Reads a column of atom or residue numbers that may outgrow its width. Writers go on in hybrid-36, in hexadecimal, in
 * hexadecimal from A000, or from 0 again; which it is shows in the reading that continues the count.
 */
export class Counter {
  private previous = 0;
  private scheme: Scheme = 'decimal';
  /** The scheme last used for numbers that did not fit. */
  private overflowScheme?: Scheme;
  private readonly overflow: number;

  constructor(private readonly width: number) {
    this.overflow = 10 ** width;
  }

  /** NaN where the writer gave up and left stars or blanks. */
  next(bytes: Uint8Array, start: number, end: number): number {
    const expected = this.previous + 1;
    let value = this.decode(this.scheme, bytes, start, end);
    if (value !== expected && (Number.isNaN(value) || expected >= this.overflow)) {
      const readings = SCHEMES.map((scheme) => this.decode(scheme, bytes, start, end));
      let index = readings.indexOf(expected);
      if (index < 0 && Number.isNaN(value)) index = readings.findIndex((reading) => !Number.isNaN(reading));
      if (index >= 0) [this.scheme, value] = [SCHEMES[index], readings[index]];
      if (this.scheme !== 'decimal') this.overflowScheme = this.scheme;
    }
    this.previous = Number.isNaN(value) ? expected : value;
    return value;
  }

  /** The last number read, or one more than the one before where it was unreadable. */
  get latest(): number {
    return this.previous;
  }

  /** A number by which another record refers to one of this column. */
  reference(bytes: Uint8Array, start: number, end: number): number {
    const decimal = this.decode('decimal', bytes, start, end);
    if (!Number.isNaN(decimal)) return decimal;
    return this.decode(this.overflowScheme ?? 'hybrid-36', bytes, start, end);
  }

  /** What `reference` makes of a number as it was written. Hexadecimal 18700 reads as decimal, for example. */
  asReferenced(value: number): number {
    const { overflow, overflowScheme } = this;
    if (value < overflow || !overflowScheme || overflowScheme === 'hybrid-36') return value;
    if (overflowScheme === 'wrapped') return value % overflow;
    const period = 16 ** this.width;
    const digits = (overflowScheme === 'hexadecimal' ? value : (value - overflow + period * 0.625) % period).toString(
      16,
    );
    return /^\d+$/.test(digits) ? Number(digits) : value;
  }

  /** The value plus whole periods, if that continues the count. A TER record may have taken a number. */
  private unwrap(value: number, period: number): number {
    const unwrapped = value + period * Math.ceil((this.previous - value) / period);
    return unwrapped >= this.overflow && unwrapped <= this.previous + 2 ? unwrapped : NaN;
  }

  private decode(scheme: Scheme, bytes: Uint8Array, start: number, end: number): number {
    if (scheme === 'decimal') {
      while (end > start && bytes[end - 1] === SPACE) end--;
      // 1E100 is hexadecimal here.
      for (let at = start; at < end; at++) if (bytes[at] > 57) return NaN;
      return parseNumber(bytes, start, end);
    }
    if (scheme === 'wrapped') return this.unwrap(this.decode('decimal', bytes, start, end), this.overflow);
    if (end - start !== this.width) return NaN;
    const base = scheme === 'hybrid-36' ? 36 : 16;
    let value = 0;
    for (let at = start; at < end; at++) {
      if (value === 0 && at < end - 1 && bytes[at] === SPACE) continue;
      const digit = isDigit(bytes[at]) ? bytes[at] - 48 : bytes[at] > 64 ? (bytes[at] | 32) - 87 : base;
      if (digit >= base) return NaN;
      value = value * base + digit;
    }
    if (scheme === 'hexadecimal') return value >= this.overflow ? value : NaN;
    const place = base ** (this.width - 1);
    const counted = value - 10 * place + this.overflow;
    if (scheme === 'hybrid-36') return counted < this.overflow ? NaN : counted + (bytes[start] > 96 ? 26 * place : 0);
    // After FFFF, OpenMM goes on from 0, still in hexadecimal.
    return this.unwrap(counted, base * place) || (counted < this.overflow ? NaN : counted);
  }
}
