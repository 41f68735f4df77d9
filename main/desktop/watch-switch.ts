import { startDemo, type Demo } from '../api/demo';
import type { Service } from '../api/service';

/** The service that the app shows: the one for the person's own tmux, or the one for a demo. */
export class WatchSwitch {
  service: Service;
  private demo: Demo | null = null;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly create: (env: NodeJS.ProcessEnv) => Service,
  ) {
    this.service = create(env);
  }

  start(): Promise<void> {
    return this.inTurn(() => this.service.start());
  }

  enterDemo(): Promise<void> {
    return this.inTurn(async () => {
      if (this.demo === null) await this.swap(await startDemo(this.env, this.service.settings));
    });
  }

  leaveDemo(): Promise<void> {
    return this.inTurn(async () => {
      if (this.demo !== null) await this.swap(null);
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.end());
  }

  private async swap(demo: Demo | null): Promise<void> {
    await this.end();
    this.demo = demo;
    this.service = this.create({ ...this.env, ...demo?.env });
    await this.service.start();
  }

  private async end(): Promise<void> {
    await this.service.stop();
    await this.demo?.stop();
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.last.then(step);
    this.last = done.catch(() => undefined);
    return done;
  }
}
