import type { JSX } from 'preact';
import { bind } from '../bind';
import { Group, SwitchField, TextField } from '../fields';
import type { SectionProps } from '../use-save';

export function StartupSettings(props: SectionProps): JSX.Element {
  return (
    <Group title="Desktop">
      <SwitchField label="Start at login" {...bind(props, 'startAtLogin')} />
      <TextField
        label="Command to raise a terminal"
        hint={
          <>
            For a terminal that Panelight cannot raise. It gets <code>PANELIGHT_CLIENT_TTY</code>{' '}
            and <code>PANELIGHT_CLIENT_PID</code>.
          </>
        }
        look="code"
        placeholder="automatic"
        {...bind(props, 'raiseCommand')}
      />
    </Group>
  );
}
