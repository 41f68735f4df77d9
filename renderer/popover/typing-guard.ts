// Keeps the keys that are typed for a text box from acting on anything else.
import { useLayoutEffect } from 'preact/hooks';
import { letterOf } from './use-key';

/** After this long without a key, the person has looked up from the keyboard. */
const PAUSE_MS = 2000;

/** The filter does not count, because the list's keys are meant to work from it. */
export function isTextBox(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('textarea, input[type=text]');
}

/**
 * A box disappears when its request does. Whatever is typed next is then dropped, until a pause,
 * Esc or a click. Otherwise it would go to the filter, and its Enter would jump to a pane.
 */
export function useTypingGuard(): void {
  useLayoutEffect(() => {
    let typing: { box: Element; at: number } | null = null;
    let isUndoing = false;

    function onKeyDown(event: KeyboardEvent): void {
      const { target, timeStamp: at } = event;
      // Esc and Enter belong to an input method while it composes.
      const key = event.isComposing ? 'Process' : event.key;
      const isCommand = event.ctrlKey || event.metaKey;
      if (typing && !typing.box.isConnected && at - typing.at < PAUSE_MS) {
        typing = key === 'Escape' ? null : { ...typing, at };
        event.preventDefault();
        return event.stopImmediatePropagation();
      }
      const isFinished =
        key === 'Escape' || (key === 'Enter' && (isCommand || target instanceof HTMLInputElement));
      typing = isTextBox(target) && !isFinished ? { box: target as Element, at } : null;
      // Right after Ctrl+Z, Ctrl+Y means "redo" in the filter, and must not allow.
      if (isUndoing && isCommand && letterOf(event) === 'Y') event.stopImmediatePropagation();
      else if (key !== 'Control') isUndoing = isCommand && letterOf(event) === 'Z';
    }

    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    window.addEventListener('keydown', onKeyDown, options);
    window.addEventListener('pointerdown', () => (typing = null), options);
    return () => listening.abort();
  }, []);
}
