// What a task needs besides its agent: each repository's set-up, and the editor for changed files.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RepositorySetup } from '../../main/model/action-settings';
import type { SettingsPatch } from '../../main/model/settings';
import { bindIn } from './bind';
import { Group, Refusal } from './fields';
import { AddRow, RemoveButton } from './list-rows';
import { save, type SectionProps } from './save';
import { TextField } from './text-field';

function nameOf({ host, path }: RepositorySetup): string {
  return host === 'local' ? path : `${host}:${path}`;
}

function change($remove: RepositorySetup[], $add: RepositorySetup[]): SettingsPatch {
  return { actions: { repositories: { $remove, $add } } };
}

function Repository({ setup }: { setup: RepositorySetup }): JSX.Element {
  const [refusal, setRefusal] = useState<string | null>(null);
  const name = nameOf(setup);
  const patchFor = (changes: Partial<RepositorySetup>): SettingsPatch =>
    change([setup], [{ ...setup, ...changes }]);
  const listOf = (text: string): string[] => text.split(',').flatMap((one) => one.trim() || []);
  return (
    <div role="group" aria-label={name}>
      <div class="item">
        <code class="item-text">{name}</code>
        <RemoveButton what={name} remove={() => void save(change([setup], [])).then(setRefusal)} />
      </div>
      <Refusal reason={refusal} />
      <TextField
        name={`actions.repositories.${name}.copy`}
        label="Ignored files to copy"
        variant="code"
        placeholder=".env, config/*.local.json"
        value={setup.copy.join(', ')}
        patchFor={(text) => patchFor({ copy: listOf(text) })}
      />
      <TextField
        name={`actions.repositories.${name}.setup`}
        label="Set-up command"
        variant="code"
        placeholder="npm ci"
        value={setup.setup}
        patchFor={(text) => patchFor({ setup: text })}
      />
    </div>
  );
}

export function Repositories(props: SectionProps): JSX.Element {
  const { repositories } = props.view.settings.actions;

  async function add(text: string): Promise<string | null> {
    const [, host = 'local', path] = /^(?:([^/~]+):)?([/~].*)$/.exec(text) ?? [];
    if (path === undefined) return 'Give the whole path of a main checkout, starting with / or ~.';
    const setup = { host, path, copy: [], setup: '' };
    if (repositories.some((one) => nameOf(one) === nameOf(setup))) {
      return `${text} is in the list already.`;
    }
    return save(change([], [setup]));
  }

  return (
    <>
      <Group title="New worktrees">
        {repositories.map((setup) => (
          <Repository key={nameOf(setup)} setup={setup} />
        ))}
        <AddRow label="Add a repository" placeholder="~/git/shop" add={add}>
          <p class="note">
            Its new worktrees get the files and run the command that you name, before the agent
            starts. On an SSH host, write <code>host:~/git/shop</code>.
          </p>
        </AddRow>
      </Group>
      <Group title="Changed files">
        <TextField
          label="Editor"
          hint="The command for Open in editor. The file's path is added."
          variant="code"
          placeholder="Automatic"
          {...bindIn(props, 'actions', 'editor')}
        />
      </Group>
    </>
  );
}
