import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Agent } from '../../../main/model/board';
import { MAX_LABEL_LENGTH } from '../../../main/model/conversations';
import type { Draft } from '../../../main/model/drafts';
import { blankDraft } from '../draft-recipient';
import { Failure } from '../sheet';
import type { DraftStore } from '../use-drafts';

interface LabelFieldProps {
  agent: Agent;
  /** What was typed earlier, and neither saved nor discarded. */
  kept: Draft | undefined;
  drafts: DraftStore;
  close: () => void;
}

export function LabelField({ agent, kept, drafts, close }: LabelFieldProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [draft] = useState(() => kept ?? blankDraft('label', agent));
  const [label, setLabel] = useState(kept?.text ?? agent.label ?? '');
  const [refusal, setRefusal] = useState<string | null>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    if (kept === undefined) field.current?.select();
  }, []);

  function write(text: string): void {
    setLabel(text);
    drafts.put({ ...draft, text });
  }

  function finish(): void {
    write('');
    close();
  }

  function save(event: Event): void {
    event.preventDefault();
    void window.panelight
      .request('setLabel', { id: agent.id, label: label.trim() })
      .then((outcome) => (outcome.ok ? finish() : setRefusal(outcome.message)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.stopPropagation();
    finish();
  }

  return (
    <>
      <form class="label-field" onSubmit={save} onKeyDown={onKeyDown}>
        <input
          ref={field}
          type="text"
          aria-label="Label"
          placeholder="A name for this agent, or empty for its own"
          maxLength={MAX_LABEL_LENGTH}
          value={label}
          onInput={({ currentTarget }) => write(currentTarget.value)}
        />
        <button class="primary">Save</button>
      </form>
      <Failure message={refusal} />
    </>
  );
}
