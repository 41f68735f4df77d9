// What each key does on the list's page.
import { agentActions, snoozeActions, wholeAction } from '../actions';
import type { ListControls } from '../entry';
import type { Entry } from '../layout';
import { turnPage } from '../reading/use-reading';
import { pressAnswerKey, pressShortcut, shortcutOf } from '../shortcuts';
import { isTextBox } from '../typing-guard';
import type { Selection } from './use-selection';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };

interface KeyContext {
  list: ListControls;
  entries: Entry[];
  queue: string[];
  selection: Selection;
  /** The selection has only just moved by itself, so a key may be meant for the previous entry. */
  hasJustMoved: boolean;
  field: HTMLInputElement;
  /** Selects an entry, and keeps the list from reordering while the keyboard is in use. */
  choose: (entry: Entry) => void;
  clearFilter: () => void;
}

/** A shortcut of the selected agent. Its button comes first, since the click guard checks that. */
function actOn(entry: Entry, element: Element, event: KeyboardEvent, context: KeyContext): void {
  const { list, selection } = context;
  const { agent } = entry;
  const shortcut = shortcutOf(event);
  context.choose(entry);
  if (selection.hasSlipped || pressAnswerKey(element, event) || context.hasJustMoved) return;
  const isQueued = context.queue.includes(agent.id);
  if (shortcut === 'whole') return list.run(wholeAction(agent));
  if (shortcut === 'snooze' && isQueued) {
    const anchor = (element.firstElementChild ?? element).getBoundingClientRect();
    return list.openMenu({ label: 'Snooze', actions: snoozeActions(agent), anchor });
  }
  const action = agentActions(agent, isQueued).find((each) => each.shortcut === shortcut);
  if (action) list.run(action);
}

/** Returns whether the key was used. */
function handleEntryKey(event: KeyboardEvent, from: Entry, context: KeyContext): boolean {
  const { key, target } = event;
  const { list, entries, field } = context;
  const element = document.getElementById(from.key);
  const step = STEPS[key];
  const isCommand = event.ctrlKey || event.metaKey;
  const inField = target === field || target === document.body;
  if (element === null) return false;
  if (step !== undefined && event.shiftKey) {
    turnPage(element, Math.sign(step));
  } else if (step !== undefined) {
    const index = Math.max(0, Math.min(entries.indexOf(from) + step, entries.length - 1));
    context.choose(entries[index] ?? from);
    field.focus();
  } else if (key === 'Enter' && inField && !isCommand) {
    if (!context.hasJustMoved) list.jump(from);
  } else if (key === 'ArrowRight' && inField && field.selectionStart === field.value.length) {
    context.choose(from);
    list.openActions(from, (element.querySelector('.line') ?? element).getBoundingClientRect());
  } else if (shortcutOf(event) !== null || (key === 'Enter' && isCommand)) {
    actOn(from, element, event, context);
  } else {
    return false;
  }
  return true;
}

/** Presses a button of the head or the foot. Returns whether the key was used. */
function handlePageKey(event: KeyboardEvent): boolean {
  const shortcut = shortcutOf(event);
  if (typeof shortcut !== 'string') return false;
  return [...document.querySelectorAll('.top, .foot')].some((bar) => pressShortcut(bar, shortcut));
}

export function handleListKey(event: KeyboardEvent, context: KeyContext): void {
  const { key, target } = event;
  const { list, field, selection } = context;
  if (isTextBox(target)) {
    if (key === 'Escape') field.focus();
  } else if (key === 'Escape') {
    if (field.value === '') list.send('hidePopover', undefined);
    else context.clearFilter();
  } else if (key === '?' && field.value === '') {
    event.preventDefault();
    list.go({ page: 'keys' });
  } else if (
    handlePageKey(event) ||
    (selection.selected && handleEntryKey(event, selection.selected, context))
  ) {
    event.preventDefault();
  } else if (/^(\S|Backspace)$/u.test(key) && !event.ctrlKey && !event.metaKey) {
    field.focus();
  }
}
