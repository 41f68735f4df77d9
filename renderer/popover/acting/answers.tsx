import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { roleOf } from '../../../main/model/actions';
import type { Question } from '../../../main/model/board';

/** About how many characters fit across a card, and how many a button's number and edges take. */
const LINE_LENGTH = 54;
const BUTTON_LENGTH = 7;
/** A click that was meant for one dialog must not land on the next. */
const READING_MS = 800;
/** Until the board has caught up with an answer. */
const SETTLING_MS = 2000;

interface AnswersProps {
  id: string;
  question: Question;
  /** The dialog has gone, and its card only keeps its place. */
  over: boolean;
  tabbable: boolean;
}

/** True for a moment after the value has changed. */
function useJustChanged(value: unknown, ms: number): boolean {
  const [settled, setSettled] = useState(value);
  useLayoutEffect(() => {
    if (settled === value) return;
    const timer = window.setTimeout(() => setSettled(value), ms);
    return () => window.clearTimeout(timer);
  }, [value]);
  return settled !== value;
}

/** A dialog's own options, in its own words and order. */
export function Answers({ id, question, over, tabbable }: AnswersProps): JSX.Element {
  const underWay = useRef(false);
  const [pressed, setPressed] = useState<{ question: string; option: number } | null>(null);
  const [answers, setAnswers] = useState(0);
  const [refusal, setRefusal] = useState<string | null>(null);
  const chosen = pressed?.question === question.id ? pressed.option : null;
  const fresh = useJustChanged(question.id, READING_MS);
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
