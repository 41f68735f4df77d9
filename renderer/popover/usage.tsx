import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Usage } from '../../main/model/board';
import type { View } from '../../main/model/ipc';
import { hostTag } from '../shared/hosts';
import { kindLabelOf } from '../shared/kinds';
import { Tick } from './clock';
import { timeOfDay } from './phrases';

const NEARLY_USED_PERCENT = 80;

/** Each agent's fullest quota window that has not passed yet, the fullest first. */
function fullestWindows(usage: Usage[]): Usage[] {
  const current = usage
    .filter(({ resetsAt }) => Date.parse(resetsAt) > Date.now())
    .toSorted((a, b) => b.usedPercent - a.usedPercent);
  return current.filter(
    (one) => one === current.find(({ kind, host }) => kind === one.kind && host === one.host),
  );
}

/** The quotas, on the second line of the head. The head has room for it, so nothing moves. */
export function UsageLine({ view }: { view: View }): JSX.Element {
  useContext(Tick);
  return (
    <p class="usage">
      {fullestWindows(view.board.usage).map(({ kind, host, usedPercent, resetsAt }) => {
        const name = [kindLabelOf(view, kind), hostTag(host)].filter(Boolean).join(' ');
        const words = `${name} ${Math.floor(usedPercent)}% · resets ${timeOfDay(resetsAt)}`;
        return (
          <span
            key={`${kind} ${host}`}
            class={usedPercent >= NEARLY_USED_PERCENT ? 'clip high' : 'clip'}
            title={`Quota used: ${words}`}
          >
            {words}
          </span>
        );
      })}
    </p>
  );
}
