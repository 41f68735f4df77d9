import { Fragment, type JSX, type Ref } from 'preact';
import { useRef } from 'preact/hooks';
import type { Agent, Missing, Question } from '../../../main/model/board';
import { detailOf } from '../../../main/model/wording';
import { Icon } from '../../shared/icon';
import { hasPane } from '../actions';
import { timeOfDay } from '../phrases';
import type { PageProps } from '../route';
import { useWhollyInView } from '../use-in-view';
import { Answers } from './answers';

const WHAT_IS_MISSING: Record<Missing, string> = {
  part: 'Part of this request is not on the agent’s screen, so it cannot be allowed here.',
  spacing: 'The pane wraps this text, so a line break may stand for a space, or for nothing.',
  unchecked: 'This sort of dialog may not show all that it would allow.',
};

export function missingFrom({ complete, missing }: Question): Missing | null {
  return complete ? null : (missing ?? 'part');
}

/** The request of an agent that shows a dialog with options. */
export function dialogOf({ question }: Agent): Question | null {
  return question !== null && question.options.length > 0 ? question : null;
}

/** Each line is its own element, so that CSS can mark the lines that wrap in the popover. */
export function RequestText(props: { text: string; box?: Ref<HTMLParagraphElement> }): JSX.Element {
  return (
    <p class="request whole" ref={props.box ?? null}>
      {props.text.split('\n').map((line, index) => (
        <Fragment key={index}>
          {index > 0 && '\n'}
          <span>{line}</span>
        </Fragment>
      ))}
    </p>
  );
}

/** Warns that a request's text is incomplete. Shows `offer`, or else a button to open the pane. */
export function MissingNotice(props: {
  agent: Agent;
  missing: Missing;
  offer?: JSX.Element | undefined;
}): JSX.Element {
  const { agent, missing } = props;
  const jump = (): void => void window.panelight.request('jump', { id: agent.id });
  return (
    <div class="missing-notice" role="note" onClick={(event) => event.stopPropagation()}>
      <Icon name="warning" />
      <p>{WHAT_IS_MISSING[missing]}</p>
      {props.offer ?? (hasPane(agent) && <button onClick={jump}>Open pane</button>)}
    </div>
  );
}

interface RequestProps extends Pick<PageProps, 'go'> {
  agent: Agent;
  /** The dialog has closed, and its card stays only so that the list does not move. */
  over?: boolean;
  tabbable?: boolean;
}

function Dialog(props: RequestProps & { question: Question }): JSX.Element {
  const { agent, question, go, over = false, tabbable = true } = props;
  const box = useRef<HTMLParagraphElement>(null);
  const isCut = useWhollyInView(box) === false;
  const missing = missingFrom(question);
  const review = (label: string): JSX.Element => (
    <button
      class={missing === 'part' ? undefined : 'review'}
      data-subject={question.id}
      tabIndex={tabbable ? 0 : -1}
      disabled={over}
      onClick={(event) => {
        event.stopPropagation();
        go({ page: 'request', agent, question });
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="request-box">
        <RequestText text={detailOf(agent) ?? ''} box={box} />
        {isCut && (
          <div class="cut" role="note">
            Some of this request is cut off. {review('Show all')}
          </div>
        )}
      </div>
      {missing !== null && (
        <MissingNotice
          {...{ agent, missing }}
          offer={missing === 'part' ? undefined : review('Review')}
        />
      )}
      <Answers
        id={agent.id}
        canAllow={!isCut && missing === null}
        {...{ question, over, tabbable }}
      />
    </>
  );
}

/** What an agent asks or reports, with answer buttons if it is a dialog. */
export function Request(props: RequestProps): JSX.Element {
  const { agent } = props;
  const question = dialogOf(agent);
  const detail = question === null && detailOf(agent);
  return (
    <div class="asked">
      {question !== null && <Dialog {...props} question={question} />}
      {detail && (
        <p class={agent.state === 'blocked' ? 'request unclamped' : 'request'}>{detail}</p>
      )}
      {agent.resetsAt !== null && <p class="resets">Resets {timeOfDay(agent.resetsAt)}</p>}
    </div>
  );
}
