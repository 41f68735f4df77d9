// The controls of the preferences window. Each saves at once, and shows its own error if that
// fails.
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

/**
 * State for a switch or a select. The choice shows while it is being saved, and reverts if refused.
 */
export function useChoice<Value>({
  value,
  onChange,
}: Pick<FieldProps<Value>, 'value' | 'onChange'>): {
  shown: Value;
  refusal: string | null;
  commit: (value: Value) => void;
} {
  const [chosen, setChosen] = useState<{ value: Value } | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  function commit(next: Value): void {
    const choice = { value: next };
    setChosen(choice);
    void onChange(next).then((reason) => {
      setRefusal(reason);
      setChosen((now) => (now === choice ? null : now));
    });
  }
  return { shown: chosen === null ? value : chosen.value, refusal, commit };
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
