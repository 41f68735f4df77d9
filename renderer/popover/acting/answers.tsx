import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { roleOf } from '../../../main/model/actions';
import type { Question } from '../../../main/model/board';
import { isInView } from '../click-guard';
import { useJustChanged } from '../use-just-changed';
import { withCommandKey } from '../use-key';

/**
 * Roughly how many characters fit across a card, and how many a button's number and padding use.
 */
const LINE_LENGTH = 54;
const BUTTON_LENGTH = 7;
/** How long the buttons stay disabled after an answer, while the board catches up. */
const SETTLING_MS = 2000;
/** Matches more than the role `deny`: "No, keep planning" and "Cancel" allow nothing either. */
const REFUSES = /^(?:\(n\)o|no|deny|reject|cancel|don['’]t trust)\b/i;

interface AnswersProps {
  id: string;
  question: Question;
  /** The user can see the whole request. Until then it can only be denied. */
  canAllow: boolean;
  /** The dialog has closed. */
  over: boolean;
  tabbable?: boolean;
  onAnswered?: () => void;
}

/** The option number for a shortcut such as Cmd+1, or null. */
export function optionOf(event: KeyboardEvent): number | null {
  const digit = /^Digit([1-9])$/.exec(event.code)?.[1];
  return digit !== undefined && withCommandKey(event) ? Number(digit) : null;
}

/**
 * Presses an option for a shortcut. If it cannot be used yet, opens the review or scrolls to it.
 */
export function pressOption(within: Element, option: number): void {
  const button = within.querySelector<HTMLButtonElement>(`.options > :nth-child(${option})`);
  if (button === null) return;
  if (button.disabled) within.querySelector<HTMLElement>('.review')?.click();
  else if (button.dataset.role === 'deny' || isInView(button)) button.click();
  else button.scrollIntoView({ block: 'nearest' });
}

/** A button for each of a dialog's options, in the dialog's own words and order. */
export function Answers(props: AnswersProps): JSX.Element {
  const { id, question, canAllow, over, tabbable = true } = props;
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
    if (outcome.ok) {
      setAnswers((count) => count + 1);
      return props.onAnswered?.();
    }
    setPressed(null);
    setRefusal(outcome.message);
  }

  const length = question.options.reduce((sum, { label }) => sum + label.length + BUTTON_LENGTH, 0);
  const busy = underWay.current || settling;
  return (
    // A click between the buttons, or on a disabled one, must not jump to the pane.
    <div class="answers" onClick={(event) => event.stopPropagation()}>
      <div
        class={length > LINE_LENGTH ? 'options stacked' : 'options'}
        role="group"
        aria-label="Answers"
      >
        {question.options.map(({ label }, index) => {
          const role = REFUSES.test(label) ? 'deny' : roleOf(label);
          const withheld = over || (role !== 'deny' && !canAllow);
          return (
            <button
              key={index}
              class={role === 'allow' ? 'primary' : undefined}
              data-role={role}
              data-subject={JSON.stringify([id, question.id, question.text, withheld])}
              aria-label={label}
              aria-pressed={(busy || over) && chosen === index + 1 ? true : undefined}
              tabIndex={tabbable ? 0 : -1}
              disabled={withheld || busy}
              onClick={() => void answer(index + 1, label)}
            >
              <span class="number">{index + 1}</span>
              <bdi>{label}</bdi>
            </button>
          );
        })}
      </div>
      {refusal !== null && (
        <p class="refusal" role="alert" title="Click to close" onClick={() => setRefusal(null)}>
          {refusal}
        </p>
      )}
    </div>
  );
}
