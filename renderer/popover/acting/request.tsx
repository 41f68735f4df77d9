// A request with its answers, in the queue or on a page of its own.
import type { ComponentChildren, JSX } from 'preact';
import type { Agent, Missing, Question } from '../../../main/model/board';
import { Icon } from '../../shared/icon';
import { canJump, hasPane } from '../actions';
import { RequestBody } from '../reading/request-body';
import { turnPage, useReading } from '../reading/use-reading';
import { useWhollyInView } from '../use-in-view';
import { Choices } from './choices';
import { useAnswer, type Answering, type Asked } from './use-answer';
import { Verdict } from './verdict';

const WHAT_IS_MISSING: Record<Missing, string> = {
  part: 'Part of this request is not on the agent’s screen, so it cannot be allowed here.',
  spacing: 'The pane wraps this text, so a line break may stand for a space, or for nothing.',
  unchecked: 'This sort of dialog may not show all that it would allow.',
};

/** The request of an agent that waits at a dialog, and not one asked in prose. */
export function dialogOf({ question, state }: Agent): Question | null {
  return state === 'blocked' ? question : null;
}

/** Whether its options are alternatives to pick from, and not a matter of allowing or denying. */
function isChoice({ type, options }: Question): boolean {
  return type === 'question' || (type === 'other' && options.every(({ effect }) => !effect));
}

function canAnswer(agent: Agent, { options, body, hasChannel }: Question): boolean {
  return (
    (hasPane(agent) || hasChannel === true) && (options.length > 0 || body?.form === 'questions')
  );
}

export function JumpButton({ agent }: { agent: Agent }): JSX.Element | null {
  const jump = (): void => void window.panelight.request('jump', { id: agent.id });
  return canJump(agent) ? (
    <button data-subject={agent.id} onClick={jump}>
      {hasPane(agent) ? 'Open pane' : 'Jump to it'}
    </button>
  ) : null;
}

interface RequestProps extends Asked {
  /** The dialog has closed, and stays only so that nothing moves. */
  over: boolean;
  /** Opens the request on its own page. Absent on that page, where it counts as reviewed. */
  review?: () => void;
}

function OneRequest(props: RequestProps & { answering: Answering }): JSX.Element {
  const { agent, question, over, review, answering } = props;
  const { box, hasMore, hasReachedEnd } = useReading(
    JSON.stringify([question.text, question.body]),
  );
  const isClipped = useWhollyInView(box) === false;
  const missing = question.complete ? null : (question.missing ?? 'part');
  const isReviewed = missing === null || (missing !== 'part' && review === undefined);
  const isAnswerable = canAnswer(agent, question);
  // Choices follow their question in the box, so whoever sees one has passed the question's end.
  const isRead = !isClipped && (hasReachedEnd || isChoice(question));
  const readOn = (): void => turnPage(document.body, 1);

  const reviewButton = (label: string, run: () => void): JSX.Element => (
    <button
      class={missing === 'part' ? undefined : 'review'}
      data-subject={question.id}
      disabled={over}
      onClick={run}
    >
      {label}
    </button>
  );
  const frame = (content: ComponentChildren): JSX.Element => (
    <>
      <div class="request-box">
        <div class="reading request" ref={box} role="region" aria-label="The request" tabIndex={0}>
          {content}
        </div>
        {(hasMore || isClipped) && (
          <div class={isRead || !isAnswerable ? 'cut quiet' : 'cut'} role="note">
            {isClipped ? 'Some of this request is cut off.' : 'There is more below.'}
            {!isRead &&
              !isClipped &&
              isReviewed &&
              isAnswerable &&
              ' Scroll to the end to allow it.'}
            {review ? reviewButton('Show all', review) : reviewButton('Read on', readOn)}
          </div>
        )}
      </div>
      {missing !== null && isAnswerable && (
        <div class="missing-notice" role="note">
          <Icon name="warning" />
          <p>{WHAT_IS_MISSING[missing]}</p>
          {review && missing !== 'part' ? (
            reviewButton('Review', review)
          ) : (
            <JumpButton agent={agent} />
          )}
        </div>
      )}
      {answering.refusal !== null && (
        <p class="refusal" role="alert">
          {answering.refusal}
        </p>
      )}
    </>
  );

  if (!isAnswerable) {
    return (
      <div class="asked">
        {frame(<RequestBody question={question} folder={agent.cwd} />)}
        {/* Outside tmux, the reason offers a hook if one would let it be answered here. */}
        {!hasPane(agent) && agent.reason !== null && <p class="note offer">{agent.reason}</p>}
        <div class="bar">
          <JumpButton agent={agent} />
          <p class="note">It can be answered only where it runs.</p>
        </div>
      </div>
    );
  }
  const controls = {
    question,
    answering,
    canAllow: isRead && isReviewed,
    isClosed: over || answering.isBusy,
    subject: [agent.id, question.id, question.text],
  };
  return (
    <div class="asked">
      {isChoice(question) ? (
        <Choices {...controls} frame={frame} />
      ) : (
        <>
          {frame(<RequestBody question={question} folder={agent.cwd} />)}
          <Verdict {...controls} />
        </>
      )}
    </div>
  );
}

/** The key keeps what was read or chosen from carrying over to the agent's next request. */
export function Request(props: RequestProps): JSX.Element {
  return <OneRequest key={props.question.id} {...props} answering={useAnswer(props)} />;
}
