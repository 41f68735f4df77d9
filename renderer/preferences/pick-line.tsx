// Makes the condition of a rule from a line of a live pane.
import type { JSX } from 'preact';
import type { Condition, Region, Rule } from '../../main/model/definition';
import type { KindSettings } from '../../main/model/settings';
import { patternFor, wordsOf } from './plain-pattern';

/** Smallest first, since old text in a larger region would go on matching. */
const NARROW_REGIONS: Region[] = ['last-line', 'dialog', 'footer', 'status', 'entry'];

/** Tries the line in each region of that pane, and takes the smallest one that holds it. */
export async function conditionFor(
  line: string,
  pane: string,
  kind: { id: string; draft: KindSettings },
): Promise<Condition> {
  const pattern = patternFor(wordsOf(line));
  const rules = NARROW_REGIONS.map((region): Rule => ({
    id: `picked-${region}`,
    state: 'idle',
    region,
    pattern,
  }));
  const draft = { ...kind.draft, rules };
  const outcome = await window.panelight.request('tryKind', { id: kind.id, draft });
  const tried = outcome.ok ? outcome.value.find((trial) => trial.pane === pane)?.tried : [];
  const found = rules.find(({ id }) => tried?.some(({ rule, matched }) => rule === id && matched));
  return { region: found?.region ?? 'screen', pattern };
}

export function PickLine(props: { screen: string; onPick: (line: string) => void }): JSX.Element {
  const lines = props.screen.split('\n').filter((line) => wordsOf(line) !== '');
  // The column is reversed so that it starts scrolled to its end, where a prompt is.
  return (
    <div class="pick-line" role="group" aria-label="Lines of the pane">
      <div>
        {lines.map((line, index) => (
          <button key={`${index} ${line}`} type="button" onClick={() => props.onPick(line)}>
            {wordsOf(line)}
          </button>
        ))}
      </div>
    </div>
  );
}
