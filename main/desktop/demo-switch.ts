import type { Core } from '../api/core';
import { startDemo, type Demo } from '../api/demo';
import type { Service } from '../api/service';

export interface Running {
  service: Service;
  core: Pick<Core, 'home' | 'settingsFile' | 'local' | 'monitor' | 'desktop'>;
}

/** The service that the app shows: the one for the person's own tmux, or the one for a demo. */
export class DemoSwitch {
  current: Running;
  private demo: Demo | null = null;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly create: (env: NodeJS.ProcessEnv) => Running,
  ) {
    this.current = create(env);
  }

  start(): Promise<void> {
    return this.serially(() => this.current.service.start());
  }

  enterDemo(): Promise<void> {
    return this.serially(async () => {
      if (this.demo === null)
        await this.swap(await startDemo(this.env, this.current.service.settings));
    });
  }

  leaveDemo(): Promise<void> {
    return this.serially(async () => {
      if (this.demo !== null) await this.swap(null);
    });
  }

  stop(): Promise<void> {
    return this.serially(() => this.end());
  }

  private async swap(demo: Demo | null): Promise<void> {
    await this.end();
    this.demo = demo;
    this.current = this.create({ ...this.env, ...demo?.env });
    await this.current.service.start();
  }

  private async end(): Promise<void> {
    await this.current.service.stop();
    await this.demo?.stop();
  }

  private serially(step: () => Promise<void>): Promise<void> {
    const done = this.last.then(step);
    this.last = done.catch(() => undefined);
    return done;
  }
}
