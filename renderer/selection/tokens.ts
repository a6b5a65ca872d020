export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly text: string;
}

/** A fault in an expression. `start` and `end` are the offsets of the offending word. */
export class SelectionError extends Error implements Span {
  override readonly name = 'SelectionError';
  readonly start: number;
  readonly end: number;

  constructor(message: string, { start, end }: Span) {
    super(message);
    this.start = start;
    this.end = end;
  }
}

export const MAX_LENGTH = 1_000_000;

// A double quote opens only where a value starts, since some atom names end in one.
const TOKEN = /[<>=!]=|[()!&|<>=]|(?:\\.|(?<![^\s()!&|<>=+,/`])"(?:\\.|[^"\\])*"?|[^\s()!&|<>=])+/gs;

export const tokenize = (text: string): Token[] =>
  Array.from(text.matchAll(TOKEN), ({ 0: word, index }) => ({ text: word, start: index, end: index + word.length }));

export const isPunctuation = ({ text }: Token): boolean => /^[()!&|<>=]/.test(text);

/** A word as a message shows it. */
export const cite = ({ text }: Token): string => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/** Cuts a token at each of the `separators` that no backslash escapes. */
export function splitToken({ text, start }: Token, separators: string): Token[] {
  const pieces: Token[] = [];
  let from = 0;
  for (let at = 0; at <= text.length; at++) {
    if (text[at] === '\\' && at + 1 < text.length) at++;
    else if (at === text.length || separators.includes(text[at])) {
      pieces.push({ text: text.slice(from, at), start: start + from, end: start + at });
      from = at + 1;
    }
  }
  return pieces;
}

export const unescape = (text: string): string => text.replace(/\\(.)/gs, '$1');

/** Writes a name from a file as a value that matches that name alone. */
export function quoteValue(value: string): string {
  const escaped = value.replace(/[\\+,:*"/`]|^['?%]/g, '\\$&');
  return /^(and|or|)$|[\s()!&|<>=;]/.test(value) ? `"${escaped}"` : escaped;
}
