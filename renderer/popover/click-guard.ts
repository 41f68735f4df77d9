// Keeps a click or a key from reaching a button that the user has had no time to see.
import { useLayoutEffect } from 'preact/hooks';
import type { OperationName } from '../../main/model/api';
import type { Action } from './actions';
import { READING_MS } from './use-just-changed';

/** `data-subject` says what a button acts on. If it changes, the button counts as a new one. */
const GUARDED = '[data-subject], .confirm .primary';
/** The same key again within this time is a repeat, and is ignored like a double click. */
const REPEAT_MS = 500;
const MODIFIERS = ['Control', 'Meta', 'Alt', 'Shift'];

/** Actions that always ask first are not listed, because their confirmation button is guarded. */
const HARD_TO_UNDO: OperationName[] = ['resume', 'forget'];

interface ButtonState {
  appearance: string;
  readyAt: number;
}

interface Press {
  at: number;
  isRepeat: boolean;
  button: Element | null;
}

/** The `data-subject` of a button that runs an action, if it needs one. */
export function subjectOf(action: Action): string | undefined {
  const isGuarded = 'name' in action && HARD_TO_UNDO.includes(action.name);
  return isGuarded ? JSON.stringify(action.payload) : undefined;
}

/** Whether the element's centre is inside the window and not covered by anything. */
export function isInView(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** Uses the position on the screen, not in the page, because the window itself can move. */
function appearanceOf(button: HTMLElement): string {
  const { x, y, width, height } = button.getBoundingClientRect();
  const place = [screenX + x, screenY + y, width, height].map(Math.round);
  return JSON.stringify([place, isInView(button), button.textContent, button.dataset.subject]);
}

function guardedAt({ target }: Event): Element | null {
  return target instanceof Element ? target.closest(GUARDED) : null;
}

class ClickGuard {
  private readonly states = new WeakMap<Element, ButtonState>();
  private readonly down: { pointer?: Press; key?: Press } = {};
  private lastKey = { code: '', at: -Infinity };

  /** Restarts the delay of each button that has moved or changed. */
  review(): void {
    const changed = new Map<Element, ButtonState>();
    for (const button of document.querySelectorAll<HTMLElement>(GUARDED)) {
      const state = { appearance: appearanceOf(button), readyAt: Infinity };
      if (this.states.get(button)?.appearance !== state.appearance) changed.set(button, state);
    }
    if (changed.size === 0) return;
    for (const [button, state] of changed) {
      this.states.set(button, state);
      button.ariaDisabled = 'true';
    }
    // The delay counts from the frame that shows the change, which comes late on a busy machine.
    requestAnimationFrame(() => {
      this.review();
      window.setTimeout(() => this.endWait(changed), READING_MS);
    });
  }

  onPointerDown(event: PointerEvent): void {
    this.down.pointer = { at: event.timeStamp, isRepeat: false, button: guardedAt(event) };
  }

  onKeyDown({ key, code, repeat, timeStamp: at }: KeyboardEvent): void {
    if (MODIFIERS.includes(key)) return;
    const isRepeat = repeat || (code === this.lastKey.code && at - this.lastKey.at < REPEAT_MS);
    this.lastKey = { code, at };
    this.down.key = { at, isRepeat, button: null };
  }

  /** Forgets the press one task later, because the click event comes right after the release. */
  onRelease(device: 'pointer' | 'key'): void {
    const press = this.down[device];
    window.setTimeout(() => this.down[device] === press && delete this.down[device]);
  }

  onClick(event: MouseEvent): void {
    // A screen reader sends a click with no press before it.
    const press = this.down[event.detail > 0 ? 'pointer' : 'key'];
    const button = press?.button ?? guardedAt(event);
    if (button === null) return;
    this.review();
    const readyAt = this.states.get(button)?.readyAt ?? Infinity;
    const isRepeat = press?.isRepeat === true || event.detail > 1;
    if (button === guardedAt(event) && !isRepeat && (press?.at ?? event.timeStamp) >= readyAt) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  private endWait(waiting: Map<Element, ButtonState>): void {
    // Checked again here, because no event fires when the window moves.
    this.review();
    for (const [button, state] of waiting) {
      if (this.states.get(button) !== state) continue;
      state.readyAt = performance.now();
      button.ariaDisabled = null;
    }
  }
}

/**
 * Guards the whole page. A guarded button accepts only a single press that began after the button
 * had been unchanged for a moment. Shortcuts get the same check, because they click the button.
 */
export function useClickGuard(): void {
  useLayoutEffect(() => {
    const guard = new ClickGuard();
    const review = (): void => guard.review();
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    window.addEventListener('pointerdown', (event) => guard.onPointerDown(event), options);
    window.addEventListener('pointerup', () => guard.onRelease('pointer'), options);
    window.addEventListener('keydown', (event) => guard.onKeyDown(event), options);
    window.addEventListener('keyup', () => guard.onRelease('key'), options);
    window.addEventListener('click', (event) => guard.onClick(event), options);
    for (const type of ['scroll', 'resize', 'pointerover']) {
      window.addEventListener(type, review, options);
    }
    const observer = new MutationObserver(review);
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['data-subject', 'style', 'class', 'open'],
    });
    review();
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
}
