// Converts key presses to Electron accelerators, and accelerators to key labels for display.
import type { View } from '../../main/model/ipc';

type Platform = View['platform'];
type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

const NAMED_KEYS: Record<string, string> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};
const MAC_SYMBOLS: Record<string, string> = { Control: '⌃', Alt: '⌥', Shift: '⇧', Command: '⌘' };

function keyName({ key, code }: KeyPress): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  // Option and Shift change the character, so other keys are named by their physical code.
  const plain = /^(?:Key|Digit|Arrow|(?=F\d|Space|Enter|Home|End|Page))(.+)$/.exec(code)?.[1];
  return plain ?? NAMED_KEYS[code];
}

/** Null for a press that cannot be a global shortcut, since it would swallow ordinary typing. */
export function acceleratorOf(press: KeyPress, platform: Platform): string | null {
  const key = keyName(press);
  if (key === undefined) return null;
  if (!press.ctrlKey && !press.altKey && !press.metaKey && !/^F\d+$/.test(key)) return null;
  return [
    press.ctrlKey && 'Control',
    press.altKey && 'Alt',
    press.shiftKey && 'Shift',
    press.metaKey && (platform === 'darwin' ? 'Command' : 'Super'),
    key,
  ]
    .filter(Boolean)
    .join('+');
}

export function keyCaps(accelerator: string, platform: Platform): string[] {
  const keys = accelerator.split('+').filter(Boolean);
  return keys.map((key) =>
    platform === 'darwin' ? (MAC_SYMBOLS[key] ?? key) : key.replace(/^Control$/, 'Ctrl'),
  );
}
