import type { JSX } from 'preact';
import { STATE_LABELS } from '../../main/model/states';
import type { Verdict } from '../../main/model/verdict';
import { Icon } from '../shared/icon';
import { StateIcon } from '../shared/state-icon';

export function screenStateLabel(state: Verdict['state']): string {
  return state === 'hidden' ? 'Hidden by an overlay' : STATE_LABELS[state];
}

export function ScreenStateIcon({ state }: { state: Verdict['state'] }): JSX.Element {
  const label = screenStateLabel(state);
  return (
    <span class="screen-state" role="img" aria-label={label} title={label}>
      {state === 'hidden' ? <Icon name="layers" /> : <StateIcon state={state} />}
    </span>
  );
}
