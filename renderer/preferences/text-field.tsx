import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { SettingsPatch } from '../../main/model/settings';
import type { Binding } from './bind';
import { Field } from './fields';
import { save } from './save';
import { keepUnsaved, unsavedText } from './unsaved';

interface Labelled {
  label: string;
  hint?: ComponentChildren;
  unit?: string;
}

interface TextFieldProps extends Labelled, Pick<Binding<string>, 'name' | 'value'> {
  /** The settings patch for a text, or the reason why the text is refused. */
  patchFor: (text: string) => SettingsPatch | string;
  placeholder?: string;
  variant?: 'code' | 'number';
}

const NOT_SAVED = 'This is not saved. Enter saves it, and Esc puts the saved text back.';

/** Saves on Enter, on blur and on unmount. Refused text stays in the field, so it can be fixed. */
export function TextField(props: TextFieldProps): JSX.Element {
  const { name, value, patchFor } = props;
  const [draft, setDraft] = useState(() => unsavedText(name));
  const [refusal, setRefusal] = useState(draft === null ? null : NOT_SAVED);
  /** Saves what has been typed since the last try. */
  const pending = useRef<(() => void) | null>(null);
  useLayoutEffect(() => () => pending.current?.(), []);

  function type(text: string): void {
    const patch = patchFor(text);
    setDraft(text);
    keepUnsaved(name, text, typeof patch === 'string' || text === value ? undefined : patch);
    pending.current = () => void commit(text);
  }

  function revert(): void {
    pending.current = null;
    setDraft(null);
    setRefusal(null);
    keepUnsaved(name, null);
  }

  async function commit(text: string): Promise<void> {
    if (text === value) return revert();
    pending.current = null;
    keepUnsaved(name, text);
    const patch = patchFor(text);
    const reason = typeof patch === 'string' ? patch : await save(patch);
    setRefusal(reason);
    if (reason === null && unsavedText(name) === text) revert();
  }

  return (
    <Field {...props} refusal={refusal}>
      {(control) => (
        <span class={`text ${props.variant ?? ''}`}>
          <input
            {...control}
            type="text"
            value={draft ?? value}
            placeholder={props.placeholder}
            spellcheck={false}
            onInput={({ currentTarget }) => type(currentTarget.value)}
            onBlur={() => pending.current?.()}
            onKeyDown={({ key, isComposing, currentTarget }) => {
              if (isComposing) return;
              if (key === 'Enter') void commit(currentTarget.value);
              if (key === 'Escape') revert();
            }}
          />
          {props.unit}
        </span>
      )}
    </Field>
  );
}

export function NumberField(
  props: Labelled & Binding<number> & { min: number; max: number },
): JSX.Element {
  const { min, max } = props;
  function patchFor(text: string): SettingsPatch | string {
    const number = text.trim() === '' ? NaN : Number(text);
    return number >= min && number <= max
      ? props.patchFor(number)
      : `Enter a number from ${min} to ${max}.`;
  }
  return <TextField {...props} variant="number" value={String(props.value)} patchFor={patchFor} />;
}
