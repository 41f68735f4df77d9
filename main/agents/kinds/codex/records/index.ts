// Reads Codex's state and conversation from its rollout files.
import { posix } from 'node:path';
import { fromLastPrompt, GrowingFile } from '../../../records/growing-file';
import { isTitled, TitleMatcher } from '../../../records/match-by-title';
import { argumentsOf, ownPidsOf } from '../../../process/own-processes';
import {
  NOTHING_FOUND,
  type AgentSnapshot,
  type RecordsResult,
  type AgentStart,
  type RecordsReader,
} from '../../../records/reader';
import { preview } from '../../../records/conversation-builder';
import { Rollout } from './rollout';
import { ROLLOUT, Threads, type Thread } from './threads';

const EAGER_PROBE_MS = 1000;
const PROBE_MS = 5000;
const START_SLACK_MS = 1000;

const newRollout = (): Rollout => new Rollout();

/** Finds which thread one Codex process is showing, and follows that thread's rollout file. */
class ThreadTracker {
  private threads: Threads | null = null;
  private readonly match: TitleMatcher;
  private open: { at: number; title: string | null; threads: Thread[] } | null = null;
  private candidates: { key: string; threads: Thread[] } | null = null;
  private rollout: GrowingFile<Rollout> | null = null;
  private wasTitled = false;

  constructor(private readonly start: AgentStart) {
    this.match = new TitleMatcher(start);
  }

  async update(snapshot: AgentSnapshot): Promise<RecordsResult> {
    const { host, env, startedAt } = this.start;
    const folder = posix.resolve(snapshot.cwd ?? '/', env.CODEX_HOME ?? `${env.HOME}/.codex`);
    const threads = (this.threads ??= new Threads(host, folder));
    this.wasTitled ||= snapshot.title !== null;
    const names = await threads.refresh();
    const held = await this.findOpenThread(threads, snapshot);
    const thread = held ?? (await this.findThreadByTitle(threads, snapshot, names));
    if (thread === null) return NOTHING_FOUND;

    if (this.rollout?.path === thread.path) await this.rollout.catchUp();
    else this.rollout = await fromLastPrompt(host.files, thread.path, newRollout);
    const { latest, turn } = this.rollout.reader;
    const name = threads.nameOf(thread.id);
    const title = name && preview(name);
    // A turn that a killed process began is never ended in the record.
    const current = turn !== null && (turn.at ?? 0) >= startedAt - START_SLACK_MS;
    return {
      native: { ...latest, title, conversation: thread.id, record: thread.path, subagents: 0 },
      status: current
        ? {
            state: turn.state,
            interrupted: turn.interrupted,
            reason: turn.state === 'error' ? latest.failure : null,
            evidence: `${thread.path}: ${turn.event}`,
            sure: held !== null && this.open?.threads.length === 1,
          }
        : null,
    };
  }

  /** Without the daemon, the agent's own process has its rollout open. */
  private async findOpenThread(
    threads: Threads,
    { process, title }: AgentSnapshot,
  ): Promise<Thread | null> {
    const { host } = this.start;
    const eager = title === null && host.inspector.isCheap;
    const every = eager ? EAGER_PROBE_MS : PROBE_MS;
    if (this.open?.title !== title || Math.abs(Date.now() - this.open.at) >= every) {
      const paths = await Promise.all(
        ownPidsOf(process).map((pid) => host.inspector.openFiles(pid)),
      );
      const own: Thread[] = [];
      for (const path of new Set(paths.flat())) {
        const id = ROLLOUT.exec(path)?.[1];
        if (id && (await threads.headOf(path))?.isSubagent === false) own.push({ id, path });
      }
      this.open = { at: Date.now(), title, threads: own };
    }
    const all = this.open.threads;
    // After `/new` the title is blank again, while the last thread may still be open.
    const isOnlyChoice = all.length === 1 && (title !== null || !this.wasTitled);
    const candidates = all.filter(({ id }) => {
      const name = threads.nameOf(id);
      return isOnlyChoice || (name === null ? title === null : isTitled(name, title));
    });
    return candidates.length === 1 ? (candidates[0] ?? null) : null;
  }

  private async findThreadByTitle(
    threads: Threads,
    snapshot: AgentSnapshot,
    names: unknown,
  ): Promise<Thread | null> {
    const { title, cwd, process } = snapshot;
    const named = /(?:^| )resume (?:.* )?([\da-f-]{36})\b/.exec(
      argumentsOf(process).join(' '),
    )?.[1];
    if (named && !this.wasTitled) return threads.byId(named);
    if (title === null || cwd === null) return this.match.choose<Thread>([], snapshot);
    const key = JSON.stringify([title, cwd, names]);
    if (this.candidates?.key !== key)
      this.candidates = { key, threads: await threads.byTitle(title, cwd) };
    return this.match.choose(this.candidates.threads, snapshot, named);
  }
}

export const codexRecords: RecordsReader = {
  variables: ['CODEX_HOME'],

  trackAgent(start) {
    const tracker = new ThreadTracker(start);
    return (snapshot) => tracker.update(snapshot);
  },

  openConversation({ files }, { record }) {
    const file = new GrowingFile(files, record ?? '', newRollout);
    return async () => {
      if ((await file.catchUp()) === null) throw new Error(`${file.path} is gone`);
      return file.reader.build();
    };
  },
};
