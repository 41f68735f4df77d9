// The keys that are pressed together with Cmd or Ctrl. A bare key never acts: it filters or types.
import type { View } from '../../main/model/ipc';
import { isInView } from './click-guard';
import { isTextBox } from './typing-guard';
import { letterOf, withCommandKey } from './use-key';

export const SHORTCUTS = {
  allow: { key: 'Y', does: 'Allow once' },
  deny: { key: 'D', does: 'Deny' },
  write: { key: 'R', does: 'Reply, or give a reason' },
  more: { key: 'K', does: 'More answers' },
  previous: { key: 'Shift+P', does: 'Previous question' },
  whole: { key: 'O', does: 'Show all of it' },
  changes: { key: 'G', does: 'What it changed' },
  details: { key: 'I', does: 'Details' },
  dismiss: { key: 'E', does: 'Dismiss' },
  dismissAll: { key: 'Shift+E', does: 'Dismiss all' },
  snooze: { key: 'S', does: 'Snooze' },
  mute: { key: 'U', does: 'Mute or unmute' },
  takeBack: { key: 'B', does: 'Take a message back' },
  finish: { key: 'Shift+F', does: 'Finish the task' },
  catchUp: { key: 'L', does: 'Show new needs' },
  new: { key: 'N', does: 'New agent' },
  pause: { key: 'P', does: 'Pause alerts' },
  timeline: { key: 'T', does: 'Timeline' },
  preferences: { key: ',', does: 'Preferences' },
} as const;

export type Shortcut = keyof typeof SHORTCUTS;

const IS_MAC = navigator.platform.startsWith('Mac');

export function commandKeyName(platform: View['platform']): string {
  return platform === 'darwin' ? '⌘' : 'Ctrl';
}

/** `Ctrl Y` */
export function keysOf(shortcut: Shortcut): string {
  return `${IS_MAC ? '⌘' : 'Ctrl'} ${SHORTCUTS[shortcut].key.replace('Shift+', '⇧ ')}`;
}

export const SEND_KEYS = `${IS_MAC ? '⌘' : 'Ctrl'} ↵`;

/** The attributes of the button that a shortcut presses. */
export function boundTo(shortcut: Shortcut): Record<string, string> {
  const keys = `${IS_MAC ? 'Meta' : 'Control'}+${SHORTCUTS[shortcut].key}`;
  return { 'data-shortcut': shortcut, 'aria-keyshortcuts': keys };
}

/** The shortcut, or the number of an option for a key such as Cmd+1. */
export function shortcutOf(event: KeyboardEvent): Shortcut | number | null {
  if (!withCommandKey(event)) return null;
  const digit = /^Digit([1-9])$/.exec(event.code)?.[1];
  if (digit !== undefined) return Number(digit);
  // On macOS, Ctrl and a letter edits text.
  if (IS_MAC && !event.metaKey) return null;
  const pressed = `${event.shiftKey ? 'Shift+' : ''}${letterOf(event)}`;
  const names = Object.keys(SHORTCUTS) as Shortcut[];
  return names.find((name) => SHORTCUTS[name].key === pressed) ?? null;
}

/**
 * Clicks the shortcut's button, so that the click guard checks it. An answer that cannot be given
 * yet leads to the next step instead. Returns whether there is such a button.
 */
export function pressShortcut(within: Element, shortcut: Shortcut | number): boolean {
  const selector =
    typeof shortcut === 'number' ? `[data-option~="${shortcut}"]` : `[data-shortcut=${shortcut}]`;
  const button = within.querySelector<HTMLButtonElement>(selector);
  if (button === null) return false;
  if (isTextBox(button)) button.focus();
  else if (button.disabled) {
    if (button.dataset.withheld) within.querySelector<HTMLElement>('.review')?.click();
  } else if (button.dataset.refuses || isInView(button)) button.click();
  else button.scrollIntoView({ block: 'nearest' });
  return true;
}

/** Handles the keys of a request or a reply box. Returns whether the key has a button there. */
export function pressAnswerKey(within: Element, event: KeyboardEvent): boolean {
  if (isTextBox(event.target)) return false;
  if (event.key === 'Enter' && withCommandKey(event)) {
    const button = within.querySelector<HTMLElement>('.primary[data-sends]');
    button?.click();
    return button !== null;
  }
  const shortcut = shortcutOf(event);
  return shortcut !== null && pressShortcut(within, shortcut);
}
