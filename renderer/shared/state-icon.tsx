import { h, type JSX } from 'preact';
import blocked from '../../assets/icons/state/blocked.svg' with { type: 'text' };
import closed from '../../assets/icons/state/closed.svg' with { type: 'text' };
import done from '../../assets/icons/state/done.svg' with { type: 'text' };
import error from '../../assets/icons/state/error.svg' with { type: 'text' };
import idle from '../../assets/icons/state/idle.svg' with { type: 'text' };
import fresh from '../../assets/icons/state/new.svg' with { type: 'text' };
import none from '../../assets/icons/state/none.svg' with { type: 'text' };
import retrying from '../../assets/icons/state/retrying.svg' with { type: 'text' };
import stuck from '../../assets/icons/state/stuck.svg' with { type: 'text' };
import unknown from '../../assets/icons/state/unknown.svg' with { type: 'text' };
import working from '../../assets/icons/state/working.svg' with { type: 'text' };
import type { State } from '../../main/model/states';

// The same SVG files as the tray icon, so that a state has one shape everywhere.
const SOURCES: Record<State | 'none', string> = {
  blocked,
  error,
  stuck,
  done,
  retrying,
  working,
  unknown,
  idle,
  new: fresh,
  closed,
  none,
};

function toNode(element: Element): JSX.Element {
  const attributes = [...element.attributes].map(({ name, value }) => [name, value] as const);
  return h(element.tagName, Object.fromEntries(attributes), [...element.children].map(toNode));
}

const SHAPES = new Map(
  Object.entries(SOURCES).map(([state, source]) => [
    state,
    toNode(new DOMParser().parseFromString(source, 'image/svg+xml').documentElement),
  ]),
);

export function StateIcon({ state }: { state: State | 'none' }): JSX.Element {
  return (
    <span class="state-icon" aria-hidden="true">
      {SHAPES.get(state)}
    </span>
  );
}
