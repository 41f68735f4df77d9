import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LAUNCH_STEPS, type Launch, type LaunchStep } from '../../../main/model/launch';
import type { State } from '../../../main/model/states';
import { Banner } from '../../shared/banner';
import { StateIcon } from '../../shared/state-icon';
import type { PageProps } from '../route';
import { Failure, PaneLines, Sheet } from '../sheet';
import { useCommands } from '../use-commands';
import type { DraftStore } from '../use-drafts';
import { usePoll, type Polled } from '../use-poll';

const HEIGHT = 520;

const STEP_STYLES: Record<LaunchStep['status'], { state: State | null; word: string }> = {
  pending: { state: null, word: 'To do' },
  running: { state: 'working', word: 'Running' },
  'needs-you': { state: 'blocked', word: 'Needs you' },
  done: { state: 'idle', word: 'Done' },
  skipped: { state: null, word: 'Skipped' },
  failed: { state: 'error', word: 'Failed' },
};

const TITLES: Record<Launch['status'], string> = {
  running: 'Starting an agent',
  done: 'Agent started',
  failed: 'The agent did not start',
};

const TONES = { running: 'info', done: 'success', failed: 'danger' } as const;

/** Polls the launches, but only while one of them is running. */
function useLaunches(): Polled<Launch[]> {
  return usePoll('launches', undefined, (launches) =>
    launches?.some(({ status }) => status === 'running') ? 1 : 0,
  );
}

/** Banners under the list that lead back to the launches whose page the user left. */
export function LaunchBanners({ go }: Pick<PageProps, 'go'>): JSX.Element {
  const [cleared, setCleared] = useState<string[]>([]);
  const launches = useLaunches().value?.filter(({ id }) => !cleared.includes(id));
  function clear(launch: string): void {
    setCleared([...cleared, launch]);
    void window.panelight.request('clearLaunch', { launch });
  }
  return (
    <>
      {launches?.map(({ id, status, branch }) => (
        <Banner
          key={id}
          tone={TONES[status]}
          icon={status === 'failed' ? 'warning' : 'branch'}
          action={
            status === 'done'
              ? { label: 'Close', run: () => clear(id) }
              : { label: 'Show', run: () => go({ page: 'launch', launch: id }) }
          }
        >
          <strong>{TITLES[status]}</strong> {branch !== null && `on ${branch}`}
        </Banner>
      ))}
    </>
  );
}

function Step({ id, status, detail }: LaunchStep): JSX.Element {
  const { state, word } = STEP_STYLES[status];
  return (
    <li data-status={status} aria-label={`${LAUNCH_STEPS[id]}: ${word}`}>
      {state ? <StateIcon state={state} /> : <span class="bullet" />}
      <div>
        {LAUNCH_STEPS[id]}
        {detail !== null && <p class="note">{detail}</p>}
      </div>
    </li>
  );
}

export function LaunchPage(props: PageProps & { id: string; drafts: DraftStore }): JSX.Element {
  const { id, go } = props;
  const launches = useLaunches();
  const { send, failure } = useCommands(go);
  const launch = launches.value?.find((each) => each.id === id);
  const clear = (): void => send('clearLaunch', { launch: id });

  function leave(): void {
    if (launch?.status === 'done') clear();
    go(null);
  }

  if (launch === undefined) {
    return (
      <Sheet title={TITLES.running} back={leave} height={HEIGHT}>
        <Failure message={launches.failure} />
      </Sheet>
    );
  }

  const { status, steps, task, agent, message } = launch;
  function discard(): void {
    clear();
    go(null);
  }
  function retry(): void {
    // The form may hold another task by now, which must not be lost.
    const { form, changeForm } = props.drafts;
    changeForm({ task: form.task.trim() === '' ? task : `${task}\n\n${form.task}` });
    clear();
    go({ page: 'new' });
  }

  const foot =
    status === 'failed' ? (
      <>
        <button data-subject={id} onClick={discard}>
          Discard
        </button>
        <button class="primary" onClick={retry}>
          Edit and try again
        </button>
      </>
    ) : (
      <>
        {status === 'running' && <span class="hint">It goes on if you close this.</span>}
        {status === 'running' ? (
          <button data-subject={id} onClick={() => send('cancelLaunch', { launch: id })}>
            Cancel
          </button>
        ) : (
          <button onClick={leave}>Done</button>
        )}
        {agent !== null && (
          <button class="primary" onClick={() => send('jump', { id: agent })}>
            Jump to pane
          </button>
        )}
      </>
    );
  return (
    <Sheet title={TITLES[status]} back={leave} foot={foot} height={HEIGHT}>
      <div class="addressee">
        <p class="prose task">{task}</p>
      </div>
      <ol class="steps">
        {steps.map((step) => (
          <Step key={step.id} {...step} />
        ))}
      </ol>
      {steps.some((step) => step.status === 'needs-you') && (
        <Banner tone="warning" icon="warning" action={{ label: 'Answer', run: leave }}>
          The agent asks you something first. It gets the task after that.
        </Banner>
      )}
      {status === 'done' && message !== null && (
        <Banner tone="success" icon="check">
          {message}
        </Banner>
      )}
      <Failure message={failure ?? (status === 'failed' ? message : null)} />
      <PaneLines lines={launch.lines} />
    </Sheet>
  );
}
