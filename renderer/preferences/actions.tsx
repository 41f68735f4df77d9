import type { JSX } from 'preact';
import { Icon } from '../shared/icon';
import { bindIn } from './bind';
import { Group, Refusal, SelectField, SwitchField } from './fields';
import { Repositories } from './repositories';
import { SavedActionPage, type ActionEdit } from './saved-action-page';
import { useUnsaved } from './unsaved';
import { useReply } from './use-reply';
import type { SectionProps } from './save';
import { TextField } from './text-field';

export function Actions(props: SectionProps): JSX.Element {
  const { saved, commands } = props.view.settings.actions;
  const [editing, setEditing] = useUnsaved<ActionEdit>('saved action');
  const { value: choices, failure } = useReply('launchChoices', undefined);
  const kinds = choices?.kinds ?? [];

  if (editing !== null) {
    return <SavedActionPage {...props} edit={editing} setEdit={setEditing} />;
  }
  return (
    <>
      <div class="spread">
        <p class="lead">Saved actions are messages that you send often, one click away.</p>
        <button onClick={() => setEditing({ original: null, draft: { name: '', text: '' } })}>
          <Icon name="plus" />
          Add an action
        </button>
      </div>
      {saved.length > 0 && (
        <Group title="Saved actions">
          {saved.map(({ name, text }, index) => (
            <div key={`${index} ${name}`} class="kind-row saved-row">
              <button
                class="ghost opener"
                aria-label={`Edit ${name}`}
                onClick={() => setEditing({ original: { name, text }, draft: { name, text } })}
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
      <Repositories {...props} />
      <Refusal reason={failure} />
      {kinds.length > 0 && (
        <Group title="Launch commands">
          {kinds.map(({ id, label, usualCommand }) => (
            <TextField
              key={id}
              name={`actions.commands.${id}`}
              label={label}
              variant="code"
              placeholder={usualCommand}
              value={commands[id] ?? ''}
              patchFor={(command) => ({ actions: { commands: { [id]: command.trim() || null } } })}
            />
          ))}
        </Group>
      )}
    </>
  );
}
