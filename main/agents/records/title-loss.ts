import type { AgentStart } from './reader';

/** An agent also clears its title as it exits, and must then keep its conversation for a resume. */
const EXITING_MS = 1500;

/** Notices that a pane has lost its conversation's title while the agent lives on, as after `/new`. */
export class TitleLoss {
  wasTitled = false;
  private lostAt: number | null = null;

  constructor(private readonly watcher: AgentStart['watcher']) {}

  get hasLeft(): boolean {
    return this.lostAt !== null && performance.now() - this.lostAt >= EXITING_MS;
  }

  update(title: string | null): void {
    this.wasTitled ||= title !== null;
    if (title !== null) this.lostAt = null;
    else if (this.wasTitled && this.lostAt === null) {
      this.lostAt = performance.now();
      if (this.watcher) setTimeout(this.watcher.changed, EXITING_MS + 100).unref();
    }
  }
}
