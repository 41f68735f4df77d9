import { posix } from 'node:path';
import { LaunchRun, type LaunchPlan } from '../actions/new/launch';
import type { Kind } from '../agents';
import { bypassFlag, usualCommand } from '../agents/controls/launch';
import type { Launch, LaunchChoices } from '../model/actions';
import type { Payload } from '../model/ipc';
import { oneLine } from '../model/text';
import { refuseInDemo } from '../store/home';
import { TmuxServer } from '../tmux/server';
import { socketFolder } from '../tmux/sockets';
import type { Station } from './station';

export interface LaunchRequest extends Payload<'startAgent'>, Pick<LaunchPlan, 'onStep'> {
  /** Of the tmux server that is to hold the session, if not the host's default one. */
  socket?: string | undefined;
}

/** Starts new agents, and keeps their progress for whoever asks. */
export class Launcher {
  private readonly runs = new Map<string, LaunchRun>();

  constructor(private readonly station: Station) {}

  choices(): LaunchChoices {
    const projects = this.station
      .board()
      .agents.flatMap(({ host, project }) => (project === null ? [] : { host, folder: project }));
    return {
      kinds: this.kinds().map((kind) => ({
        id: kind.id,
        label: kind.label,
        usualCommand: usualCommand(kind),
        bypassFlag: bypassFlag(kind.id),
      })),
      projects: [...new Map(projects.map((one) => [`${one.host} ${one.folder}`, one])).values()],
    };
  }

  start({ kind: kindId, host: hostName, socket, ...request }: LaunchRequest): LaunchRun {
    const { fleet, home, monitor, settingsFile } = this.station;
    refuseInDemo(home, 'start an agent');
    // The person's own command for the kind may be what confines the agent.
    const settings = settingsFile.requireKnown();
    const kind = this.kinds().find(({ id }) => id === kindId);
    if (kind === undefined) {
      const ids = this.kinds().map(({ id }) => id);
      throw new Error(`There is no kind "${oneLine(kindId)}". Use one of: ${ids.join(', ')}.`);
    }
    const host = fleet.hosts.find(({ name }) => name === hostName);
    if (host === undefined) throw new Error(`The host ${oneLine(hostName)} is not connected.`);
    const path = socket ?? posix.join(socketFolder(host), 'default');
    const tmux = new TmuxServer(host, path, () => (host.isLocal ? settings.tmuxPath : ''));
    const plan = { ...request, kind, tmux, kinds: monitor.kinds, settings: settings.actions };
    const run = new LaunchRun(plan);
    this.runs.set(run.launch.id, run);
    void run.finished.then(() => tmux.close());
    return run;
  }

  list(): Launch[] {
    return [...this.runs.values()].map(({ launch }) => launch);
  }

  cancel(id: string): void {
    this.runs.get(id)?.cancel();
  }

  clear(id: string): void {
    if (this.runs.get(id)?.launch.status !== 'running') this.runs.delete(id);
  }

  private kinds(): Kind[] {
    const { kinds } = this.station.monitor.kinds;
    return kinds.filter(({ isShell, process }) => !isShell && process.names.length > 0);
  }
}
