// An agent as it is at this instant. Every key is decided on one of these, never on the board.
import { setTimeout as delay } from 'node:timers/promises';
import { classify, type Kind } from '../agents';
import { read } from '../agents/classify';
import { readBox, type Box } from '../agents/controls/box';
import { screenControlsOf, type Controls } from '../agents/controls/kinds';
import type { Page } from '../agents/page';
import type { ProcessNode } from '../model/process';
import { oneLine } from '../model/text';
import type { Verdict } from '../model/verdict';
import type { Sighting } from '../monitor/sighting';
import { paste, press } from '../tmux/keys';
import type { Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { viewPane, type PaneView } from '../tmux/view';

export interface Look {
  view: PaneView;
  page: Page;
  verdict: Verdict;
  box: Box | null;
}

const POLL_MS = 100;
const LAST_LINES = 20;

export const GONE = 'That agent is no longer running in its pane.';

export class LiveAgent {
  readonly id: string;
  readonly kind: Kind;
  readonly controls: Controls;
  readonly tmux: TmuxServer;
  readonly pane: Pane;
  readonly process: ProcessNode | null;
  private last: PaneView | null = null;

  constructor({ id, kind, tmux, pane, process }: Sighting) {
    if (kind.isShell) throw new Error('That is a shell, and Panelight acts only on agents.');
    this.id = id;
    this.kind = kind;
    this.controls = screenControlsOf(kind);
    this.tmux = tmux;
    this.pane = pane;
    this.process = process;
  }

  /** Its process as it is now, if that still has the pane's keyboard. */
  async running(): Promise<ProcessNode | null> {
    const { process } = this;
    if (process === null) return null;
    const found = (await this.tmux.host.processes.snapshot()).tree(process.pid);
    const isSame = found?.started === process.started && !found.stopped;
    // Inside a sandbox it never was in the foreground.
    return isSame && (found.foreground || !process.foreground) ? found : null;
  }

  /** Null once the agent has gone, even if its last screen is still there. */
  async look(): Promise<Look | null> {
    const process = await this.running();
    const view = await viewPane(this.tmux, this.pane.id);
    if (view?.pid !== this.pane.pid) return null;
    this.last = view;
    if (view.dead || (this.process !== null && process === null)) return null;
    const { page } = read(this.kind, view, process ?? undefined);
    const verdict = classify(this.kind, view, { process: process ?? undefined });
    return { view, page, verdict, box: readBox(page, view.styled, this.controls) };
  }

  /** A look before typing: it fails unless keys would reach the agent. */
  async reach(): Promise<Look> {
    const look = await this.look();
    if (look === null) throw new Error(GONE);
    if (look.view.inputOff) throw new Error('Input to its pane is switched off (select-pane -d).');
    return look;
  }

  /** Looks until `settled` accepts a look, the agent has gone or time is up. Gives the last look. */
  async watch(limitMs: number, settled: (look: Look) => boolean): Promise<Look | null> {
    const deadline = performance.now() + limitMs;
    for (;;) {
      await delay(POLL_MS);
      const look = await this.look();
      if (look === null || settled(look) || performance.now() > deadline) return look;
    }
  }

  press({ view }: Look, key: string): Promise<void> {
    return press(this.tmux, view, key);
  }

  paste({ view }: Look, text: string): Promise<void> {
    return paste(this.tmux, view, text);
  }

  lastLines(): string[] {
    return lastLinesOf(this.last?.text ?? '');
  }
}

export function lastLinesOf(screen: string): string[] {
  return screen.split('\n').map(oneLine).filter(Boolean).slice(-LAST_LINES);
}
