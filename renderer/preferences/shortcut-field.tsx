import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { View } from '../../main/model/ipc';
import { Icon } from '../shared/icon';
import { acceleratorOf, keyCaps, modifierHint, refusalOf } from './accelerator';
import { Field, useChoice, type FieldProps } from './fields';

export function ShortcutField(
  props: FieldProps<string> & { platform: View['platform']; problem: string | null },
): JSX.Element {
  const { shown, refusal, commit } = useChoice(props);
  const [recording, setRecording] = useState(false);
  const [unfit, setUnfit] = useState<string | null>(null);

  function record(event: KeyboardEvent): void {
    if (!recording || event.key === 'Tab') return;
    event.preventDefault();
    const accelerator = acceleratorOf(event, props.platform);
    if (event.key === 'Escape') return stop();
    if (accelerator === null) return;
    const reason = refusalOf(event, props.platform);
    if (reason !== null) return setUnfit(reason);
    commit(accelerator);
    stop();
  }

  function stop(): void {
    setRecording(false);
    setUnfit(null);
  }

  const caps = keyCaps(shown, props.platform).map((cap) => <kbd key={cap}>{cap}</kbd>);
  const hint = recording
    ? `${modifierHint(props.platform)} Then press a key. Esc cancels.`
    : props.hint;
  return (
    <Field label={props.label} hint={hint} refusal={unfit ?? refusal ?? props.problem}>
      {(control) => (
        <span class="shortcut">
          {shown !== '' && (
            <button
              class="ghost"
              aria-label="Remove the shortcut"
              title="Remove the shortcut"
              onClick={() => commit('')}
            >
              <Icon name="close" />
            </button>
          )}
          <button
            {...control}
            aria-label={`${props.label}: ${shown || 'none'}`}
            aria-pressed={recording}
            onClick={() => (recording ? stop() : setRecording(true))}
            onBlur={stop}
            onKeyDown={record}
          >
            {recording ? 'Press the keys…' : shown === '' ? 'Record a shortcut' : caps}
          </button>
        </span>
      )}
    </Field>
  );
}
