// Finds which thread one Codex process is showing.
import { posix } from 'node:path';
import { partsOf } from '../../../launch/arguments';
import { flagValues } from '../../../launch/flag-values';
import { openFilesOf } from '../../../process/open-files';
import { argumentsOf, ownPidsOf } from '../../../process/own-processes';
import { isTitled, TitleMatcher } from '../../../records/match-by-title';
import type { AgentSnapshot, AgentStart } from '../../../records/reader';
import { TitleLoss } from '../../../records/title-loss';
import { codexRoles } from '../roles';
import type { Daemon } from './daemon';
import type { DaemonLink } from './daemon-link';
import { shownThread } from './loaded-threads';
import { PanelThreads } from './panel-threads';
import { ROLLOUT, type Thread, type Threads } from './threads';

const EAGER_PROBE_MS = 1000;
const PROBE_MS = 5000;

export interface FoundThread extends Thread {
  /** It is tied to the process, and not merely matched by title and directory. */
  sure: boolean;
  /** Null unless the daemon has it loaded. */
  daemon: Daemon | null;
  isInPanel?: true;
}

/** What the process itself holds. */
interface Probe {
  at: number;
  title: string | null;
  rollouts: Thread[];
  ports: number[];
}

/** The threads whose rollouts are among these files, oldest first, without those of subagents. */
export async function threadsAmong(paths: string[], threads: Threads): Promise<Thread[]> {
  const found = new Map<string, Thread>();
  // Sorted, so that the file which a rewind has made replaces the one before.
  for (const path of [...paths].sort()) {
    const id = ROLLOUT.exec(path)?.[1];
    const head = id ? await threads.headOf(path) : null;
    if (id && head?.isSubagent === false) found.set(id, { id, path });
  }
  return [...found.values()];
}

export class ThreadFinder {
  readonly titles: TitleLoss;
  private readonly match: TitleMatcher;
  private readonly panel: PanelThreads;
  private probe: Probe | null = null;
  private candidates: { key: string; at: number; threads: Thread[] } | null = null;
  private isTiedByPort = false;

  constructor(
    private readonly start: AgentStart,
    private readonly threads: Threads,
    /** Null on another host. */
    private readonly link: DaemonLink | null,
  ) {
    this.match = new TitleMatcher(start);
    this.panel = new PanelThreads(start);
    this.titles = new TitleLoss(start.watcher);
  }

  async find(snapshot: AgentSnapshot): Promise<FoundThread | null> {
    const { title } = snapshot;
    this.titles.update(title);
    const names = await this.threads.refresh();
    const { rollouts, ports } = await this.inspect(snapshot);
    if (codexRoles.isPiped(argumentsOf(snapshot.process))) {
      const shown = await this.panel.choose(rollouts);
      return shown && { ...shown, sure: true, daemon: null, isInPanel: true };
    }
    const held = this.chooseHeld(rollouts, title);
    if (held) return { ...held, sure: rollouts.length === 1, daemon: null };

    // A daemon is named after its first client, so that must be a terminal and not Panelight.
    const hasConnected = ports.length > 0 || title !== null;
    const daemon = (rollouts.length === 0 && hasConnected && (await this.link?.connect())) || null;
    const loaded = daemon?.threads ?? [];
    const tied = shownThread(loaded, ports, title);
    this.isTiedByPort = tied !== null;
    if (tied?.path) return { id: tied.id, path: tied.path, sure: true, daemon };

    const matched = await this.findByTitle(snapshot, names);
    const live = loaded.find(({ id }) => id === matched?.id);
    if (matched === null) return null;
    return {
      id: matched.id,
      path: live?.path ?? matched.path,
      sure: false,
      daemon: live ? daemon : null,
    };
  }

  private async inspect({ process, title }: AgentSnapshot): Promise<Probe> {
    const { inspector, isLocal } = this.start.host;
    const { probe } = this;
    const every = title === null && inspector.isCheap ? EAGER_PROBE_MS : PROBE_MS;
    const isFresh = probe?.title === title && performance.now() - probe.at < every;
    if (probe && (isFresh || this.isTiedByPort)) return probe;

    const rollouts = await threadsAmong(await openFilesOf(this.start.host, process), this.threads);
    const listeners = isLocal && rollouts.length === 0 ? ownPidsOf(process) : [];
    const ports = await Promise.all(listeners.map((pid) => inspector.listeningPorts(pid)));
    this.probe = { at: performance.now(), title, rollouts, ports: ports.flat() };
    return this.probe;
  }

  /** Without the daemon, the agent's own process has its rollout open. */
  private chooseHeld(all: Thread[], title: string | null): Thread | null {
    // After `/new` the title is blank again, while the last thread may still be open.
    const isOnlyChoice = all.length === 1 && (title !== null || !this.titles.wasTitled);
    const candidates = all.filter(({ id }) => {
      const name = this.threads.nameOf(id);
      return isOnlyChoice || (name === null ? title === null : isTitled(name, title));
    });
    return candidates.length === 1 ? (candidates[0] ?? null) : null;
  }

  private async findByTitle(snapshot: AgentSnapshot, names: unknown): Promise<Thread | null> {
    const { title, cwd, process } = snapshot;
    const args = argumentsOf(process);
    const named = /(?:^| )resume (?:.* )?([\da-f-]{36})\b/.exec(args.join(' '))?.[1];
    if (named && !this.titles.wasTitled) {
      const byId = async (): Promise<Thread[]> => [(await this.threads.byId(named)) ?? []].flat();
      return (await this.lookUp(named, byId))[0] ?? null;
    }
    if (title === null || cwd === null) return this.match.choose<Thread>([], snapshot);
    // With `-C`, the thread's directory is not that of the process.
    const given = flagValues('codex', partsOf('codex', args, true), ['-C', '--cd']);
    const folder = posix.resolve(cwd, given.at(-1) ?? '.');
    const key = JSON.stringify([title, folder, names]);
    const threads = await this.lookUp(key, () => this.threads.byTitle(title, folder));
    return this.match.choose(threads, snapshot, named);
  }

  /** Looks again now and then, since a rewind moves a thread to another file. */
  private async lookUp(key: string, search: () => Promise<Thread[]>): Promise<Thread[]> {
    const at = performance.now();
    if (this.candidates?.key !== key || at - this.candidates.at >= PROBE_MS) {
      this.candidates = { key, at, threads: await search() };
    }
    return this.candidates.threads;
  }
}
