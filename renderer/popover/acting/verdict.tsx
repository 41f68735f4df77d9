// The answers to a permission or a plan.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Answer } from '../../../main/model/answer';
import { indexOfEffect, takesText } from '../../../main/model/options';
import { denialWarning } from '../../../main/model/question';
import { Icon } from '../../shared/icon';
import { Confirm } from '../confirm';
import { VisibleText } from '../reading/visible-text';
import { boundTo } from '../shortcuts';
import { guarded, KeyHint, SendHint, sendOnEnter, type Controls } from './answer-button';
import { REFUSES } from './use-answer';

interface Option {
  /** Counted from 1, as in the dialog. */
  number: number;
  label: string;
  isLasting: boolean;
}

/** A plain denial names its option, so that the label is checked before any key is sent. */
function denial({ number, label }: Option, reason: string): Answer {
  if (reason.trim() !== '') return { by: 'effect', effect: 'deny', text: reason };
  return takesText(label)
    ? { by: 'effect', effect: 'deny' }
    : { by: 'option', option: number, label };
}

/** The options other than Allow and Deny, in the dialog's own words. */
function MoreAnswers(props: Controls & { options: Option[]; close: () => void }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  // The list takes the focus, and not its first option, which a second Enter would choose.
  useLayoutEffect(() => list.current?.focus(), []);

  function onKeyDown(event: KeyboardEvent): void {
    const buttons = [...(list.current?.querySelectorAll<HTMLElement>('button:enabled') ?? [])];
    const at = buttons.indexOf(event.target as HTMLElement);
    if (event.key === 'Escape') props.close();
    else if (event.key === 'ArrowDown') buttons[at + 1]?.focus();
    else if (event.key === 'ArrowUp') buttons[at - 1]?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div
      ref={list}
      class="options more-answers"
      role="group"
      aria-label="More answers"
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      {props.options.map(({ number, label, isLasting }) => (
        <button
          key={number}
          {...guarded(props, REFUSES.test(label))}
          data-option={number}
          data-label={label}
          onClick={() => props.answering.submit({ by: 'option', option: number, label })}
        >
          <span class="number" aria-hidden="true">
            {number}
          </span>
          <bdi>
            <VisibleText text={label} prose />
          </bdi>
          {isLasting && <span class="pill bypass">Lasting</span>}
        </button>
      ))}
    </div>
  );
}

/** Allow and Deny keep their places whatever the dialog's order. The rest is one step further. */
export function Verdict(props: Controls): JSX.Element {
  const { question, answering, isClosed } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  const reason = answering.typed(0);
  const [shown, show] = useState<'reason' | 'more' | null>(reason === '' ? null : 'reason');
  const options = question.options.map(({ label, effect }, index) => ({
    number: index + 1,
    label,
    isLasting: effect === 'allow-always',
  }));
  const allow = options[indexOfEffect(question.options, 'allow') ?? -1];
  const deny = options[indexOfEffect(question.options, 'deny') ?? -1];
  const others = options.filter((option) => option !== allow && option !== deny);
  const word = question.type === 'plan' ? 'Feedback' : 'Reason';
  const isWriting = shown === 'reason' || reason !== '';
  const refusal = deny && denial(deny, reason);
  const warning = refusal && denialWarning(question, refusal);
  const [isConfirming, setConfirming] = useState(false);
  useLayoutEffect(() => setConfirming(false), [warning, isClosed]);

  const write = (): void => {
    show('reason');
    box.current?.focus();
  };
  const wasWriting = useRef(isWriting);
  useLayoutEffect(() => {
    if (isWriting && !wasWriting.current) box.current?.focus();
    wasWriting.current = isWriting;
  }, [isWriting]);

  return (
    <>
      {isWriting && (
        <textarea
          ref={box}
          aria-label={word}
          placeholder="Tell it what to do instead. Deny sends this too."
          dir="auto"
          value={reason}
          readOnly={answering.isBusy}
          onInput={({ currentTarget }) => answering.type(0, currentTarget.value)}
          onKeyDown={(event) =>
            event.key === 'Escape' && !event.isComposing ? show(null) : sendOnEnter(event)
          }
        />
      )}
      {isConfirming && warning && (
        <Confirm
          title="Deny them all?"
          text={warning}
          verb="Deny all"
          onYes={() => answering.submit(refusal, true)}
          onClose={() => setConfirming(false)}
        />
      )}
      {shown === 'more' && <MoreAnswers {...props} options={others} close={() => show(null)} />}
      <div class="bar options" role="group" aria-label="Answers">
        <button
          class={reason === '' ? 'primary verdict' : 'verdict'}
          {...guarded(props, false)}
          {...(!allow && { disabled: true, 'data-withheld': undefined })}
          {...boundTo('allow')}
          title={allow?.label ?? 'This dialog cannot allow just once. See More.'}
          data-option={allow?.number}
          data-label={allow?.label}
          onClick={() =>
            allow && answering.submit({ by: 'option', option: allow.number, label: allow.label })
          }
        >
          Allow
          <KeyHint of="allow" />
        </button>
        <button
          class={reason === '' ? 'verdict' : 'primary verdict'}
          {...guarded(props, true)}
          {...(!deny && { disabled: true })}
          {...boundTo('deny')}
          title={deny?.label}
          data-option={deny?.number}
          data-label={deny?.label}
          data-sends
          onClick={() => (warning ? setConfirming(true) : refusal && answering.submit(refusal))}
        >
          Deny
          <span class="key-hints">
            <KeyHint of="deny" />
            <SendHint />
          </span>
        </button>
        {deny && (
          <button class="ghost" {...boundTo('write')} disabled={isClosed} onClick={write}>
            {word}…
          </button>
        )}
        {others.length > 0 && (
          <button
            class={allow ? 'ghost last' : 'ghost last accent'}
            {...boundTo('more')}
            // While the list is closed, the number of one of its options only opens it.
            data-option={
              shown === 'more' ? undefined : others.map(({ number }) => number).join(' ')
            }
            aria-expanded={shown === 'more'}
            disabled={isClosed}
            onClick={() => show(shown === 'more' ? null : 'more')}
          >
            More
            <Icon name="down" />
          </button>
        )}
      </div>
    </>
  );
}
