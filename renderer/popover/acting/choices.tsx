// The answers to a question, or to a form of several.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Question } from '../../../main/model/board';
import { takesText } from '../../../main/model/options';
import type { FormQuestion } from '../../../main/model/request';
import { Icon } from '../../shared/icon';
import { Code } from '../reading/code';
import { Prose } from '../reading/request-body';
import { VisibleText } from '../reading/visible-text';
import { boundTo, keysOf } from '../shortcuts';
import { guarded, sendOnEnter, type Controls } from './answer-button';
import { REFUSES } from './use-answer';

/** Without the agent's records, only the question on its screen is known. */
function formOf({ body, text, options, hasBoxes }: Question): FormQuestion[] {
  if (body?.form === 'questions') return body.questions;
  const listed = options.map(({ label }) => ({ label, description: null }));
  return [{ question: text, multiple: hasBoxes === true, options: listed }];
}

type Props = Controls & { frame: (content: ComponentChildren) => JSX.Element };

/** One question at a time. A lone question with one answer is sent as soon as that is chosen. */
export function Choices(props: Props): JSX.Element | null {
  const { question, answering, isClosed } = props;
  const { typed, submit, advance } = answering;
  const { step, chosen } = answering.progress;
  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => top.current?.parentElement?.scrollTo(0, 0), [step]);
  const form = formOf(question);
  const current = form[step];
  if (current === undefined) return null;

  const isFromScreen = question.body?.form !== 'questions';
  const isImmediate = form.length === 1 && !current.multiple;
  // The model writes the options of a question, so one that begins with "No" may still do anything.
  const canRefuse = isImmediate && question.type !== 'question';
  const isLast = step === form.length - 1;
  const isTextField = (label: string): boolean => isFromScreen && takesText(label);
  const canType = !isFromScreen || current.options.some(({ label }) => isTextField(label));
  // Where only one answer is wanted, typed text takes the place of the chosen option.
  const answers = form.map(({ multiple }, index) => {
    const text = typed(index).trim() === '' ? undefined : typed(index);
    const options = text === undefined || multiple ? (chosen[index] ?? []) : [];
    return { options, ...(text !== undefined && { text }) };
  });
  const isAnswered = answers.map(({ options, text }) => options.length > 0 || text !== undefined);
  const ticked = answers[step]?.options ?? [];

  function choose(option: number, label: string): void {
    if (isImmediate && isFromScreen) return submit({ by: 'option', option, label });
    if (isImmediate) return submit({ by: 'form', answers: [{ options: [option] }] });
    if (current?.multiple) {
      const others = ticked.filter((each) => each !== option);
      const now = ticked.includes(option) ? others : [...others, option].sort((a, b) => a - b);
      return advance({ chosen: { ...chosen, [step]: now } });
    }
    advance({ chosen: { ...chosen, [step]: [option] }, step: isLast ? step : step + 1 });
  }

  const role = isImmediate ? undefined : current.multiple ? 'checkbox' : 'radio';
  const isReplaced = role === 'radio' && answers[step]?.text !== undefined;
  const content = (
    <div ref={top} class="choices">
      <div class="asks" aria-live="polite">
        {form.length > 1 && <p class="note">{`Question ${step + 1} of ${form.length}`}</p>}
        {question.type === 'question' ? (
          <Prose text={current.question} />
        ) : (
          <Code text={current.question} />
        )}
      </div>
      <div class="options" role={role === 'radio' ? 'radiogroup' : 'group'} aria-label="Answers">
        {current.options.map(({ label, description }, index) =>
          isTextField(label) ? null : (
            <button
              key={index}
              {...guarded(props, canRefuse && REFUSES.test(label))}
              {...(isReplaced && { disabled: true })}
              role={role}
              aria-checked={role && ticked.includes(index + 1)}
              data-option={index + 1}
              data-label={label}
              onClick={() => choose(index + 1, label)}
            >
              <span class="number" aria-hidden="true">
                {ticked.includes(index + 1) ? <Icon name="check" /> : index + 1}
              </span>
              <bdi>
                <VisibleText text={label} prose />{' '}
                <span class="description">
                  <VisibleText text={description ?? ''} prose />
                </span>
              </bdi>
            </button>
          ),
        )}
      </div>
    </div>
  );
  return (
    <>
      {props.frame(content)}
      {(canType || !isImmediate) && (
        <div class="bar">
          {step > 0 && (
            <button
              {...boundTo('previous')}
              aria-label="Previous question"
              onClick={() => advance({ step: step - 1 })}
            >
              <Icon name="back" />
            </button>
          )}
          {canType && (
            <input
              type="text"
              {...boundTo('write')}
              aria-label="Your own answer"
              placeholder={`Or type an answer (${keysOf('write')})`}
              dir="auto"
              value={typed(step)}
              readOnly={answering.isBusy}
              onInput={({ currentTarget }) => answering.type(step, currentTarget.value)}
              onKeyDown={sendOnEnter}
            />
          )}
          <button
            class="primary last send"
            {...guarded(props, false)}
            {...((isClosed || !isAnswered[step]) && { disabled: true })}
            data-sends
            onClick={() => (isLast ? submit({ by: 'form', answers }) : advance({ step: step + 1 }))}
          >
            {isLast ? 'Submit' : 'Next'}
          </button>
        </div>
      )}
    </>
  );
}
