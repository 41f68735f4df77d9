// Reads an agent's pane and types into it. Every key is chosen from a fresh snapshot of the pane,
// never from the board, which may be out of date.
import { setTimeout as delay } from 'node:timers/promises';
import { classify, type Kind } from '../agents';
import { parseScreen } from '../agents/screen/classify';
import { readBox, type Box } from '../agents/controls/input-box';
import { screenControlsOf, type Controls } from '../agents/controls';
import { showsJob } from '../agents/process/roles';
import type { ScreenRegions } from '../agents/screen/regions';
import type { ProcessNode } from '../model/process';
import { oneLine } from '../model/text';
import type { Verdict } from '../model/verdict';
import type { PaneAgent } from '../monitor/discovery/found-agent';
import { expectedLinesOf, type ExpectedLine } from '../tmux/screen-check';
import { typeIfShown, type Input } from '../tmux/keys';
import type { Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { viewPane, type PaneView } from '../tmux/pane-view';

export interface PaneSnapshot {
  view: PaneView;
  page: ScreenRegions;
  verdict: Verdict;
  box: Box | null;
}

const POLL_MS = 100;
const LAST_LINES = 20;
const STEADY_MS = 5000;
const STEADY_TRIES = 4;

export const GONE = 'That agent is no longer running in its pane.';

/** Nothing was typed, because the pane no longer showed the screen that the input was meant for. */
export class ScreenChanged extends Error {}

/** The input was typed just as a dialog opened, so the dialog may have received it. */
export class DialogHit extends Error {}

export class LiveAgent {
  readonly id: string;
  readonly kind: Kind;
  readonly controls: Controls;
  readonly tmux: TmuxServer;
  readonly pane: Pane;
  readonly process: ProcessNode | null;
  /** Set if its pane only shows a background job. */
  readonly job: PaneAgent['job'];
  private last: PaneView | null = null;

  constructor(
    { id, kind, tmux, pane, process, job }: PaneAgent,
    private readonly isWanted: () => boolean = () => true,
  ) {
    if (kind.isShell) throw new Error('That is a shell, and Panelight acts only on agents.');
    this.id = id;
    this.kind = kind;
    this.controls = screenControlsOf(kind);
    this.tmux = tmux;
    this.pane = pane;
    this.process = process;
    this.job = job;
  }

  /** The agent's process as it is now, or null if it has exited or no longer has the keyboard. */
  async running(): Promise<ProcessNode | null> {
    const { process } = this;
    if (process === null) return null;
    const found = (await this.tmux.host.processes.snapshot()).tree(process.pid);
    const isSame = found?.started === process.started && !found.stopped;
    // An agent in a sandbox is never in the foreground, so for it that is not required.
    return isSame && (found.foreground || !process.foreground) ? found : null;
  }

  /** Reads the pane. Null once the agent has exited, even if its last screen is still showing. */
  async snapshot(): Promise<PaneSnapshot | null> {
    const process = await this.running();
    const view = await viewPane(this.tmux, this.pane.id);
    if (view?.pid !== this.pane.pid) return null;
    this.last = view;
    if (view.dead || (this.process !== null && process === null)) return null;
    return this.interpret(view, process);
  }

  /** Reads the pane before typing. Throws unless keys would reach the agent. */
  async snapshotForTyping(): Promise<PaneSnapshot> {
    const snapshot = await this.snapshot();
    if (snapshot === null) throw new Error(GONE);
    if (snapshot.view.inputOff)
      throw new Error('Input to its pane is switched off (select-pane -d).');
    // The same pane can turn to a list of jobs, where a message would start a new one.
    if (this.job && !showsJob(snapshot.view, this.job)) {
      throw new Error('Its pane no longer shows that job.');
    }
    this.checkIsWanted();
    return snapshot;
  }

  /** Polls until `settled` is true, the agent exits or time is up. Returns the last snapshot. */
  async watch(
    limitMs: number,
    settled: (snapshot: PaneSnapshot) => boolean,
  ): Promise<PaneSnapshot | null> {
    const deadline = performance.now() + limitMs;
    for (;;) {
      await delay(POLL_MS);
      const snapshot = await this.snapshot();
      if (snapshot === null || settled(snapshot) || performance.now() > deadline) return snapshot;
    }
  }

  /**
   * Types only if the pane still matches `snapshot`, which tmux checks atomically with the input.
   * If the screen has changed but `holds` accepts it, tries again, ignoring the lines that keep
   * changing.
   */
  async type(snapshot: PaneSnapshot, input: Input, holds = isLike(snapshot)): Promise<void> {
    const deadline = performance.now() + STEADY_MS;
    let [current, expected] = [snapshot, expectedLinesOf(snapshot.view)];
    for (let tries = 1; ; tries++) {
      this.checkIsWanted();
      const { typed, view, missing } = await typeIfShown(this.tmux, current.view, expected, input);
      const atKeypress = view && this.interpret(view, this.process);
      if (typed) {
        if (atKeypress?.verdict.state !== 'blocked' || holds(atKeypress)) return;
        this.last = view;
        throw new DialogHit('A dialog opened as the key was pressed, and may have been answered.');
      }
      if (tries >= STEADY_TRIES) await delay(POLL_MS);
      const next = await this.snapshotForTyping();
      if (!holds(next)) throw new ScreenChanged('Its screen changed just before the key.');
      if (tries >= STEADY_TRIES && performance.now() > deadline) {
        throw new ScreenChanged('Its pane keeps changing, or does not leave copy mode.');
      }
      const found =
        atKeypress && holds(atKeypress)
          ? expected.filter(({ line }) => !missing.includes(line))
          : [];
      expected = unchangedLines(found, current, next);
      current = next;
    }
  }

  press(snapshot: PaneSnapshot, key: string): Promise<void> {
    return this.type(snapshot, { keys: [key] });
  }

  lastLines(): string[] {
    return lastLinesOf(this.last?.text ?? '');
  }

  private checkIsWanted(): void {
    if (!this.isWanted()) throw new Error('The command that asked for this has ended.');
  }

  private interpret(view: PaneView, process: ProcessNode | null): PaneSnapshot {
    const { page } = parseScreen(this.kind, view, process ?? undefined);
    const verdict = classify(this.kind, view, { process: process ?? undefined });
    return { view, page, verdict, box: readBox(page, view.styled, this.controls) };
  }
}

/** A test for snapshots with the same state, the same dialog and the same text in the input box. */
function isLike(snapshot: PaneSnapshot): (other: PaneSnapshot) => boolean {
  const essentials = ({ verdict, page, box }: PaneSnapshot): string =>
    JSON.stringify([verdict.state, verdict.state === 'blocked' && page.text('dialog'), box?.text]);
  return (other) => essentials(other) === essentials(snapshot);
}

/**
 * The lines that stayed the same between two snapshots, which leaves out spinners, clocks and
 * scrolling text. If that leaves nothing of the input box or the dialog, or the pane was resized,
 * all lines are required again.
 */
function unchangedLines(
  found: ExpectedLine[],
  before: PaneSnapshot,
  now: PaneSnapshot,
): ExpectedLine[] {
  const top = now.page.input?.start ?? now.page.dialog?.start ?? 0;
  const rowOf = new Map(found.map(({ line, row }) => [line, row]));
  const all = expectedLinesOf(now.view);
  const steady = all.filter(({ line, row }) =>
    row >= top ? rowOf.has(line) : rowOf.get(line) === row,
  );
  return now.view.size === before.view.size && steady.some(({ row }) => row >= top) ? steady : all;
}

export function lastLinesOf(screen: string): string[] {
  return screen.split('\n').map(oneLine).filter(Boolean).slice(-LAST_LINES);
}
