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

/** Combinations of two modifiers that the system, or nearly every app, already uses. */
const RESERVED: Record<Platform, RegExp> = {
  darwin:
    /^(?:Control\+Command\+(?:[QFD]|Space)|Alt\+Command\+(?:[DHMWIJCV]|Space|Left|Right)|Control\+Alt\+Space)$/,
  linux: /^Control\+Alt\+(?:Shift\+)?(?:[TLD]|F\d|F1[0-2]|Left|Right|Up|Down)$/,
  win32: /^Control\+Alt\+(?:Left|Right|Up|Down|End)$/,
};

/** Why the press must not be a global shortcut, which takes it from every app. Null if it may. */
export function refusalOf(press: KeyPress, platform: Platform): string | null {
  const accelerator = acceleratorOf(press, platform) ?? '';
  const { ctrlKey, altKey, metaKey } = press;
  const shown = keyCaps(accelerator, platform).join(platform === 'darwin' ? '' : '+');
  // Windows reports AltGr as Ctrl+Alt.
  if (platform === 'win32' && ctrlKey && altKey && /^[^a-z\d ]$/iu.test(press.key)) {
    return `${shown} types a character.`;
  }
  if (RESERVED[platform].test(accelerator)) return `${shown} is in everyday use. Try another key.`;
  // Apps and shells use one modifier, with or without Shift. They leave Super and F13 to F24 alone.
  const hasTwoModifiers = [ctrlKey, altKey, metaKey].filter(Boolean).length > 1;
  const isSpare = (metaKey && platform !== 'darwin') || /F(?:1[3-9]|2\d)$/.test(accelerator);
  if (hasTwoModifiers || isSpare) return null;
  return `${shown} would stop working in other apps.`;
}

export function modifierHint(platform: Platform): string {
  return platform === 'darwin' ? 'Hold two of ⌃, ⌥ and ⌘.' : 'Hold Ctrl and Alt, or Super.';
}

/** Null while only modifiers are down, and for a key that an accelerator cannot name. */
export function acceleratorOf(press: KeyPress, platform: Platform): string | null {
  const key = keyName(press);
  if (key === undefined) return null;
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
