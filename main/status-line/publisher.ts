import { EMPTY_BOARD, type Board } from '../model/board';
import type { State } from '../model/states';
import { readConfig } from '../tmux/config';
import { list, type Listing } from '../tmux/listing';
import { setPaneOption, setUserOption } from '../tmux/options';
import type { TmuxServer } from '../tmux/server';
import type { Command } from '../tmux/syntax';
import { NO_DECORATIONS, OPTIONS_READ, planDecorations, type Decorations } from './decorations';
import { AGENT_STATE, queueSegment } from './formats';

// How soon a reloaded tmux.conf gets its markers back.
const RECHECK_MS = 3000;

/** Keeps tmux's options in step with the board. Each write redraws every client, so few are made. */
export class Publisher {
  private listing: Listing | null = null;
  private states = new Map<string, string>();
  private queue = '';
  private decorated = JSON.stringify(NO_DECORATIONS);
  private checkedAt = -Infinity;

  constructor(private readonly tmux: TmuxServer) {}

  async publish(board: Board, listing: Listing, decorations: Decorations): Promise<void> {
    if (listing.server !== this.listing?.server) {
      this.queue = listing.publishedQueue;
      this.checkedAt = -Infinity;
    }
    if (listing !== this.listing) {
      this.states = new Map(listing.panes.map((pane) => [pane.id, pane.publishedState]));
    }
    this.listing = listing;
    const queue = queueSegment(board);
    const commands = [
      ...this.stateChanges(board),
      ...(queue === this.queue ? [] : [setUserOption('@panelight-queue', queue)]),
      ...(await this.decorationChanges(listing, decorations)),
    ];
    if (commands.length > 0) await this.tmux.attempt(commands);
    this.queue = queue;
  }

  /** Removes all that Panelight put in tmux, in this run or in one that crashed. */
  async withdraw(): Promise<void> {
    this.listing = null;
    await this.publish(EMPTY_BOARD, await list(this.tmux), NO_DECORATIONS);
  }

  private stateChanges(board: Board): Command[] {
    const open = board.agents.filter((agent) => agent.state !== 'closed');
    const wanted = new Map(open.map((agent) => [agent.tmux?.pane, agent.state]));
    const coarse = (state: string): string => AGENT_STATE[state as State] ?? '';
    return [...this.states].flatMap(([pane, before]) => {
      const state = wanted.get(pane) ?? '';
      if (state === before) return [];
      this.states.set(pane, state);
      // `@panelight-state` also marks `@agent-state` as ours to remove.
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
