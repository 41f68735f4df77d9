import { ShellEnded } from '../hosts/shell';
import { EMPTY_BOARD, type Agent, type Board } from '../model/board';
import { DEFAULT_SETTINGS, type Settings } from '../model/settings';
import type { State } from '../model/states';
import { readConfig } from '../tmux/config';
import { list, type Listing, type Pane } from '../tmux/listing';
import { setPaneOption, setUserOption } from '../tmux/options';
import { TmuxError, type TmuxServer } from '../tmux/server';
import type { Command } from '../tmux/syntax';
import {
  decorationsFor,
  NO_DECORATIONS,
  OPTIONS_READ,
  planDecorations,
  type Decorations,
} from './decorations';
import { AGENT_STATE, queueSegment } from './formats';

// How soon a reloaded tmux.conf gets its markers back.
const RECHECK_MS = 3000;

/**
 * Keeps a tmux server's options in step with the board. It writes only what has changed, because
 * each write redraws every client.
 */
export class Publisher {
  private listing: Listing | null = null;
  private states = new Map<string, string>();
  private queue = '';
  private decorated = JSON.stringify(NO_DECORATIONS);
  private checkedAt = -Infinity;

  /** `focus` returns the shell command that runs `panelight focus` with this installation. */
  constructor(
    private readonly tmux: TmuxServer,
    private readonly focus: () => string,
    private readonly isOwner: () => boolean,
  ) {}

  /** Forgets what was written, because another owner may have changed the options since. */
  reset(): void {
    this.listing = null;
    this.decorated = JSON.stringify(NO_DECORATIONS);
  }

  /** A remote host gets only the panes' states. The queue and jump keys are for this machine. */
  async publish(board: Board, listing: Listing, switches: Settings['statusLine']): Promise<void> {
    const { isLocal } = this.tmux.host;
    const isHere = (agent: Agent): boolean => this.isHere(agent);
    const decorations = isLocal ? decorationsFor(switches, board, this.focus(), isHere) : null;
    await this.write(board, listing, decorations).catch(unlessTmuxIsDown);
  }

  /** Removes all that Panelight put in tmux, in this run or in one that crashed. */
  async withdraw(): Promise<void> {
    this.listing = null;
    await list(this.tmux)
      .then((listing) => this.publish(EMPTY_BOARD, listing, DEFAULT_SETTINGS.statusLine))
      .catch(unlessTmuxIsDown);
  }

  private isHere({ host, tmux }: Agent): boolean {
    return host === this.tmux.host.name && tmux?.socket === this.tmux.socket;
  }

  private async write(
    board: Board,
    listing: Listing,
    decorations: Decorations | null,
  ): Promise<void> {
    if (listing.server !== this.listing?.server) {
      this.queue = listing.publishedQueue;
      this.checkedAt = -Infinity;
      this.states.clear();
    }
    if (listing !== this.listing) {
      // A value written by a Panelight on another machine is left alone. A missing value is
      // restored.
      const stateOf = ({ id, publishedState }: Pane): string =>
        publishedState && (this.states.get(id) ?? publishedState);
      this.states = new Map(listing.panes.map((pane) => [pane.id, stateOf(pane)]));
    }
    const queue = decorations ? queueSegment(board) : this.queue;
    const commands = [
      ...this.stateChanges(board),
      ...(queue === this.queue ? [] : [setUserOption('@panelight-queue', queue)]),
      ...(decorations ? await this.decorationChanges(listing, decorations) : []),
    ];
    // Cleared first, so that everything is read from tmux again if the write fails.
    this.listing = null;
    if (!this.isOwner()) return;
    if (commands.length > 0) await this.tmux.attempt(commands);
    [this.listing, this.queue] = [listing, queue];
  }

  private stateChanges(board: Board): Command[] {
    const open = board.agents.filter((agent) => agent.state !== 'closed' && this.isHere(agent));
    const wanted = new Map(open.map((agent) => [agent.tmux?.pane, agent.state]));
    const coarse = (state: string): string => AGENT_STATE[state as State] ?? '';
    return [...this.states].flatMap(([pane, before]) => {
      const state = wanted.get(pane) ?? '';
      if (state === before) return [];
      this.states.set(pane, state);
      // `@panelight-state` also shows that Panelight set `@agent-state`, and so may remove it.
      const fine = setPaneOption(pane, '@panelight-state', state);
      if (coarse(state) === coarse(before)) return [fine];
      return [setPaneOption(pane, '@agent-state', coarse(state)), fine];
    });
  }

  private async decorationChanges(listing: Listing, wanted: Decorations): Promise<Command[]> {
    const key = JSON.stringify(wanted);
    const inUse = key !== JSON.stringify(NO_DECORATIONS) || listing.saved !== '';
    const due = inUse && performance.now() - this.checkedAt > RECHECK_MS;
    if (!due && key === this.decorated) return [];
    const config = await readConfig(this.tmux, OPTIONS_READ);
    this.decorated = key;
    this.checkedAt = performance.now();
    return planDecorations(config, wanted);
  }
}

/** Ignores a tmux that is down: the monitor reports that, and the write is repeated later. */
function unlessTmuxIsDown(error: unknown): void {
  if (!(error instanceof TmuxError || error instanceof ShellEnded)) throw error;
}
