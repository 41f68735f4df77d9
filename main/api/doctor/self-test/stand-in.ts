// The self-test's stand-in agent, and a tmux client that the jump has to bring to it.
import { poll } from '../../../actions/poll';
import type { Host } from '../../../hosts/host';
import type { Agent, Board } from '../../../model/board';
import type { State } from '../../../model/states';
import type { Terminals } from '../../../terminals';
import { list, shows, type Client } from '../../../tmux/listing';
import { attachArgv } from '../../../tmux/select';
import type { TmuxServer } from '../../../tmux/server';

/** The first two panes of the server, in a session each: see `SELF_TEST_CAST`. */
const [AGENT_PANE, OTHER_PANE] = ['%0', '%1'];

export class StandIn {
  constructor(
    private readonly tmux: TmuxServer,
    private readonly board: () => Board,
    private readonly limitMs: number,
  ) {}

  get host(): Host {
    return this.tmux.host;
  }

  get row(): Agent | undefined {
    return this.board().agents.find(({ tmux }) => tmux?.pane === AGENT_PANE);
  }

  reaches(state: State): Promise<Agent | null> {
    return poll(() => this.row?.state === state && this.row, this.limitMs);
  }

  async playNext(): Promise<void> {
    await this.tmux.run([['send-keys', '-t', AGENT_PANE, 'Space']]);
  }

  /** Attaches to the other session in a new terminal window. Null if no client came of it. */
  async attachInWindow(terminals: Terminals): Promise<Client | null> {
    await terminals.open(await attachArgv(this.tmux, OTHER_PANE));
    return this.nextClient();
  }

  /** The same with no window: the client's terminal is a pane, which closes when it detaches. */
  async attachUnseen(): Promise<Client | null> {
    const attach = await attachArgv(this.tmux, OTHER_PANE);
    await this.tmux.run([['new-session', '-d', '/usr/bin/env', '-u', 'TMUX', ...attach]]);
    return this.nextClient();
  }

  async isShownBy({ name }: Client): Promise<boolean> {
    const { panes, clients } = await list(this.tmux);
    const pane = panes.find(({ id }) => id === AGENT_PANE);
    return clients.some((client) => client.name === name && pane && shows(client, pane));
  }

  private nextClient(): Promise<Client | null> {
    return poll(async () => (await list(this.tmux)).clients[0], this.limitMs);
  }
}
