import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FollowUp } from '../../../main/model/actions';
import type { Agent } from '../../../main/model/board';
import type { Draft } from '../../../main/model/drafts';
import { fullName } from '../../../main/model/wording';
import { Banner, type Tone } from '../../shared/banner';
import { kindLabelOf } from '../../shared/kinds';
import { StateIcon } from '../../shared/state-icon';
import { hasPane } from '../actions';
import { addresseeOf, addressOf } from '../draft-recipient';
import { Location } from '../indicators';
import { statusOf, whereabouts } from '../phrases';
import { LastReply } from '../reading/last-reply';
import type { PageProps } from '../route';
import { Failure, FULL_HEIGHT, PaneLines, Sheet, SubmitHint } from '../sheet';
import { pressShortcut, shortcutOf } from '../shortcuts';
import type { DraftStore } from '../use-drafts';
import { READING_MS, useJustChanged } from '../use-just-changed';
import { useKey, withCommandKey } from '../use-key';
import { usePoll } from '../use-poll';
import { HeldMessages } from './held-messages';
import type { Outbox, Progress } from './use-outbox';

const TONES: Record<FollowUp['outcome'], Tone> = {
  working: 'success',
  finished: 'success',
  blocked: 'warning',
  idle: 'warning',
  error: 'danger',
  gone: 'danger',
};

export function SendReport(props: {
  progress: Progress | null;
  confirm: () => void;
}): JSX.Element | null {
  const { progress } = props;
  if (progress === null || progress.status === 'sending' || progress.status === 'held') return null;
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

/** Lets the user pick another agent for a draft whose agent has closed or left the list. */
function OtherAgents(props: { agents: Agent[]; choose: (agent: Agent) => void }): JSX.Element {
  return (
    <select
      aria-label="Send it to"
      value=""
      onChange={({ currentTarget }) => {
        const agent = props.agents.find(({ id }) => id === currentTarget.value);
        if (agent) props.choose(agent);
      }}
    >
      <option value="">Choose another agent for it…</option>
      {props.agents.map((agent) => (
        <option key={agent.id} value={agent.id}>
          {fullName(agent)} · {whereabouts(agent)}
        </option>
      ))}
    </select>
  );
}

interface ComposerProps extends PageProps {
  /** The draft as it was when the page opened. */
  opened: Draft;
  drafts: DraftStore;
  outbox: Outbox;
}

export function Composer({ view, go, opened, drafts, outbox }: ComposerProps): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [to, setTo] = useState(opened.to);
  const agent = addresseeOf(to, view.board);
  const id = agent?.id ?? to.id;
  const text = drafts.texts.find(({ key }) => key === opened.key)?.text ?? '';
  const draft = { ...opened, to: agent ? addressOf(agent) : to, text };
  const saved = usePoll('savedActions', { id }, 0).value ?? [];
  const progress = outbox.progressOf(draft);
  const sending = progress?.status === 'sending';
  const reachable = agent !== undefined && hasPane(agent);
  const subject = JSON.stringify([id, agent?.question?.id]);
  const subjectIsNew = useJustChanged(subject, READING_MS);
  const write = (typed: string): void => outbox.write({ ...draft, text: typed });

  const isBusy = reachable && ['working', 'retrying', 'stuck', 'blocked'].includes(agent.state);
  const whenIdle = useRef(false);

  function send(confirmed: boolean, holds = whenIdle.current): void {
    whenIdle.current = holds;
    if (reachable) void outbox.send(draft, id, { confirmed, whenIdle: holds });
    box.current?.focus();
  }

  function insert(addition: string): void {
    write(text.trim() === '' ? addition : `${text.trimEnd()}\n\n${addition}`);
    box.current?.focus();
  }

  function readdress(other: Agent): void {
    setTo(addressOf(other));
    outbox.write({ ...draft, to: addressOf(other) });
  }

  function discard(): void {
    write('');
    go(null);
  }

  useLayoutEffect(() => box.current?.focus(), []);
  useKey((event) => {
    if (event.key === 'Enter' && withCommandKey(event) && !subjectIsNew)
      send(false, event.shiftKey);
    else if (shortcutOf(event) === 'takeBack') pressShortcut(document.body, 'takeBack');
  });

  return (
    <Sheet
      title={`Message ${draft.to.name}`}
      back={() => go(null)}
      height={FULL_HEIGHT}
      foot={
        <>
          <SubmitHint view={view} verb="Send" />
          <button data-subject={draft.key} disabled={sending || text === ''} onClick={discard}>
            Discard
          </button>
          {isBusy && (
            <button
              data-subject={subject}
              disabled={sending || text.trim() === ''}
              onClick={() => send(false, true)}
            >
              Send when ready
            </button>
          )}
          <button
            class="primary send"
            data-subject={subject}
            disabled={sending || !reachable || text.trim() === ''}
            onClick={() => send(false, false)}
          >
            {sending ? 'Sending…' : 'Send'}
          </button>
        </>
      }
    >
      <div class="asked composer">
        <div class="addressee" data-state={agent?.state}>
          <div class="line">
            {agent ? (
              <>
                <StateIcon state={agent.state} />
                <span class="status">{statusOf(agent)}</span>
                <bdi class="kind clip">{kindLabelOf(view, agent.kind)}</bdi>
                <Location agent={agent} />
              </>
            ) : (
              'This agent has left the list.'
            )}
          </div>
        </div>
        <div class="request-box">{agent && <LastReply agent={agent} />}</div>
        {agent && (
          <HeldMessages agent={agent} onTakenBack={(taken) => drafts.append(draft, taken)} />
        )}
        <textarea
          ref={box}
          aria-label="Message"
          placeholder="What should it do next?"
          dir="auto"
          value={text}
          readOnly={sending}
          onInput={({ currentTarget }) => write(currentTarget.value)}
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
        {!reachable && (
          <OtherAgents agents={view.board.agents.filter(hasPane)} choose={readdress} />
        )}
        <SendReport progress={progress} confirm={() => send(true)} />
      </div>
    </Sheet>
  );
}
