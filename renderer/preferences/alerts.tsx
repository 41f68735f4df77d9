import type { JSX } from 'preact';
import { NEEDY_STATES, STATE_LABELS, type NeedyState } from '../../main/model/states';
import { StateIcon } from '../shared/state-icon';
import { bind, bindIn } from './bind';
import { Group, SwitchField } from './fields';
import { Phone } from './phone';
import type { SectionProps } from './save';
import { NumberField, TextField } from './text-field';

const MEANINGS: Record<NeedyState, string> = {
  blocked: 'It waits for a permission, an answer or a login.',
  error: 'Its turn ended in an error, a usage limit or a crash.',
  stuck: 'It has made no progress for a while, and no tool is running.',
  done: 'It finished a turn that you have not seen.',
};

const MINUTES = { unit: 'min', min: 0, max: 1440 };

export function Alerts(props: SectionProps): JSX.Element {
  return (
    <>
      <Group title="States that notify">
        {NEEDY_STATES.map((state) => (
          <div key={state} class="with-icon">
            <StateIcon state={state} />
            <SwitchField
              label={STATE_LABELS[state]}
              hint={MEANINGS[state]}
              {...bindIn(props, 'notify', state)}
            />
          </div>
        ))}
      </Group>
      <Group title="Timing">
        <NumberField
          label="Remind me after"
          hint="One reminder for a dialog that is still unanswered. 0 sends none."
          {...MINUTES}
          {...bindIn(props, 'alerts', 'remindAfterMinutes')}
        />
        <NumberField
          label="Batch finished turns for"
          hint="Turns that stay unseen this long arrive together, without a sound."
          {...MINUTES}
          {...bindIn(props, 'alerts', 'finishedAfterMinutes')}
        />
        <NumberField
          label="Warn me of a quota at"
          hint="Once for each window of a usage limit. 0 never warns."
          unit="%"
          min={0}
          max={100}
          {...bindIn(props, 'alerts', 'usagePercent')}
        />
        <SwitchField
          label="Tell me when a usage limit resets"
          {...bindIn(props, 'alerts', 'limitReset')}
        />
        <SwitchField
          label="Digest after a pause or an absence"
          hint="One alert that says what is waiting now."
          {...bindIn(props, 'alerts', 'digest')}
        />
      </Group>
      <Group title="Delivery">
        <SwitchField label="Play a sound" {...bind(props, 'sound')} />
        <SwitchField
          label="Privacy mode"
          hint="Keeps agents’ text out of banners and menus, for screen sharing."
          {...bind(props, 'privacy')}
        />
        <TextField
          label="Run a command on each alert"
          hint="It gets the alert as JSON on stdin, to post to a chat, say."
          variant="code"
          placeholder="~/bin/post-alert"
          {...bindIn(props, 'alerts', 'command')}
        />
      </Group>
      <Phone {...props} />
    </>
  );
}
