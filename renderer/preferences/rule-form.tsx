import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Rule } from '../../main/model/definition';
import { SCREEN_STATES } from '../../main/model/verdict';
import { Icon } from '../shared/icon';
import { ConditionFields } from './condition-fields';
import { Options, Refusal, type Option } from './fields';
import { screenStateLabel } from './screen-state';

const EXTRA_CONDITIONS = [
  { list: 'and', label: 'And' },
  { list: 'unless', label: 'Unless' },
] as const;

const STATE_OPTIONS = SCREEN_STATES.map((value) => ({ value, label: screenStateLabel(value) }));
const OUTPUT_OPTIONS: Option<NonNullable<Rule['output']> | ''>[] = [
  { value: '', label: 'Always' },
  { value: 'changing', label: 'While output changes' },
  { value: 'quiet', label: 'Once output stops' },
];
const ACTIVITY_OPTIONS: Option<NonNullable<Rule['activity']> | ''>[] = [
  { value: '', label: 'Automatic' },
  { value: 'thinking', label: 'Thinking' },
  { value: 'executing', label: 'Executing' },
];
const DIALOG_OPTIONS: Option<NonNullable<Rule['dialog']> | ''>[] = [
  { value: '', label: 'Automatic' },
  { value: 'permission', label: 'Permission' },
  { value: 'question', label: 'Question' },
  { value: 'plan', label: 'Plan' },
  { value: 'other', label: 'Other' },
];

interface InputProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

function Choice<Value extends string>(
  props: InputProps<Value> & { options: Option<Value>[] },
): JSX.Element {
  const id = useId();
  return (
    <div class="cell">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        <Options options={props.options} />
      </select>
    </div>
  );
}

function Text(props: InputProps<string> & { fault?: string; readOnly?: boolean }): JSX.Element {
  const id = useId();
  return (
    <div class="cell">
      <label for={id}>{props.label}</label>
      <input
        id={id}
        type="text"
        spellcheck={false}
        value={props.value}
        readOnly={props.readOnly}
        aria-invalid={props.fault !== undefined}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
      <Refusal reason={props.fault ?? null} />
    </div>
  );
}

function Check({ label, value, onChange }: InputProps<boolean>): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface RuleFormProps {
  rule: Rule;
  faults: Map<string, string>;
  /** An edited built-in rule cannot be renamed, because its name is what makes it an override. */
  fixedName: boolean;
  onChange: (rule: Rule) => void;
  onSubmit: () => void;
  /** The form's buttons. */
  children: ComponentChildren;
}

export function RuleForm({
  rule,
  faults,
  fixedName,
  onChange,
  onSubmit,
  children,
}: RuleFormProps): JSX.Element {
  const set = (changes: Partial<Rule>): void => onChange({ ...rule, ...changes });
  return (
    <form
      class="rule-form"
      aria-label="Rule"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <div class="pair">
        <Text
          label="Rule name"
          value={rule.id}
          fault={faults.get('id')}
          readOnly={fixedName}
          onChange={(id) => set({ id })}
        />
        <Choice
          label="State"
          options={STATE_OPTIONS}
          value={rule.state}
          onChange={(state) => set({ state })}
        />
      </div>
      <ConditionFields label="When" value={rule} fault={faults.get('pattern')} onChange={set} />
      {EXTRA_CONDITIONS.map(({ list, label }) =>
        rule[list]?.map((condition, index, all) => (
          <ConditionFields
            key={`${list}-${index}`}
            label={label}
            value={condition}
            fault={faults.get(`${list}.${index}.pattern`)}
            onChange={(changed) => set({ [list]: all.with(index, changed) })}
            remove={() => set({ [list]: all.toSpliced(index, 1) })}
          />
        )),
      )}
      <div class="adders">
        {EXTRA_CONDITIONS.map(({ list, label }) => (
          <button
            key={list}
            type="button"
            class="ghost"
            onClick={() =>
              set({ [list]: [...(rule[list] ?? []), { region: rule.region, pattern: '' }] })
            }
          >
            <Icon name="plus" />
            {label}
          </button>
        ))}
      </div>
      <Refusal reason={faults.get('and') ?? faults.get('unless') ?? null} />
      <details>
        <summary>More options</summary>
        <div class="rule-form">
          <Text
            label="Reason to show"
            value={rule.reason ?? ''}
            fault={faults.get('reason')}
            onChange={(reason) => set({ reason: reason || undefined })}
          />
          <div class="pair">
            <Choice
              label="Applies"
              options={OUTPUT_OPTIONS}
              value={rule.output ?? ''}
              onChange={(output) => set({ output: output || undefined })}
            />
            <Choice
              label="Activity"
              options={ACTIVITY_OPTIONS}
              value={rule.activity ?? ''}
              onChange={(activity) => set({ activity: activity || undefined })}
            />
          </div>
          {rule.state === 'blocked' && (
            <Choice
              label="Type of dialog"
              options={DIALOG_OPTIONS}
              value={rule.dialog ?? ''}
              onChange={(dialog) => set({ dialog: dialog || undefined })}
            />
          )}
          <Check
            label="You ended the turn yourself"
            value={rule.interrupted ?? false}
            onChange={(on) => set({ interrupted: on || undefined })}
          />
          <Check
            label="Only a guess: keep a state already known"
            value={rule.guess ?? false}
            onChange={(on) => set({ guess: on || undefined })}
          />
        </div>
      </details>
      {children}
    </form>
  );
}
