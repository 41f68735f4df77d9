import type { JSX } from 'preact';
import type { Question } from '../../../main/model/board';
import { keysOf, SEND_KEYS, type Shortcut } from '../shortcuts';
import type { Answering } from './use-answer';

export interface Controls {
  question: Question;
  answering: Answering;
  /** The person has had the whole request in view. Until then it can only be refused. */
  canAllow: boolean;
  /** The dialog has closed, or an answer to it is on its way. */
  isClosed: boolean;
  /** What an answer would act on, for the click guard. */
  subject: string[];
}

/** The attributes that guard a button which answers, and withhold it until it may be used. */
export function guarded(controls: Controls, refuses: boolean): JSX.IntrinsicElements['button'] {
  const isWithheld = !refuses && !controls.canAllow;
  const data = {
    'data-subject': JSON.stringify([...controls.subject, isWithheld]),
    'data-withheld': isWithheld || undefined,
    'data-refuses': refuses || undefined,
  };
  return { ...data, disabled: isWithheld || controls.isClosed };
}

/** A button's key. Screen readers get it from `aria-keyshortcuts` instead. */
export function KeyHint({ of }: { of: Shortcut }): JSX.Element {
  return (
    <span class="key-hint" aria-hidden="true">
      {keysOf(of)}
    </span>
  );
}

/** The key that sends a text box. Beside a `KeyHint`, it takes that one's place while typing. */
export function SendHint(): JSX.Element {
  return (
    <span class="key-hint sends" aria-hidden="true">
      {SEND_KEYS}
    </span>
  );
}

/** Cmd+Enter in a text box clicks the button that sends it, so that the click guard checks it. */
export function sendOnEnter(event: KeyboardEvent): void {
  const box = event.currentTarget as HTMLElement;
  const isSingleLine = box instanceof HTMLInputElement;
  if (event.key !== 'Enter' || event.isComposing) return;
  if (!isSingleLine && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  box.closest('.asked')?.querySelector<HTMLElement>('[data-sends]')?.click();
}
