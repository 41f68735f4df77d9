import { posix } from 'node:path';
import { fromLastPrompt, GrowingFile } from '../../../records/growing-file';
import { isTitled, TitleMatch } from '../../../records/match';
import { argumentsOf, ownPidsOf } from '../../../own-processes';
import {
  NOTHING_FOUND,
  type Clues,
  type Finding,
  type Origin,
  type Source,
} from '../../../records/source';
import { preview } from '../../../records/tally';
import { Rollout } from './rollout';
import { ROLLOUT, Threads, type Thread } from './threads';

const EAGER_PROBE_MS = 1000;
const PROBE_MS = 5000;
const START_SLACK_MS = 1000;

const newRollout = (): Rollout => new Rollout();

class Follower {
  private threads: Threads | null = null;
  private readonly match: TitleMatch;
  private open: { at: number; title: string | null; threads: Thread[] } | null = null;
  private fitting: { key: string; threads: Thread[] } | null = null;
  private rollout: GrowingFile<Rollout> | null = null;
  private wasTitled = false;

  constructor(private readonly origin: Origin) {
    this.match = new TitleMatch(origin);
  }

  async look(clues: Clues): Promise<Finding> {
    const { host, env, startedAt } = this.origin;
    const folder = posix.resolve(clues.cwd ?? '/', env.CODEX_HOME ?? `${env.HOME}/.codex`);
    const threads = (this.threads ??= new Threads(host, folder));
    this.wasTitled ||= clues.title !== null;
    const names = await threads.refresh();
    const held = await this.heldOpen(threads, clues);
    const thread = held ?? (await this.matched(threads, clues, names));
    if (thread === null) return NOTHING_FOUND;

    if (this.rollout?.path === thread.path) await this.rollout.catchUp();
    else this.rollout = await fromLastPrompt(host.files, thread.path, newRollout);
    const { gist, turn } = this.rollout.reader;
    const name = threads.nameOf(thread.id);
    const title = name && preview(name);
    // A turn that a killed process began is never ended in the record.
    const current = turn !== null && (turn.at ?? 0) >= startedAt - START_SLACK_MS;
    return {
      native: { ...gist, title, conversation: thread.id, record: thread.path, subagents: 0 },
      status: current
        ? {
            state: turn.state,
            interrupted: turn.interrupted,
            reason: turn.state === 'error' ? gist.failure : null,
            evidence: `${thread.path}: ${turn.event}`,
            sure: held !== null && this.open?.threads.length === 1,
          }
        : null,
    };
  }

  /** Without the daemon, the agent's own process has its rollout open. */
  private async heldOpen(threads: Threads, { process, title }: Clues): Promise<Thread | null> {
    const { host } = this.origin;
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
    const fitting = all.filter(({ id }) => {
      const name = threads.nameOf(id);
      return isOnlyChoice || (name === null ? title === null : isTitled(name, title));
    });
    return fitting.length === 1 ? (fitting[0] ?? null) : null;
  }

  private async matched(threads: Threads, clues: Clues, names: unknown): Promise<Thread | null> {
    const { title, cwd, process } = clues;
    const named = /(?:^| )resume (?:.* )?([\da-f-]{36})\b/.exec(
      argumentsOf(process).join(' '),
    )?.[1];
    if (named && !this.wasTitled) return threads.byId(named);
    if (title === null || cwd === null) return this.match.choose<Thread>([], clues);
    const key = JSON.stringify([title, cwd, names]);
    if (this.fitting?.key !== key)
      this.fitting = { key, threads: await threads.titled(title, cwd) };
    return this.match.choose(this.fitting.threads, clues, named);
  }
}

export const codex: Source = {
  variables: ['CODEX_HOME'],

  follow(origin) {
    const follower = new Follower(origin);
    return (clues) => follower.look(clues);
  },

  open({ files }, { record }) {
    const file = new GrowingFile(files, record ?? '', newRollout);
    return async () => {
      if ((await file.catchUp()) === null) throw new Error(`${file.path} is gone`);
      return file.reader.account();
    };
  },
};
