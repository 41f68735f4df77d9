import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../shared/icon';
import { KeyHint } from './acting/answer-button';
import type { Action } from './actions';
import { subjectOf } from './click-guard';

export interface MenuRequest {
  label: string;
  actions: Action[];
  /** The menu opens at the bottom right corner of this rectangle. */
  anchor: { right: number; bottom: number };
}

interface MenuProps extends MenuRequest {
  run: (action: Action) => void;
  onClose: () => void;
}

export function Menu({ label, actions, anchor, run, onClose }: MenuProps): JSX.Element {
  const menu = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState(0);

  useLayoutEffect(() => menu.current?.querySelectorAll('button')[active]?.focus(), [active]);

  const move = (step: number): void =>
    setActive((at) => (at + step + actions.length) % actions.length);

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === 'ArrowDown') move(1);
    else if (event.key === 'ArrowUp') move(-1);
    else if (['Escape', 'ArrowLeft', 'Tab'].includes(event.key)) onClose();
    else return;
    event.preventDefault();
  }

  const place = {
    '--x': `${anchor.right}px`,
    '--y': `${anchor.bottom}px`,
    '--items': actions.length,
    '--rules': actions.filter(({ startsSection }) => startsSection).length,
  };
  return (
    <div class="menu-backdrop" onClick={onClose}>
      <div
        class="menu"
        role="menu"
        aria-label={label}
        ref={menu}
        style={place}
        onKeyDown={onKeyDown}
      >
        {actions.map((action, index) => (
          <button
            key={action.label}
            role="menuitem"
            class={action.startsSection && 'apart'}
            tabIndex={-1}
            data-subject={subjectOf(action)}
            onPointerMove={() => setActive(index)}
            onClick={() => run(action)}
          >
            <Icon name={action.icon} />
            {action.label}
            {action.shortcut && <KeyHint of={action.shortcut} />}
          </button>
        ))}
      </div>
    </div>
  );
}
