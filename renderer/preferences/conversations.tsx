import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { HISTORY_DAYS } from '../../main/model/timeline';
import { bind, bindIn } from './bind';
import { Field, Group, SelectField, SwitchField } from './fields';
import { Hooks } from './hooks';
import type { SectionProps } from './save';
import { NumberField } from './text-field';

function ClearHistory(): JSX.Element {
  const [step, setStep] = useState<'offered' | 'asking' | 'cleared'>('offered');
  const [refusal, setRefusal] = useState<string | null>(null);
  async function clear(): Promise<void> {
    const outcome = await window.panelight.request('clearHistory', undefined);
    setRefusal(outcome.ok ? null : outcome.message);
    setStep(outcome.ok ? 'cleared' : 'offered');
  }
  const hints = {
    offered: 'Empties the timeline.',
    asking: 'All that is recorded goes, for good.',
    cleared: 'The history was cleared.',
  };
  return (
    <Field label="Clear history" hint={hints[step]} refusal={refusal}>
      {(control) => (
        // Cancel takes the place of the first button, so a double click clears nothing.
        <span class="buttons">
          {step === 'asking' && (
            <button class="primary destructive" onClick={() => void clear()}>
              Clear it
            </button>
          )}
          <button
            {...(step !== 'asking' && control)}
            key="toggle"
            onClick={() => setStep(step === 'asking' ? 'offered' : 'asking')}
          >
            {step === 'asking' ? 'Cancel' : 'Clear…'}
          </button>
        </span>
      )}
    </Field>
  );
}

export function Conversations(props: SectionProps): JSX.Element {
  return (
    <>
      <Group title="The list">
        <SelectField
          label="Group by"
          options={[
            { value: 'project', label: 'Project' },
            { value: 'session', label: 'tmux session' },
          ]}
          {...bind(props, 'groupBy')}
        />
        <SwitchField
          label="List agents outside tmux"
          hint={
            <>
              Those in other terminals, in editors and in the background, and <code>claude -p</code>
              .
            </>
          }
          {...bind(props, 'findHeadless')}
        />
        <SwitchField
          label="Show pull and merge requests"
          hint={
            <>
              Asks <code>gh</code> or <code>glab</code> for each branch’s request and pipeline.
            </>
          }
          {...bindIn(props, 'actions', 'mergeRequests')}
        />
        <NumberField
          label="Prompt cache lasts"
          hint="A snowflake marks the agents whose last prompt is older. 0 marks none."
          unit="min"
          min={0}
          max={1440}
          {...bind(props, 'cacheMinutes')}
        />
        <NumberField
          label="Keep closed agents for"
          hint="Until then, their conversations can be resumed from the list."
          unit="h"
          min={0}
          max={720}
          {...bind(props, 'keepClosedHours')}
        />
      </Group>
      <Hooks view={props.view} />
      <Group title="Timeline">
        <SwitchField
          label="Record history"
          hint={`Working and waiting time of the last ${HISTORY_DAYS} days, kept on this computer.`}
          {...bind(props, 'history')}
        />
        <ClearHistory />
      </Group>
    </>
  );
}
