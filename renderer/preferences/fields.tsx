// The controls of the preferences window. Each applies at once and shows its own refusal.
import type { ComponentChildren, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';

export interface FieldProps<Value> {
  label: string;
  hint?: ComponentChildren;
  value: Value;
  /** Resolves to the reason if the value is refused. */
  onChange: (value: Value) => Promise<string | null>;
}

interface ControlProps {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

export function Refusal({ reason }: { reason: string | null }): JSX.Element | null {
  return reason === null ? null : (
    <p class="refusal" role="alert">
      {reason}
    </p>
  );
}

export function Group({
  title,
  children,
}: {
  title?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="group" aria-label={title}>
      {title && <h2>{title}</h2>}
      <div class="panel">{children}</div>
    </section>
  );
}

export function Field(props: {
  label: string;
  hint?: ComponentChildren;
  refusal: string | null;
  children: (control: ControlProps) => ComponentChildren;
}): JSX.Element {
  const id = useId();
  const invalid = props.refusal !== null;
  return (
    <div class="field">
      <div class="field-text">
        <label for={id}>{props.label}</label>
        <div id={`${id}-notes`}>
          {props.hint && <p class="note">{props.hint}</p>}
          <Refusal reason={props.refusal} />
        </div>
      </div>
      {props.children({ id, 'aria-describedby': `${id}-notes`, 'aria-invalid': invalid })}
    </div>
  );
}

/** Shows what the person entered until it is saved. Refused text stays, so that it can be fixed. */
function useEdit<Value>({ value, onChange }: Pick<FieldProps<Value>, 'value' | 'onChange'>): {
  shown: Value;
  refusal: string | null;
  enter: (value: Value) => void;
  commit: (value: Value) => void;
  revert: () => void;
} {
  const [draft, setDraft] = useState<{ value: Value } | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  return {
    shown: draft === null ? value : draft.value,
    refusal,
    enter: (entered) => setDraft({ value: entered }),
    commit: (entered) => {
      setDraft({ value: entered });
      void onChange(entered).then((reason) => {
        setRefusal(reason);
        if (reason === null) setDraft((now) => (now?.value === entered ? null : now));
      });
    },
    revert: () => {
      setDraft(null);
      setRefusal(null);
    },
  };
}

/** For a switch or a list, which goes back to the saved value when a change is refused. */
export function useChoice<Value>(
  props: Pick<FieldProps<Value>, 'value' | 'onChange'>,
): ReturnType<typeof useEdit<Value>> {
  const edit = useEdit(props);
  return edit.refusal === null ? edit : { ...edit, shown: props.value };
}

export function Switch({
  on,
  onToggle,
  ...rest
}: Partial<ControlProps> & {
  'aria-label'?: string;
  on: boolean;
  onToggle?: (on: boolean) => void;
  onClick?: (event: MouseEvent) => void;
}): JSX.Element {
  return (
    <input
      {...rest}
      type="checkbox"
      role="switch"
      checked={on}
      onChange={({ currentTarget }) => onToggle?.(currentTarget.checked)}
    />
  );
}

export function SwitchField(props: FieldProps<boolean>): JSX.Element {
  const { shown, refusal, commit } = useChoice(props);
  return (
    <Field {...props} refusal={refusal}>
      {(control) => <Switch {...control} on={shown} onToggle={commit} />}
    </Field>
  );
}

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
}

export function Options({ options }: { options: Option[] }): JSX.Element {
  return (
    <>
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </>
  );
}

export function SelectField<Value extends string>(
  props: FieldProps<Value> & { options: Option<Value>[] },
): JSX.Element {
  const { shown, refusal, commit } = useChoice(props);
  return (
    <Field {...props} refusal={refusal}>
      {(control) => (
        <select
          {...control}
          value={shown}
          onChange={({ currentTarget }) => commit(currentTarget.value as Value)}
        >
          <Options options={props.options} />
        </select>
      )}
    </Field>
  );
}

/** Saves on Enter or on leaving the field. Esc puts the saved text back. */
export function TextField(
  props: FieldProps<string> & { placeholder?: string; look?: 'code' | 'number'; unit?: string },
): JSX.Element {
  const { shown, refusal, enter, commit, revert } = useEdit(props);
  const finish = (text: string): void => (text === props.value ? revert() : commit(text));
  return (
    <Field {...props} refusal={refusal}>
      {(control) => (
        <span class={`text ${props.look ?? ''}`}>
          <input
            {...control}
            type="text"
            value={shown}
            placeholder={props.placeholder}
            spellcheck={false}
            onInput={({ currentTarget }) => enter(currentTarget.value)}
            onBlur={({ currentTarget }) => finish(currentTarget.value)}
            onKeyDown={({ key, isComposing, currentTarget }) => {
              if (isComposing) return;
              if (key === 'Enter') finish(currentTarget.value);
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
  props: FieldProps<number> & { unit: string; min: number; max: number },
): JSX.Element {
  const { min, max } = props;
  async function change(text: string): Promise<string | null> {
    const number = text.trim() === '' ? NaN : Number(text);
    return number >= min && number <= max
      ? props.onChange(number)
      : `Enter a number from ${min} to ${max}.`;
  }
  return <TextField {...props} look="number" value={String(props.value)} onChange={change} />;
}
