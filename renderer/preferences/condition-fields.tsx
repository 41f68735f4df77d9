import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  REGION_DESCRIPTIONS,
  REGIONS,
  type Condition,
  type Region,
} from '../../main/model/definition';
import { Icon } from '../shared/icon';
import { Options, Refusal } from './fields';
import { patternFor, plainTextOf } from './plain-pattern';

const REGION_OPTIONS = REGIONS.map((value) => ({ value, label: value }));

interface ConditionProps {
  label: string;
  value: Condition;
  fault?: string;
  onChange: (value: Condition) => void;
  remove?: () => void;
}

export function ConditionFields(props: ConditionProps): JSX.Element {
  const {
    label,
    value: { region, pattern },
    onChange,
  } = props;
  const [wantsPattern, setWantsPattern] = useState(() => plainTextOf(pattern) === null);
  const plainText = plainTextOf(pattern);
  const text = wantsPattern ? null : plainText;
  // An empty pattern is unfinished rather than wrong.
  const fault = pattern === '' ? null : (props.fault ?? null);
  return (
    <div class="condition" role="group" aria-label={label}>
      <div class="condition-head">
        {label}
        <select
          aria-label="Region"
          value={region}
          onChange={(event) => onChange({ pattern, region: event.currentTarget.value as Region })}
        >
          <Options options={REGION_OPTIONS} />
        </select>
        <select
          aria-label="How to match"
          value={text === null ? 'pattern' : 'text'}
          onChange={(event) => setWantsPattern(event.currentTarget.value === 'pattern')}
        >
          <option value="text" disabled={plainText === null}>
            contains
          </option>
          <option value="pattern">matches</option>
        </select>
        {props.remove && (
          <button
            type="button"
            class="ghost"
            aria-label="Remove this condition"
            onClick={props.remove}
          >
            <Icon name="close" />
          </button>
        )}
      </div>
      <textarea
        aria-label={text === null ? 'Pattern' : 'Text'}
        aria-invalid={fault !== null}
        placeholder={
          text === null
            ? 'A regular expression; case is ignored'
            : 'As it is on the screen; case is ignored'
        }
        spellcheck={false}
        value={text ?? pattern}
        onInput={({ currentTarget: { value } }) => {
          setWantsPattern(text === null);
          onChange({ region, pattern: text === null ? value : patternFor(value) });
        }}
      />
      <Refusal reason={fault} />
      <p class="note">{REGION_DESCRIPTIONS[region]}.</p>
    </div>
  );
}
