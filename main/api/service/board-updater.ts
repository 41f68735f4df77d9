import type { Sender } from '../../alerts/banners';
import { AlertDispatcher } from '../../alerts/dispatcher';
import type { Board, ProblemCode } from '../../model/board';
import type { Edit } from '../../model/edit';
import { messageOf } from '../../model/wording';
import type { Core } from '../core';
import type { TimelineRecorder } from './timeline-recorder';

export interface UpdaterDelegate {
  env: NodeJS.ProcessEnv;
  /** Without it there are no alerts, and no episode is marked as told. */
  alerts?: { send: Sender; onClick(agentId: string): void } | undefined;
  isOwner(): boolean;
  onBoard(board: Board): void;
}

type Parts = Pick<Core, 'monitor' | 'desktop' | 'saved' | 'settingsFile' | 'now' | 'updateBoard'>;

const PUT_OFF_MS = 300;

/** Makes each new board and hands it on. In the owner it also sends the alerts, and saves. */
export class BoardUpdater {
  /** It does nothing before the first board has been read, or after the service has stopped. */
  isActive = false;
  updatedAt = -Infinity;
  private readonly dispatcher: AlertDispatcher | undefined;
  private readonly problems = new Map<ProblemCode, string>();
  private published: Board | null = null;
  private scheduled: NodeJS.Immediate | undefined;
  private putOffTimer: NodeJS.Timeout | undefined;
  private editFailure: string | null = null;

  constructor(
    private readonly parts: Parts,
    private readonly recorder: TimelineRecorder,
    private readonly delegate: UpdaterDelegate,
  ) {
    const { alerts, env } = delegate;
    this.dispatcher =
      alerts &&
      new AlertDispatcher(parts, env, {
        ...alerts,
        isOwner: () => this.isActive && delegate.isOwner(),
        onOutcome: (code, what, failure) => {
          this.setProblem(code, what, failure);
          if (failure !== null) this.update();
        },
      });
  }

  get hasRetryDue(): boolean {
    return this.dispatcher?.hasRetryDue() ?? false;
  }

  /** Returns whether this process is the owner, and so has alerted and tried to save. */
  update(): boolean {
    const { delegate, dispatcher, recorder } = this;
    if (!this.isActive) return false;
    this.updatedAt = performance.now();
    clearTimeout(this.putOffTimer);
    const board = this.publish();
    if (!delegate.isOwner()) {
      dispatcher?.withdrawAll();
      recorder.handOver();
      return false;
    }
    dispatcher?.dispatch();
    // A process can be suspended at any line, and another may be the owner when it goes on.
    if (!delegate.isOwner()) return false;
    try {
      this.parts.saved.save();
      recorder.take(board);
      this.problems.delete('state-unsaved');
    } catch (error) {
      this.setProblem('state-unsaved', 'What you have seen and muted cannot be saved', error);
    }
    this.problems.delete('monitor-failed');
    return true;
  }

  /** Calls that come together cause one update. */
  updateSoon(): void {
    this.scheduled ??= setImmediate(() => {
      this.scheduled = undefined;
      try {
        this.update();
      } catch (error) {
        this.reportFault(error);
      }
    });
  }

  /**
   * If the board is still new, has it updated a little later, and returns true. An update costs by
   * the agent, so one for each host's routine news would grow with the square of the hosts.
   */
  putOff(): boolean {
    const waitMs = this.updatedAt + PUT_OFF_MS - performance.now();
    if (!this.isActive || waitMs <= 0) return false;
    clearTimeout(this.putOffTimer);
    this.putOffTimer = setTimeout(() => this.updateSoon(), waitMs).unref();
    return true;
  }

  /** An edit that cannot be saved with the facts is left in the inbox. */
  applyEdit(edit: Edit): void {
    this.parts.monitor.agents.apply(edit);
    const isSaved = this.update() && !this.problems.has('state-unsaved');
    try {
      if (!isSaved) this.parts.saved.post(edit);
      this.editFailure = null;
    } catch (error) {
      this.editFailure = `It holds only until Panelight quits, as it cannot be saved: ${messageOf(error)}`;
    }
  }

  /** Throws, once, if the last edit is nowhere on disk. */
  checkEditIsKept(): void {
    const { editFailure } = this;
    this.editFailure = null;
    if (editFailure !== null) throw new Error(editFailure);
  }

  /** Puts a problem on the board, or with no failure takes it off. */
  setProblem(code: ProblemCode, what: string, failure: unknown): void {
    if (failure === null) this.problems.delete(code);
    else this.problems.set(code, `${what}: ${messageOf(failure)}`);
    if (this.isActive) this.publish();
  }

  reportFault(error: unknown): void {
    this.setProblem('monitor-failed', 'Panelight met a fault of its own', error);
  }

  withdrawAlerts(): void {
    this.dispatcher?.withdrawAll();
  }

  private publish(): Board {
    const problems = [...this.problems].map(([code, message]) => ({ code, message }));
    const board = this.parts.updateBoard(problems);
    if (board === this.published) return board;
    this.published = board;
    this.delegate.onBoard(board);
    return board;
  }
}
