import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { roleOf } from '../../../main/model/actions';
import type { Agent, Question } from '../../../main/model/board';
import { detailOf } from '../../../main/model/wording';
import { timeOfDay } from '../phrases';
import { READING_MS, useJustChanged } from '../use-just-changed';

/** About how many characters fit across a card, and how many a button's number and edges take. */
const LINE_LENGTH = 54;
const BUTTON_LENGTH = 7;
/** Until the board has caught up with an answer. */
const SETTLING_MS = 2000;

interface RequestProps {
  agent: Agent;
  /** The dialog has gone, and its card only keeps its place. */
  over?: boolean;
  tabbable?: boolean;
}

/** What an agent asks or reports, with the means to answer if it is a dialog. */
export function Request({ agent, over = false, tabbable = true }: RequestProps): JSX.Element {
  const { id, state, question, resetsAt } = agent;
  const detail = detailOf(agent);
  const fresh = useJustChanged(question?.id, READING_MS);
  return (
    <>
      {detail && <p class={state === 'blocked' ? 'request whole' : 'request'}>{detail}</p>}
      {resetsAt !== null && <p class="resets">Resets {timeOfDay(resetsAt)}</p>}
      {question !== null && question.options.length > 0 && (
        <Answers {...{ id, question, over, fresh, tabbable }} />
      )}
    </>
  );
}

interface AnswersProps {
  id: string;
  question: Question;
  over: boolean;
  fresh: boolean;
  tabbable: boolean;
}

/** A dialog's own options, in its own words and order. */
function Answers({ id, question, over, fresh, tabbable }: AnswersProps): JSX.Element {
  const underWay = useRef(false);
  const [pressed, setPressed] = useState<{ question: string; option: number } | null>(null);
  const [answers, setAnswers] = useState(0);
  const [refusal, setRefusal] = useState<string | null>(null);
  const chosen = pressed?.question === question.id ? pressed.option : null;
  const settling = useJustChanged(answers, SETTLING_MS) && chosen !== null;

  async function answer(option: number, label: string): Promise<void> {
    if (underWay.current) return;
    underWay.current = true;
    setRefusal(null);
    setPressed({ question: question.id, option });
    const payload = { id, question: question.id, option, label };
    const outcome = await window.panelight.request('answer', payload);
    underWay.current = false;
    if (outcome.ok) return setAnswers((count) => count + 1);
    setPressed(null);
    setRefusal(outcome.message);
  }

  const length = question.options.reduce((sum, { label }) => sum + label.length + BUTTON_LENGTH, 0);
  const busy = underWay.current || settling;
  return (
    // A click that misses a button, or meets a disabled one, is not a jump.
    <div onClick={(event) => event.stopPropagation()}>
      <div
        class={length > LINE_LENGTH ? 'options stacked' : 'options'}
        role="group"
        aria-label="Answers"
      >
        {question.options.map(({ label }, index) => (
          <button
            key={index}
            class={roleOf(label) === 'allow' ? 'primary' : undefined}
            aria-label={label}
            aria-pressed={(busy || over) && chosen === index + 1 ? true : undefined}
            tabIndex={tabbable ? 0 : -1}
            disabled={over || busy || fresh}
            onClick={({ detail: clicks }) => clicks <= 1 && void answer(index + 1, label)}
          >
            <span class="number">{index + 1}</span>
            <bdi>{label}</bdi>
          </button>
        ))}
      </div>
      {refusal !== null && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}
