import { IS_MAC } from './modifiers.ts';

const ARROWS = { Up: '↑', Down: '↓', Left: '←', Right: '→' };

const SHOWN: Readonly<Record<string, string | undefined>> = {
  ...ARROWS,
  Plus: '+',
  '-': '−',
  Escape: 'Esc',
  PageUp: 'Page Up',
  PageDown: 'Page Down',
  ...(IS_MAC ? { CmdOrCtrl: '⌘', Shift: '⇧', Alt: '⌥' } : { CmdOrCtrl: 'Ctrl' }),
};

/** An accelerator as this system writes it. */
export const keyLabel = (accelerator: string): string =>
  accelerator
    .split('+')
    .map((key) => SHOWN[key] ?? key)
    .join(IS_MAC ? '' : '+');

const NAMED: Readonly<Record<string, string | undefined>> = { ' ': 'Space', '+': 'Plus' };

/** A key press in the notation of the action table. */
export function acceleratorOf(event: KeyboardEvent): string {
  const [command, other] = IS_MAC ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  // With Option, or in another alphabet, a letter's key is known by its place.
  const isForeign = /^Key.$/.test(event.code) && !/^[ -~]$/.test(event.key);
  const key = isForeign ? event.code.slice(3) : event.key;
  // Shift is part of how a symbol is typed, and that differs between keyboards.
  const isSymbol = /^[^a-z ]$/i.test(key);
  const name = NAMED[key] ?? (key.length === 1 ? key.toUpperCase() : key.replace('Arrow', ''));
  return [other && 'Super', command && 'CmdOrCtrl', event.altKey && 'Alt', event.shiftKey && !isSymbol && 'Shift', name]
    .filter(Boolean)
    .join('+');
}
