import type { JSX } from 'preact';
import { bind } from './bind';
import { Group, SwitchField } from './fields';
import { ShortcutField } from './shortcut-field';
import type { SectionProps } from './save';
import { NumberField, TextField } from './text-field';

export function General(props: SectionProps): JSX.Element {
  const { platform, board, settings } = props.view;
  const taken = board.problems.find(({ code }) => code === 'shortcut-taken')?.message;
  const problemOf = (shortcut: string): string | null =>
    taken?.includes(` ${shortcut} `) ? taken : null;
  return (
    <>
      <Group title="Keyboard">
        <ShortcutField
          label="Jump to the next agent"
          hint="Works in any app. Press it again to walk on through the queue."
          platform={platform}
          problem={problemOf(settings.shortcut)}
          {...bind(props, 'shortcut')}
        />
        <ShortcutField
          label="Open the first need"
          hint="Opens the popover, to answer by keyboard."
          platform={platform}
          problem={problemOf(settings.popoverShortcut)}
          {...bind(props, 'popoverShortcut')}
        />
      </Group>
      <Group title="Desktop">
        <SwitchField label="Start at login" {...bind(props, 'startAtLogin')} />
        <SwitchField
          label="Stay awake while an agent works"
          hint="The screen can still turn off and lock. Closing the lid still sleeps."
          {...bind(props, 'keepAwake')}
        />
        <TextField
          label="Command to raise a terminal"
          hint={
            <>
              For a terminal that Panelight cannot raise. It gets <code>PANELIGHT_CLIENT_TTY</code>{' '}
              and <code>PANELIGHT_CLIENT_PID</code>.
            </>
          }
          variant="code"
          placeholder="automatic"
          {...bind(props, 'raiseCommand')}
        />
      </Group>
      <Group title="Watching">
        <NumberField
          label="Poll interval"
          hint="How often Panelight looks at your agents."
          unit="ms"
          min={250}
          max={60_000}
          {...bind(props, 'pollIntervalMs')}
        />
        <NumberField
          label="Stuck after"
          hint="How long an agent may work with only its spinner and timer moving."
          unit="min"
          min={0.1}
          max={1440}
          {...bind(props, 'stuckAfterMinutes')}
        />
        <TextField
          label="tmux path"
          hint="Leave it empty to use the tmux on your PATH."
          variant="code"
          placeholder="tmux"
          {...bind(props, 'tmuxPath')}
        />
      </Group>
    </>
  );
}
