import type { JSX } from 'preact';
import { bindIn } from './bind';
import { Group, SelectField, SwitchField } from './fields';
import type { SectionProps } from './save';

export function Tmux(props: SectionProps): JSX.Element {
  return (
    <>
      <p class="lead">
        Show the queue inside tmux too. Your theme is kept, and all is put back on quit.
      </p>
      <Group>
        <SelectField
          label="Window markers"
          hint="Marks each window in the status line with the state of its worst pane."
          options={[
            { value: 'off', label: 'Off' },
            { value: 'all', label: 'Every state' },
            { value: 'blocked', label: 'Blocked only' },
          ]}
          {...bindIn(props, 'statusLine', 'markers')}
        />
        <SwitchField
          label="Queue in status-right"
          hint={
            <>
              Lists who is waiting, as in <code>[1] api/claude</code>.
            </>
          }
          {...bindIn(props, 'statusLine', 'statusRight')}
        />
        <SwitchField
          label="Jump keys"
          hint={
            <>
              Your prefix, then <code>1</code> to <code>6</code>, goes to that entry of the queue.
            </>
          }
          {...bindIn(props, 'statusLine', 'jumpKeys')}
        />
      </Group>
      <p class="note">
        To edit <code>tmux.conf</code> yourself, run <code>panelight tmux-config</code> for the
        lines.
      </p>
    </>
  );
}
