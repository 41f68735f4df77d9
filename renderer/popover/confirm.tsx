import './confirm.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RelaunchPlan } from '../../main/model/relaunch';
import type { Confirmation } from './actions';

interface ConfirmProps extends Confirmation {
  onYes: () => void;
  onClose: () => void;
}

export function PlannedCommand({ plan }: { plan: RelaunchPlan }): JSX.Element {
  return (
    <div class="plan">
      <pre aria-label="The command">
        {/* A line that broke after `--` would show a flag as a prompt. */}
        {plan.command
          .split(/( )/)
          .map((word, at) => (word === ' ' ? word : <span key={at}>{word}</span>))}
      </pre>
      <ul>
        <li>It runs in {plan.folder}.</li>
        {plan.notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}

/** Cancel comes first and has the focus, so an accidental Enter does no harm. */
export function Confirm({ title, text, verb, plan, onYes, onClose }: ConfirmProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="confirm"
      role="alertdialog"
      aria-label={title}
      onClose={onClose}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <h2>{title}</h2>
      <p>{text}</p>
      {plan && <PlannedCommand plan={plan} />}
      <form method="dialog" class="buttons">
        <button autofocus>Cancel</button>
        <button
          class={verb === 'Resume' && !plan?.hasWarnings ? 'primary' : 'primary destructive'}
          onClick={onYes}
        >
          {verb}
        </button>
      </form>
    </dialog>
  );
}
