import type { JSX } from 'preact';
import type { Agent } from '../../../main/model/board';
import { detailOf } from '../../../main/model/wording';
import { timeOfDay } from '../phrases';
import { usePoll } from '../use-poll';
import { Markdown } from './markdown';
import { Prose } from './request-body';

/** About a screenful, as a reply is drawn in the popover's first frames. */
const FIRST_CHARACTERS = 1500;

function Reply({ agent }: { agent: Agent }): JSX.Element {
  const { value: reply } = usePoll('getLastReply', { id: agent.id }, 0);
  const detail = detailOf(agent);
  const isTrouble = agent.state === 'error' || agent.state === 'stuck';
  return (
    <div class="reading" role="region" aria-label="Its last reply" tabIndex={0}>
      {detail !== null && (isTrouble || !reply?.text) && (
        <div class={isTrouble ? 'trouble' : undefined}>
          <Prose text={detail} />
          {agent.resetsAt !== null && <p class="note">Resets {timeOfDay(agent.resetsAt)}</p>}
        </div>
      )}
      {reply?.text && (
        <>
          {isTrouble && <p class="note">Its last reply</p>}
          {!reply.complete && <p class="note">This may be only part of the reply.</p>}
          <Markdown text={reply.text} first={FIRST_CHARACTERS} />
        </>
      )}
    </div>
  );
}

/** What went wrong, if anything, and the whole last reply. It is read again at each new state. */
export function LastReply({ agent }: { agent: Agent }): JSX.Element {
  return <Reply key={`${agent.id} ${agent.since}`} agent={agent} />;
}
