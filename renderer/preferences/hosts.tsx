import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Board } from '../../main/model/board';
import type { Outcome } from '../../main/model/api';
import { describeFault, hostNameSchema } from '../../main/model/settings';
import { plural } from '../../main/model/wording';
import { Icon } from '../shared/icon';
import { bind, bindIn } from './bind';
import { Group, Refusal, SelectField, SwitchField } from './fields';
import { AddRow, RemoveButton } from './list-rows';
import { useReply } from './use-reply';
import { save, type SectionProps } from './save';

const SUGGESTED_HOSTS = 12;

function HostRow(props: { host: string; board: Board; remove: () => void }): JSX.Element {
  const { host, board } = props;
  const [test, setTest] = useState<Outcome<string> | 'running' | null>(null);
  const problems = board.problems.filter((problem) => problem.host === host);
  const agents = board.agents.filter((agent) => agent.host === host && agent.closedAt === null);

  function runTest(): void {
    setTest('running');
    void window.panelight.request('testHost', { host }).then(setTest);
  }

  return (
    <div class="item" role="group" aria-label={host}>
      <span class={problems.length > 0 ? 'host-icon troubled' : 'host-icon'}>
        <Icon name={problems.length > 0 ? 'warning' : 'server'} />
      </span>
      <div class="item-text">
        <p class="label">{host}</p>
        {problems.length === 0 && <p class="note">{plural(agents.length, 'agent')}</p>}
        {problems.map(({ message }) => (
          <p key={message} class="note troubled">
            {message}
          </p>
        ))}
        {test !== null &&
          test !== 'running' &&
          (test.ok ? (
            <p class="note passed" role="status">
              {test.value}
            </p>
          ) : (
            <Refusal reason={test.message} />
          ))}
      </div>
      <button disabled={test === 'running'} onClick={runTest}>
        {test === 'running' ? 'Testing…' : 'Test'}
      </button>
      <RemoveButton what={host} remove={props.remove} />
    </div>
  );
}

function Wsl(props: SectionProps): JSX.Element {
  return (
    <Group title="WSL">
      <SwitchField
        label="Watch WSL"
        hint="Each distribution that is running. A stopped one is never woken."
        {...bind(props, 'wsl')}
      />
      <SelectField
        label="git and gh for new agents"
        hint="Automatic takes those of Windows for a repository on a Windows drive."
        options={[
          { value: 'auto', label: 'Automatic' },
          { value: 'windows', label: 'Those of Windows' },
          { value: 'wsl', label: 'Those of WSL' },
        ]}
        {...bindIn(props, 'actions', 'wslTools')}
      />
    </Group>
  );
}

export function Hosts(props: SectionProps): JSX.Element {
  const { view } = props;
  const { hosts, sockets } = view.settings;
  const [refusal, setRefusal] = useState<string | null>(null);
  const known = useReply('knownHosts', undefined).value ?? [];
  const suggested = known.filter((host) => !hosts.includes(host));

  async function add(list: 'hosts' | 'sockets', item: string): Promise<string | null> {
    if (view.settings[list].includes(item)) return `${item} is in the list already.`;
    return save({ [list]: { $add: [item] } });
  }

  async function addHost(host: string): Promise<string | null> {
    const { error } = hostNameSchema.safeParse(host);
    return error ? `That is not a host: ${describeFault(error)}.` : add('hosts', host);
  }

  const remove = (list: 'hosts' | 'sockets', item: string) => () =>
    void save({ [list]: { $remove: [item] } }).then(setRefusal);

  return (
    <>
      <p class="lead">
        Watch agents on other machines through your own <code>ssh</code>. Nothing is installed
        there.
      </p>
      <Refusal reason={refusal} />
      <Group title="SSH hosts">
        {hosts.map((host) => (
          <HostRow key={host} host={host} board={view.board} remove={remove('hosts', host)} />
        ))}
        <AddRow label="Add a host" placeholder="dev@buildbox" add={addHost}>
          {suggested.length > 0 && (
            <div class="suggestions">
              <span class="note">
                From <code>~/.ssh/config</code>
              </span>
              {suggested.slice(0, SUGGESTED_HOSTS).map((host) => (
                <button
                  key={host}
                  type="button"
                  aria-label={`Add ${host}`}
                  onClick={() => void addHost(host).then(setRefusal)}
                >
                  <Icon name="plus" />
                  {host}
                </button>
              ))}
              {suggested.length > SUGGESTED_HOSTS && (
                <span class="note">
                  and {suggested.length - SUGGESTED_HOSTS} more: type a name.
                </span>
              )}
            </div>
          )}
        </AddRow>
      </Group>
      {view.platform === 'win32' && <Wsl {...props} />}
      <Group title="Other tmux servers">
        {sockets.map((socket) => (
          <div key={socket} class="item">
            <code class="item-text">{socket}</code>
            <RemoveButton what={socket} remove={remove('sockets', socket)} />
          </div>
        ))}
        <AddRow
          label="Add a socket"
          placeholder="/path/to/socket"
          add={(path) => add('sockets', path)}
        >
          <p class="note">
            For servers started with <code>tmux -S</code>. Those of <code>tmux -L</code> are found
            unaided.
          </p>
        </AddRow>
      </Group>
    </>
  );
}
