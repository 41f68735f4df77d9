// The one offer to bring back the agents that went down with their tmux server or the machine.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ResumeOutcome } from '../../../main/model/relaunch';
import { fullName, plural } from '../../../main/model/wording';
import { Banner } from '../../shared/banner';
import { kindLabelOf } from '../../shared/kinds';
import { StateIcon } from '../../shared/state-icon';
import { PlannedCommand } from '../confirm';
import type { PageProps } from '../route';
import { Failure, FULL_HEIGHT, Sheet } from '../sheet';

export function ResumeAllBanner({ view, go }: PageProps): JSX.Element | null {
  const count = view.board.agents.filter(({ interrupted }) => interrupted).length;
  const action = { label: 'Resume all…', run: () => go({ page: 'resume-all' }) };
  return count === 0 ? null : (
    <Banner tone="info" icon="restart" action={action}>
      <strong>{plural(count, 'agent')}</strong> went down with tmux or the machine.
    </Banner>
  );
}

export function ResumeAllPage({ view, go }: PageProps): JSX.Element {
  // Kept as they were, since an agent that is resumed comes back under another id.
  const [agents] = useState(view.board.agents.filter(({ interrupted }) => interrupted));
  const [outcomes, setOutcomes] = useState<ResumeOutcome[]>([]);
  const [failure, setFailure] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  const outcomeOf = (id: string): ResumeOutcome | undefined =>
    outcomes.findLast((outcome) => outcome.id === id);
  const waiting = agents.map(({ id }) => id).filter((id) => outcomeOf(id)?.status !== 'resumed');

  async function resume(ids: string[], agreed: string[] = []): Promise<void> {
    setBusy(true);
    const reply = await window.panelight.request('resumeAll', { ids, agreed });
    setBusy(false);
    setFailure(reply.ok ? null : reply.message);
    if (reply.ok) setOutcomes([...outcomes, ...reply.value]);
  }

  async function leaveClosed(): Promise<void> {
    const reply = await window.panelight.request('leaveClosed', undefined);
    if (reply.ok) go(null);
    else setFailure(reply.message);
  }

  const foot =
    waiting.length === 0 ? (
      <button onClick={() => go(null)}>Done</button>
    ) : (
      <>
        <button data-subject="" disabled={isBusy} onClick={() => void leaveClosed()}>
          Leave closed
        </button>
        <button
          class="primary"
          data-subject=""
          disabled={isBusy}
          onClick={() => void resume(waiting)}
        >
          {isBusy ? 'Resuming…' : 'Resume all'}
        </button>
      </>
    );
  return (
    <Sheet title="Resume all" back={() => go(null)} height={FULL_HEIGHT} foot={foot}>
      <p class="note">Each comes back where it was, with its conversation and its flags.</p>
      <Failure message={failure} />
      <ul class="steps">
        {agents.map((agent) => {
          const outcome = outcomeOf(agent.id);
          const states = { resumed: 'idle', unconfirmed: 'blocked', failed: 'error' } as const;
          return (
            <li key={agent.id}>
              <StateIcon state={outcome ? states[outcome.status] : 'closed'} />
              <div>
                <bdi class="name">{fullName(agent)}</bdi>{' '}
                <span class="kind">{kindLabelOf(view, agent.kind)}</span>
                {outcome?.status === 'resumed' && (
                  <p class="note">{['Resumed.', ...outcome.notes].join(' ')}</p>
                )}
                {outcome?.status === 'failed' && <p class="refusal">{outcome.message}</p>}
                {outcome?.status === 'unconfirmed' && (
                  <>
                    <PlannedCommand plan={outcome.plan} />
                    <button
                      data-subject={outcome.plan.basis}
                      disabled={isBusy}
                      onClick={() => void resume([agent.id], [outcome.plan.basis])}
                    >
                      Resume it like this
                    </button>
                  </>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Sheet>
  );
}
