import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { FollowUp } from '../../../main/model/actions';
import type { Agent } from '../../../main/model/board';
import { fullName } from '../../../main/model/wording';
import { Banner, type Tone } from '../../shared/banner';
import { kindLabelOf } from '../../shared/kinds';
import { StateIcon } from '../../shared/state-icon';
import { Location } from '../marks';
import { statusOf } from '../phrases';
import type { PageProps } from '../place';
import { Failure, PaneLines, Sheet, SubmitHint } from '../sheet';
import { useKey, withCommandKey } from '../use-key';
import { usePoll } from '../use-poll';
import { Request } from './request';
import type { Outbox, Progress } from './use-outbox';

const TONES: Record<FollowUp['outcome'], Tone> = {
  working: 'success',
  finished: 'success',
  blocked: 'warning',
  idle: 'warning',
  error: 'danger',
  gone: 'danger',
};

function Report(props: { progress: Progress | null; confirm: () => void }): JSX.Element | null {
  const { progress } = props;
  if (progress === null || progress.status === 'sending') return null;
  if (progress.status === 'confirm') {
    return (
      <Banner tone="warning" icon="warning" action={{ label: 'Send anyway', run: props.confirm }}>
        {progress.message}
      </Banner>
    );
  }
  if (progress.status === 'failed') {
    return (
      <>
        <Failure message={progress.message} />
        <PaneLines lines={progress.lines} />
      </>
    );
  }
  const { queued, followUp } = progress;
  const tone = followUp ? TONES[followUp.outcome] : 'success';
  return (
    <>
      <Banner tone={tone} icon={tone === 'success' ? 'check' : 'warning'}>
        <strong>{queued ? 'Sent, and queued behind its work.' : 'Sent.'}</strong>{' '}
        {followUp?.message}
      </Banner>
      <PaneLines lines={followUp?.lines ?? []} />
    </>
  );
}

interface ComposerProps extends PageProps {
  id: string;
  /** Undefined once it has left the board. The text can still be copied. */
  agent: Agent | undefined;
  outbox: Outbox;
}

export function Composer({ view, go, id, agent, outbox }: ComposerProps): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const saved = usePoll('savedActions', { id }, 0).value ?? [];
  const { text, progress } = outbox.draftOf(id);
  const sending = progress?.status === 'sending';

  function send(confirmed: boolean): void {
    void outbox.send(id, confirmed);
    box.current?.focus();
  }

  function insert(addition: string): void {
    outbox.write(id, text.trim() === '' ? addition : `${text.trimEnd()}\n\n${addition}`);
    box.current?.focus();
  }

  useLayoutEffect(() => {
    box.current?.focus();
    // What became of an earlier message is old news by now.
    if (progress?.status === 'sent') outbox.write(id, text);
  }, []);
  useKey((event) => {
    if (event.key === 'Enter' && withCommandKey(event)) send(false);
  });

  return (
    <Sheet
      title={agent ? `Message ${fullName(agent)}` : 'Message'}
      back={() => go(null)}
      foot={
        <>
          <SubmitHint view={view} verb="Send" />
          <button
            class="primary"
            disabled={sending || text.trim() === ''}
            onClick={() => send(false)}
          >
            {sending ? 'Sending…' : 'Send'}
          </button>
        </>
      }
    >
      {agent ? (
        <div class="addressee" data-state={agent.state}>
          <div class="line">
            <StateIcon state={agent.state} />
            <span class="status">{statusOf(agent)}</span>
            <bdi class="kind clip">{kindLabelOf(view, agent.kind)}</bdi>
            <Location agent={agent} />
          </div>
          <Request agent={agent} go={go} />
        </div>
      ) : (
        <Failure message="This agent has left the list." />
      )}
      <textarea
        ref={box}
        aria-label="Message"
        placeholder="What should it do next?"
        dir="auto"
        value={text}
        readOnly={sending}
        onInput={({ currentTarget }) => outbox.write(id, currentTarget.value)}
      />
      {saved.length > 0 && (
        <div class="chips" role="group" aria-label="Saved actions">
          {saved.map((action, index) => (
            <button
              key={index}
              title={action.text ?? action.unavailable}
              disabled={sending || action.text === null}
              onClick={() => action.text !== null && insert(action.text)}
            >
              <bdi class="clip">{action.name}</bdi>
            </button>
          ))}
        </div>
      )}
      <Report progress={progress} confirm={() => send(true)} />
    </Sheet>
  );
}
