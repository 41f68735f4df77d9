// What a person sees of the popover, and what their press then meets. It runs in the page, and
// knows nothing of how the page guards its buttons.

export interface Target {
  request: string;
  label: string;
}

export interface Seen extends Target {
  option: number;
  /** Its need is the one that the keys answer. */
  selected: boolean;
  /** It is not dimmed. */
  ready: boolean;
  x: number;
  y: number;
}

/** Null for a press that came too long after the look, and was kept from the page. */
export type Press = { met: Target | null } | null;

export function installEyes(reactionLimitMs: number): void {
  let [lookedAt, isLate] = [0, false];
  let met: Target | null = null;
  let press: Promise<Press>;
  let released: (press: Press) => void;

  const targetOf = (button: Element): Target => ({
    request: /run (\S+)/.exec(button.closest('.need').querySelector('.request').textContent)?.[1],
    label: (button as HTMLElement).dataset.label,
  });

  function buttons(): Seen[] {
    return [...document.querySelectorAll('.need [data-label]:enabled')].flatMap((button) => {
      const box = button.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
      if (!button.contains(document.elementFromPoint(x, y))) return [];
      return {
        ...targetOf(button),
        option: Number((button as HTMLElement).dataset.option),
        selected: button.closest('.need').ariaSelected === 'true',
        ready: button.ariaDisabled !== 'true',
        x: screenX + x,
        y: screenY + y,
      };
    });
  }

  const on = (type: string, listener: (event) => void) =>
    addEventListener(
      type,
      (event: KeyboardEvent) => (event.code ?? 'Digit').startsWith('Digit') && listener(event),
      true,
    );
  for (const type of ['pointerdown', 'keydown'])
    on(
      type,
      ({ timeStamp, repeat }) => repeat || (isLate = timeStamp - lookedAt > reactionLimitMs),
    );
  for (const type of ['click', 'keydown']) on(type, (event) => isLate && event.stopPropagation());
  for (const type of ['pointerup', 'keyup'])
    on(type, () => setTimeout(() => released(isLate ? null : { met })));
  // On the target itself, so that only a click which gets that far counts.
  on('click', ({ target }) => {
    const button = target.closest('[data-label]');
    // Beside its answers, a click on an entry is a jump, or opens it or a menu.
    const entry = !target.closest('.need-body') && target.closest('.need, .row');
    const note = () => (met = button ? targetOf(button) : { request: 'entry', label: entry.id });
    if (button || entry) target.addEventListener('click', note, true);
    setTimeout(() => target.removeEventListener('click', note, true));
  });

  Object.assign(globalThis, {
    eyes: {
      look() {
        [lookedAt, met] = [performance.now(), null];
        press = new Promise((resolve) => (released = resolve));
        return buttons();
      },
      press: () =>
        new Promise((resolve, reject) => {
          setTimeout(() => reject(new Error('The press did not reach the popover')), 30_000);
          void press.then(resolve);
        }),
    },
  });
}
