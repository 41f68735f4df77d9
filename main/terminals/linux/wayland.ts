import { finding, type Finding } from '../../model/doctor';
import type { Candidate } from '../tabs';
import { NO_WINDOW, WINDOW_GONE } from '../run-tool';
import type { TerminalClient } from '../types';
import type { Compositor, Toplevel } from './compositors';
import { hasTabs } from './terminal-process';
import type { WindowSystem } from './window-system';

/** Finds a terminal's windows by its process, through the compositor's own tool. */
export class WaylandWindows implements WindowSystem {
  constructor(private readonly compositor: Compositor) {}

  async raise(client: TerminalClient): Promise<void> {
    const owned = ownedBy(client, await this.windows(client.ancestors));
    const window = owned.find(({ focused }) => focused) ?? owned[0];
    if (window === undefined) throw new Error(NO_WINDOW);
    if (!(await this.compositor.focus(window.id))) {
      throw new Error(`${this.compositor.name} did not bring the window to the front.`);
    }
  }

  async inFront(clients: TerminalClient[]): Promise<Candidate[]> {
    const front = (await this.windows([])).find(({ focused }) => focused);
    const related = clients.filter(({ ancestors }) => front && ancestors.includes(front.pid));
    if (front === undefined || related.length === 0) return [];
    const upToFront = related.flatMap(({ ancestors: up }) =>
      up.slice(0, up.indexOf(front.pid) + 1),
    );
    const windows = await this.windows([...new Set(upToFront)]);
    const inside: Candidate[] = [];
    for (const client of related) {
      const owned = ownedBy(client, windows);
      if (!owned.some(({ focused }) => focused)) continue;
      inside.push({
        client,
        isOnlyTab: owned.length === 1 && !(await hasTabs(client, front.pid, 1)),
      });
    }
    return inside;
  }

  async rememberFront(): Promise<string | null> {
    const front = (await this.windows([])).find(({ focused }) => focused);
    return front ? `wayland:${front.pid}:${front.id}` : null;
  }

  async raiseRemembered(token: string): Promise<void> {
    const [, pid, id] = /^wayland:(\d+):(.+)$/.exec(token) ?? [];
    const window = pid && (await this.windows([Number(pid)])).find((one) => one.id === id);
    if (!window || !(await this.compositor.focus(window.id))) throw new Error(WINDOW_GONE);
  }

  async check(): Promise<Finding> {
    const { name, tool } = this.compositor;
    return (await this.compositor.windows([]))
      ? finding.ok(`Windows are raised with ${tool}.`)
      : finding.failed(
          `${name} cannot be asked about its windows.`,
          `Install ${tool}, or set a command to raise terminals in the preferences.`,
        );
  }

  private async windows(pids: number[]): Promise<Toplevel[]> {
    const { name, tool } = this.compositor;
    const windows = await this.compositor.windows(pids);
    if (windows) return windows;
    throw new Error(
      `Raising a window on ${name} needs ${tool}, which is missing or does not answer.`,
    );
  }
}

/** The windows of the nearest ancestor that has any. */
function ownedBy({ ancestors }: TerminalClient, windows: Toplevel[]): Toplevel[] {
  const owner = ancestors.find((pid) => windows.some((window) => window.pid === pid));
  return windows.filter(({ pid }) => pid === owner);
}
