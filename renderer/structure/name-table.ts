import { checkLimit, LIMITS } from './limits.ts';

const encoder = new TextEncoder();
const utf8 = new TextDecoder('utf-8', { fatal: true });
const western = new TextDecoder('windows-1252');

/** Text that is not UTF-8 comes, in practice, from an editor on Windows. */
export function decodeText(bytes: Uint8Array, start: number, end: number): string {
  if (end - start <= 12) {
    let text = '';
    let at = start;
    while (at < end && bytes[at] < 128) text += String.fromCharCode(bytes[at++]);
    if (at >= end) return text;
  }
  try {
    return utf8.decode(bytes.subarray(start, end));
  } catch {
    return western.decode(bytes.subarray(start, end));
  }
}

/** Numbers the distinct names in a column, making a string only the first time that a short name is met. */
export class NameTable {
  readonly names: string[] = [];
  private readonly byText = new Map<string, number>();
  /** A hash table of names up to eight bytes long: two words of name, the id plus one, and padding. */
  private slots = new Int32Array(4 * 64);
  private used = 0;

  idOf(text: string): number {
    let id = this.byText.get(text);
    if (id !== undefined) return id;
    const bytes = encoder.encode(text);
    id = bytes.length > 8 ? this.append(text) : this.idAt(bytes, 0, bytes.length);
    this.byText.set(text, id);
    return id;
  }

  /** The id of the name in a range of bytes, less the blanks around it. */
  idAt(bytes: Uint8Array, start: number, end: number): number {
    if (end - start > 8) return this.idOf(decodeText(bytes, start, end).trim());
    let low = 0;
    let high = 0;
    for (let at = start; at < end; at++) {
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | bytes[at];
    }
    const id = this.slots[findSlot(this.slots, low, high) + 2];
    return id > 0 ? id - 1 : this.insert(low, high, this.newId(bytes, start, end));
  }

  private newId(bytes: Uint8Array, start: number, end: number): number {
    if (start < end && bytes[start] <= 32) return this.idAt(bytes, start + 1, end);
    if (start < end && bytes[end - 1] <= 32) return this.idAt(bytes, start, end - 1);
    return this.append(decodeText(bytes, start, end));
  }

  private append(name: string): number {
    checkLimit(this.names.length + 1, LIMITS.names, 'distinct names');
    return this.names.push(name) - 1;
  }

  private insert(low: number, high: number, id: number): number {
    if (8 * ++this.used > this.slots.length) {
      const old = this.slots;
      this.slots = new Int32Array(4 * old.length);
      for (let at = 0; at < old.length; at += 4) {
        if (old[at + 2] > 0) store(this.slots, old[at], old[at + 1], old[at + 2]);
      }
    }
    store(this.slots, low, high, id + 1);
    return id;
  }
}

function store(slots: Int32Array, low: number, high: number, value: number): void {
  const at = findSlot(slots, low, high);
  slots[at] = low;
  slots[at + 1] = high;
  slots[at + 2] = value;
}

function findSlot(slots: Int32Array, low: number, high: number): number {
  const mask = slots.length - 4;
  const hash = Math.imul(low + Math.imul(high, 0x85ebca6b), 0x9e3779b1);
  let at = (hash ^ (hash >>> 16)) & mask;
  while (slots[at + 2] > 0 && (slots[at] !== low || slots[at + 1] !== high)) at = (at + 4) & mask;
  return at;
}
