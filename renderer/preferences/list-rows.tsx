import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../shared/icon';
import { Refusal } from './fields';
import { unsavedText, useUnsaved } from './unsaved';

interface AddRowProps {
  label: string;
  placeholder: string;
  /** Resolves to the reason if it is refused. */
  add: (text: string) => Promise<string | null>;
  children?: ComponentChildren;
}

/** The last row of a list. Refused text stays, so that it can be fixed. */
export function AddRow({ label, placeholder, add, children }: AddRowProps): JSX.Element {
  const [typed, setText] = useUnsaved<string>(label);
  const text = typed ?? '';
  const [refusal, setRefusal] = useState<string | null>(null);
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const reason = await add(text.trim());
    setRefusal(reason);
    if (reason === null && unsavedText(label) === JSON.stringify(text)) setText(null);
  }
  return (
    <form class="add-row" aria-label={label} onSubmit={(event) => void submit(event)}>
      <div class="buttons">
        <input
          type="text"
          aria-label={label}
          aria-invalid={refusal !== null}
          placeholder={placeholder}
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value || null)}
        />
        <button disabled={text.trim() === ''}>Add</button>
      </div>
      <Refusal reason={refusal} />
      {children}
    </form>
  );
}

export function RemoveButton(props: { what: string; remove: () => void }): JSX.Element {
  return (
    <button class="ghost" aria-label={`Remove ${props.what}`} title="Remove" onClick={props.remove}>
      <Icon name="trash" />
    </button>
  );
}
