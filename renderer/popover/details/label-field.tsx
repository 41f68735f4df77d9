import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Agent } from '../../../main/model/board';
import { MAX_LABEL_LENGTH } from '../../../main/model/conversations';
import { Failure } from '../sheet';

export function LabelField({ agent, close }: { agent: Agent; close: () => void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [label, setLabel] = useState(agent.label ?? '');
  const [refusal, setRefusal] = useState<string | null>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function save(event: Event): void {
    event.preventDefault();
    void window.panelight
      .request('setLabel', { id: agent.id, label: label.trim() })
      .then((outcome) => (outcome.ok ? close() : setRefusal(outcome.message)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.stopPropagation();
    close();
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
          onInput={({ currentTarget }) => setLabel(currentTarget.value)}
        />
        <button class="primary">Save</button>
      </form>
      <Failure message={refusal} />
    </>
  );
}
