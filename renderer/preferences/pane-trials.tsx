// Shows how the rules in the editor, saved or not, classify each open pane.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Condition, KindSummary } from '../../main/model/definition';
import type { Outcome } from '../../main/model/api';
import type { PaneTrial } from '../../main/model/explanation';
import type { KindSettings } from '../../main/model/settings';
import { Refusal, useChoice } from './fields';
import { conditionFor, PickLine } from './pick-line';
import { ScreenStateIcon, screenStateLabel } from './screen-state';

const TYPING_PAUSE_MS = 200;
const REFRESH_MS = 2000;

function useTrials(id: string, draft: KindSettings): Outcome<PaneTrial[]> | null {
  const [outcome, setOutcome] = useState<Outcome<PaneTrial[]> | null>(null);
  useEffect(() => {
    let current = true;
    let timer = window.setTimeout(() => void refresh(), TYPING_PAUSE_MS);
    async function refresh(): Promise<void> {
      const reply = document.hidden
        ? null
        : await window.panelight.request('tryKind', { id, draft });
      if (!current) return;
      if (reply) setOutcome(reply);
      timer = window.setTimeout(() => void refresh(), REFRESH_MS);
    }
    return () => {
      current = false;
      window.clearTimeout(timer);
    };
  }, [id, JSON.stringify(draft)]);
  return outcome;
}

interface PaneTrialsProps {
  kind: KindSummary;
  kinds: KindSummary[];
  draft: KindSettings;
  /** The rule being edited. Each pane shows whether that rule matches. */
  ruleId: string | null;
  /** Set while a rule is being edited. */
  onPick: ((condition: Condition) => void) | null;
}

function RuleResult({
  trial,
  ruleId,
}: {
  trial: PaneTrial;
  ruleId: string | null;
}): JSX.Element | null {
  const result = trial.tried.find(({ rule }) => rule === ruleId);
  if (result === undefined) return null;
  if (!result.matched)
    return <p class="note">No match{result.note !== null && `: ${result.note}`}</p>;
  const decides = trial.verdict.rule === ruleId;
  return (
    <p class="matched">{decides ? 'This rule decides' : 'Matches, but an earlier rule decides'}</p>
  );
}

function Pin({ trial, kind }: { trial: PaneTrial; kind: KindSummary }): JSX.Element {
  const reported = trial.pinned && trial.kind === kind.id;
  // The checkbox shows the user's choice until the next refresh confirms it.
  const [pinned, setPinned] = useState(reported);
  useEffect(() => setPinned(reported), [reported]);
  const { shown, refusal, commit } = useChoice({
    value: pinned,
    onChange: async (on) => {
      const outcome = await window.panelight.request('pinPane', {
        pane: trial.pane,
        kind: on ? kind.id : null,
      });
      if (outcome.ok) setPinned(on);
      return outcome.ok ? null : outcome.message;
    },
  });
  return (
    <>
      <label class="checkbox">
        <input
          type="checkbox"
          checked={shown}
          onChange={(event) => commit(event.currentTarget.checked)}
        />
        <span class="clip">Pin to {kind.label}</span>
      </label>
      <Refusal reason={refusal} />
    </>
  );
}

function Pane(props: PaneTrialsProps & { trial: PaneTrial }): JSX.Element {
  const { trial, kind, kinds, draft, ruleId, onPick } = props;
  const { verdict } = trial;
  const takenFor = kinds.find(({ id }) => id === trial.kind)?.label ?? trial.kind;
  return (
    <article class="trial" aria-label={trial.location} data-state={verdict.state}>
      <div class="spread">
        <bdi class="label clip">{trial.location}</bdi>
        <bdi class="note clip">
          {trial.pinned ? `pinned to ${takenFor}` : (takenFor ?? trial.command)}
        </bdi>
      </div>
      <p class="verdict">
        <ScreenStateIcon state={verdict.state} />
        <span class="tone" aria-hidden="true">
          {screenStateLabel(verdict.state)}
        </span>
        <span class="note clip">
          {verdict.rule === null ? 'no rule matches' : `rule: ${verdict.rule}`}
        </span>
      </p>
      {verdict.evidence.length > 0 && <pre class="evidence">{verdict.evidence.join('\n')}</pre>}
      <RuleResult trial={trial} ruleId={ruleId} />
      <details>
        <summary>{onPick ? 'Pick a line for the rule' : 'Screen'}</summary>
        {onPick ? (
          <PickLine
            screen={trial.screen}
            onPick={(line) =>
              void conditionFor(line, trial.pane, { id: kind.id, draft }).then(onPick)
            }
          />
        ) : (
          <pre>{trial.screen.trimEnd()}</pre>
        )}
      </details>
      <Pin trial={trial} kind={kind} />
    </article>
  );
}

export function PaneTrials(props: PaneTrialsProps): JSX.Element {
  const outcome = useTrials(props.kind.id, props.draft);
  const isOwn = ({ kind }: PaneTrial): number => Number(kind === props.kind.id);
  const trials = outcome?.ok ? outcome.value.toSorted((a, b) => isOwn(b) - isOwn(a)) : [];
  return (
    <section class="group trials" aria-label="Open panes">
      <h2>Open panes</h2>
      {outcome === null && <p class="note">Reading your panes…</p>}
      {outcome?.ok === false && <Refusal reason={outcome.message} />}
      {outcome?.ok && trials.length === 0 && (
        <p class="note">No tmux pane is open. Open one to try these rules on it.</p>
      )}
      {trials.length > 0 && (
        <div class="panel">
          {trials.map((trial) => (
            <Pane key={trial.pane} {...props} trial={trial} />
          ))}
        </div>
      )}
    </section>
  );
}
