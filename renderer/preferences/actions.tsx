import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Settings } from '../../main/model/settings';
import { Icon } from '../shared/icon';
import { bindIn } from './bind';
import { Group, Refusal, SelectField, SwitchField, TextField } from './fields';
import { SavedActionPage } from './saved-action-page';
import { useReply } from './use-reply';
import type { SectionProps } from './use-save';

function withCommand(settings: Settings, kind: string, command: string): Settings {
  const entries = Object.entries({ ...settings.actions.commands, [kind]: command.trim() });
  const commands = Object.fromEntries(entries.filter(([, each]) => each !== ''));
  return { ...settings, actions: { ...settings.actions, commands } };
}

export function Actions(props: SectionProps): JSX.Element {
  const { saved, commands } = props.view.settings.actions;
  const [editing, setEditing] = useState<number | null>(null);
  const { value: choices, failure } = useReply('launchChoices', undefined);
  const kinds = choices?.kinds ?? [];

  if (editing !== null) {
    return <SavedActionPage {...props} index={editing} back={() => setEditing(null)} />;
  }
  return (
    <>
      <div class="spread">
        <p class="lead">Saved actions are messages that you send often, one click away.</p>
        <button onClick={() => setEditing(saved.length)}>
          <Icon name="plus" />
          Add an action
        </button>
      </div>
      {saved.length > 0 && (
        <Group title="Saved actions">
          {saved.map(({ name, text }, index) => (
            <div key={index} class="kind-row saved-row">
              <button
                class="ghost opener"
                aria-label={`Edit ${name}`}
                onClick={() => setEditing(index)}
              >
                <bdi class="label clip">{name}</bdi>
                <bdi class="note clip">{text}</bdi>
                <Icon name="forward" />
              </button>
            </div>
          ))}
        </Group>
      )}
      <Group title="New agents">
        <SelectField
          label="Usual agent"
          options={kinds.map(({ id, label }) => ({ value: id, label }))}
          {...bindIn(props, 'actions', 'defaultKind')}
        />
        <SwitchField
          label="Show the bypass flag"
          hint="On the row of each agent that asks for permissions, the flag that would stop it asking."
          {...bindIn(props, 'actions', 'bypassHint')}
        />
      </Group>
      <Refusal reason={failure} />
      {kinds.length > 0 && (
        <Group title="Launch commands">
          {kinds.map(({ id, label, usualCommand }) => (
            <TextField
              key={id}
              label={label}
              look="code"
              placeholder={usualCommand}
              value={commands[id] ?? ''}
              onChange={(command) => props.save((now) => withCommand(now, id, command))}
            />
          ))}
        </Group>
      )}
    </>
  );
}
