// Finishing a task: what would happen and what would be lost, and the button that agrees to it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Agent } from '../../../main/model/board';
import type { FinishMode, FinishPlan, Sample } from '../../../main/model/finish';
import { fullName } from '../../../main/model/wording';
import { Banner } from '../../shared/banner';
import { VisibleText } from '../reading/visible-text';
import type { PageProps } from '../route';
import { Failure, FULL_HEIGHT, Sheet } from '../sheet';
import { usePoll } from '../use-poll';

const MODES: Record<FinishMode, { label: string; verb: string }> = {
  remove: { label: 'Remove', verb: 'Remove the worktree' },
  merge: { label: 'Merge first', verb: 'Merge and remove' },
  discard: { label: 'Discard the work', verb: 'Discard and remove' },
};

function Listing(props: { title: string; sample: Sample; isLost: boolean }): JSX.Element | null {
  const { count, first } = props.sample;
  return count === 0 ? null : (
    <section aria-label={props.title}>
      <h2>
        {props.title} <span>{count}</span>
        {props.isLost && <span class="pill deleted">Will be lost</span>}
      </h2>
      <ul>
        {first.map((item) => (
          <li key={item}>
            <code>
              <VisibleText text={item} />
            </code>
          </li>
        ))}
        {count > first.length && <li class="note">and {count - first.length} more</li>}
      </ul>
    </section>
  );
}

function Steps({ title, steps }: { title: string; steps: string[] }): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ol>
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </section>
  );
}

function Plan({ plan, mode }: { plan: FinishPlan; mode: FinishMode }): JSX.Element {
  const isLost = mode === 'discard';
  return (
    <>
      {plan.refusals.map((refusal) => (
        <Failure key={refusal} message={refusal} />
      ))}
      <Listing title="Uncommitted files" sample={plan.uncommitted} isLost={isLost} />
      <Listing title="Unmerged commits" sample={plan.unmerged} isLost={isLost} />
      <Listing title="Ignored files" sample={plan.ignored} isLost />
      <Listing title="Unpushed commits" sample={plan.unpushed} isLost={false} />
      {plan.refusals.length === 0 && <Steps title="What happens" steps={plan.steps} />}
    </>
  );
}

type Props = PageProps & { agent: Agent };

function Attempt(
  props: Props & { refusal: string | null; retry: (why: string) => void },
): JSX.Element {
  const { go, agent } = props;
  const { id } = agent;
  const [mode, setMode] = useState<FinishMode>('remove');
  const [progress, setProgress] = useState<'asking' | 'running' | string[]>('asking');
  const [mayInterrupt, setMayInterrupt] = useState(false);
  const { value: plan, failure } = usePoll('planFinish', { id, mode }, 0);
  const isReady = plan?.refusals.length === 0 && (!plan.isAtWork || mayInterrupt);
  const sheet = { title: `Finish ${fullName(agent)}`, back: () => go(null), height: FULL_HEIGHT };

  async function finish(agreed: string): Promise<void> {
    setProgress('running');
    const outcome = await window.panelight.request('finish', { id, mode, agreed });
    if (outcome.ok) setProgress(outcome.value.done);
    else props.retry(outcome.message);
  }

  if (Array.isArray(progress)) {
    return (
      <Sheet {...sheet} foot={<button onClick={sheet.back}>Done</button>}>
        <Banner tone="success" icon="check">
          The task is finished.
        </Banner>
        <div class="details finish">
          <Steps title="What was done" steps={progress} />
        </div>
      </Sheet>
    );
  }
  const modes = (
    <div class="details-head">
      <div class="segments" role="tablist" aria-label="How to finish">
        {(Object.keys(MODES) as FinishMode[]).map((each) => (
          <button
            key={each}
            role="tab"
            aria-selected={each === mode}
            disabled={progress === 'running'}
            onClick={() => setMode(each)}
          >
            {MODES[each].label}
          </button>
        ))}
      </div>
    </div>
  );
  const foot = (
    <>
      {plan?.isAtWork && (
        <label class="hint at-work">
          <input
            type="checkbox"
            checked={mayInterrupt}
            onChange={({ currentTarget }) => setMayInterrupt(currentTarget.checked)}
          />
          It is still at work. End it anyway.
        </label>
      )}
      <button onClick={sheet.back}>Cancel</button>
      <button
        class={mode === 'discard' ? 'primary destructive' : 'primary'}
        data-subject={`${mode} ${plan?.basis}`}
        disabled={!isReady || progress === 'running'}
        onClick={() => plan && void finish(plan.basis)}
      >
        {progress === 'running' ? 'Finishing…' : MODES[mode].verb}
      </button>
    </>
  );
  return (
    <Sheet {...sheet} pinned={modes} foot={foot}>
      <div class="details finish" role="tabpanel" aria-label={MODES[mode].label}>
        <Failure message={failure ?? props.refusal} />
        {plan && <Plan plan={plan} mode={mode} />}
      </div>
    </Sheet>
  );
}

/** After a failure it starts again from a new plan, since the old one may no longer hold. */
export function FinishPage(props: Props): JSX.Element {
  const [refusals, setRefusals] = useState<string[]>([]);
  return (
    <Attempt
      key={refusals.length}
      {...props}
      refusal={refusals.at(-1) ?? null}
      retry={(why) => setRefusals([...refusals, why])}
    />
  );
}
