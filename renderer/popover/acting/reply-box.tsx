import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Agent } from '../../../main/model/board';
import { canDismiss } from '../../../main/model/dismiss';
import { canMessage, changesAction, resumeAction } from '../actions';
import { blankDraft } from '../draft-recipient';
import type { ListControls } from '../entry';
import { LastReply } from '../reading/last-reply';
import { boundTo, keysOf } from '../shortcuts';
import { KeyHint, SendHint, sendOnEnter } from './answer-button';
import { SendReport } from './composer';
import { JumpButton } from './request';

interface ReplyBoxProps {
  agent: Agent;
  /** It has left the queue, and stays only so that nothing moves. */
  over: boolean;
  list: ListControls;
}

/** An open need that is not a dialog: what the agent said last, and a box to reply in. */
export function ReplyBox({ agent, over, list }: ReplyBoxProps): JSX.Element {
  const { id } = agent;
  const { outbox } = list;
  const blank = useRef(blankDraft('message', agent)).current;
  const draft = list.draftOf(agent) ?? blank;
  const progress = outbox.progressOf(draft);
  const isSending = progress?.status === 'sending';
  const subject = JSON.stringify([id, agent.state, agent.since]);
  const send = (confirmed: boolean): void =>
    void outbox.send(draft, id, { confirmed, onSent: () => list.markHandled(agent) });

  return (
    <div class="asked">
      <div class="request-box">
        <LastReply agent={agent} />
      </div>
      <SendReport progress={progress} confirm={() => send(true)} />
      {canMessage(agent) && (
        <textarea
          {...boundTo('write')}
          aria-label="Reply"
          placeholder={`Reply… (${keysOf('write')})`}
          dir="auto"
          value={draft.text}
          readOnly={isSending}
          onInput={({ currentTarget }) => outbox.write({ ...draft, text: currentTarget.value })}
          onKeyDown={sendOnEnter}
        />
      )}
      <div class="bar">
        {canMessage(agent) ? (
          <button
            class="primary verdict"
            data-subject={subject}
            data-sends
            disabled={over || isSending || draft.text.trim() === ''}
            onClick={() => send(false)}
          >
            {isSending ? 'Sending…' : 'Send'}
            {!isSending && <SendHint />}
          </button>
        ) : (
          <JumpButton agent={agent} />
        )}
        {agent.resumable && (
          <button
            class="primary verdict"
            data-subject={subject}
            disabled={over}
            onClick={() => list.run(resumeAction(agent))}
          >
            Resume
          </button>
        )}
        {canDismiss(agent) && (
          <button
            class="verdict"
            {...boundTo('dismiss')}
            data-subject={subject}
            disabled={over}
            onClick={() => list.send('dismiss', { id })}
          >
            Dismiss
            <KeyHint of="dismiss" />
          </button>
        )}
        {agent.repository !== null && (
          <button class="ghost last" onClick={() => list.run(changesAction(agent))}>
            Changes
          </button>
        )}
      </div>
    </div>
  );
}
