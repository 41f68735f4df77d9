// Reads Codex's state and conversation from its daemon and its rollout files, and answers by id.
import { stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { terminalOf } from '../../../../hosts/terminal-of';
import type { NativeRequest } from '../../../../model/request';
import { partsOf } from '../../../launch/arguments';
import { argumentsOf } from '../../../process/own-processes';
import { preview } from '../../../records/conversation-builder';
import { fromLastPrompt, type GrowingFile } from '../../../records/growing-file';
import { anyMentions, foldersUpFrom } from '../../../records/mentions';
import {
  NOTHING_FOUND,
  type AgentSnapshot,
  type RecordsResult,
  type AgentStart,
  type RecordsReader,
} from '../../../records/reader';
import { PLAN_APPROVAL } from '../../common';
import { DaemonLink, socketIn } from './daemon-link';
import { nativeRequestOf, resultOf } from './daemon-requests';
import { openHistory } from './history';
import { familyOf, isActive } from './loaded-threads';
import { Rollout } from './rollout';
import { ThreadFinder, type FoundThread } from './thread-finder';
import { liveStatus, recordedStatus } from './thread-status';
import { Threads } from './threads';

/** The daemon can report the end of a turn just before it has written the last reply. */
const FLUSH = { tries: 5, everyMs: 40 };
/** While it draws, Codex may read its terminal's replies to queries. */
const DRAW_MS = 2000;
/** A hook of this event can rewrite a call, and a plugin can bring one. */
const MAY_REWRITE = /PreToolUse|^(?:\[|-c|--config=)?plugins\b/m;

/** Follows the thread that one Codex process is showing. */
class ThreadTracker {
  private readonly threads: Threads;
  private readonly finder: ThreadFinder;
  private readonly link: DaemonLink | null;
  private rollout: GrowingFile<Rollout> | null = null;
  private lastTurnAt = 0;
  private tty: string | null = null;
  private awaitedTurn: Rollout['turn'] = null;
  private rewrites: { call: string; isPossible: boolean } | null = null;

  constructor(
    private readonly start: AgentStart,
    private readonly home: string,
  ) {
    const { host, watcher } = start;
    this.link = host.isLocal ? new DaemonLink(socketIn(home), () => watcher?.changed()) : null;
    if (watcher?.signal.aborted) this.link?.release();
    watcher?.signal.addEventListener('abort', () => this.link?.release());
    this.threads = new Threads(host, home);
    this.finder = new ThreadFinder(start, this.threads, this.link);
  }

  async update(snapshot: AgentSnapshot): Promise<RecordsResult> {
    const thread = await this.finder.find(snapshot);
    await this.link?.follow(thread?.daemon ? thread.id : null);
    if (thread === null) return { ...NOTHING_FOUND, hasLeft: this.finder.titles.hasLeft };

    const { id, path, sure, daemon } = thread;
    const family = familyOf(daemon?.threads ?? [], id).map((member) => ({ ...member }));
    const requests = (daemon?.requestsOf(id) ?? []).map((open) => {
      // Codex 0.177 leaves a subagent's dialog on its screen after an answer by id.
      const needsKeys = open.thread !== id && snapshot.screen !== undefined;
      return { ...nativeRequestOf(open), ...(needsKeys && { hasChannel: false }) };
    });
    const { rollout, isWritten } = await this.readRollout(thread, family[0]?.activity);
    // A panel's row falls back to an earlier thread when a later one is closed. That end is no news.
    const turnAt = rollout.turn?.at ?? 0;
    const isPast =
      thread.isInPanel && rollout.turn?.state !== 'working' && turnAt < this.lastTurnAt;
    this.lastTurnAt = Math.max(this.lastTurnAt, turnAt);
    const recorded = isPast ? null : recordedStatus(rollout, path, this.start.startedAt);
    let status = family.length > 0 ? liveStatus(family, requests, recorded) : recorded;
    // A panel has no screen to tell that a thread which was only opened is at rest.
    if (thread.isInPanel && rollout.turn) {
      status ??= { state: 'idle', interrupted: true, reason: null, evidence: `${path}: reopened` };
    }
    if (status?.state === 'idle' && status.requests?.length && asksUnseen(snapshot)) {
      const isOpen = await this.isUntouchedSince(rollout.turn?.at ?? 0, snapshot.process.pid);
      if (isOpen && !status.interrupted) status = { ...status, ...PLAN_APPROVAL, state: 'blocked' };
    }
    if (status?.state === 'working' && status.requests) {
      status.requests = await this.markInexact(status.requests, snapshot);
    }
    // With neither a screen nor the daemon, nothing tells a running call from one that asks.
    const mayBeBlocked =
      status?.state === 'working' && Boolean(status.requests?.length) && asksUnseen(snapshot);
    const name = family[0]?.name ?? this.threads.nameOf(id);
    return {
      native: {
        ...rollout.latest,
        ...(isPast && { failure: null }),
        title: name && preview(name),
        conversation: id,
        record: isWritten ? path : null,
        subagents: family.filter((member) => member.parent !== null && isActive(member)).length,
        hasOpenCall: rollout.turn?.state === 'working' && rollout.requests.length > 0,
        context: rollout.context,
        usage: rollout.usage,
        ...(daemon && { api: socketIn(this.home) }),
      },
      status: status && { ...status, sure: sure && !mayBeBlocked, mayBeBlocked },
    };
  }

  private async readRollout(
    { path }: FoundThread,
    activity: string | undefined,
  ): Promise<{ rollout: Rollout; isWritten: boolean }> {
    const { files } = this.start.host;
    if (this.rollout?.path !== path) {
      this.rollout = await fromLastPrompt(files, path, () => new Rollout());
    }
    const file = this.rollout;
    const isWritten = (await file.catchUp()) !== null;
    if ((activity === 'idle' || activity === 'error') && this.awaitedTurn !== file.reader.turn) {
      for (let left = FLUSH.tries; left > 0 && file.reader.turn?.state === 'working'; left--) {
        await delay(FLUSH.everyMs);
        await file.catchUp();
      }
      this.awaitedTurn = file.reader.turn;
    }
    return { rollout: file.reader, isWritten };
  }

  /**
   * The dialog after a plan is the terminal's own, and no record tells that it was declined. It is
   * surely open until the terminal gets some input.
   */
  private async isUntouchedSince(time: number, pid: number): Promise<boolean> {
    const { host } = this.start;
    if (host.isLocal) this.tty ??= await terminalOf(host, pid);
    const device = this.tty ? await stat(this.tty).catch(() => null) : null;
    return device !== null && device.atimeMs <= time + DRAW_MS;
  }

  /** A rollout has a call as the model made it, which is not what runs if a hook rewrites it. */
  private async markInexact(
    requests: NativeRequest[],
    { cwd, process }: AgentSnapshot,
  ): Promise<NativeRequest[]> {
    const call = requests.at(-1)?.id;
    if (call === undefined) return requests;
    if (this.rewrites?.call !== call) {
      const folders = [this.home, ...foldersUpFrom(cwd ?? '').map((one) => `${one}/.codex`)];
      const paths = folders.flatMap((one) => [`${one}/hooks.json`, `${one}/config.toml`]);
      // `-c` can set a hook too.
      const isPossible =
        argumentsOf(process).some((word) => MAY_REWRITE.test(word)) ||
        (await anyMentions(this.start.host.files, paths, MAY_REWRITE));
      this.rewrites = { call, isPossible };
    }
    return this.rewrites.isPossible
      ? requests.map((one) => ({ ...one, isExact: false }))
      : requests;
  }
}

/** `codex exec` and `codex review` never ask. */
function asksUnseen({ screen, process }: AgentSnapshot): boolean {
  const parts = partsOf('codex', argumentsOf(process), true);
  return screen === undefined && parts.every(({ role }) => role !== 'once');
}

export const codexRecords: RecordsReader = {
  variables: ['CODEX_HOME'],

  trackAgent(start) {
    const { CODEX_HOME, HOME } = start.env;
    let tracker: ThreadTracker | undefined;
    return (snapshot) => {
      const home = posix.resolve(snapshot.cwd ?? '/', CODEX_HOME ?? `${HOME}/.codex`);
      return (tracker ??= new ThreadTracker(start, home)).update(snapshot);
    };
  },

  openConversation: (host, { record }) => openHistory(host, record ?? ''),

  async answer(_host, { api, conversation }, request, answer) {
    if (api === undefined) return false;
    const link = new DaemonLink(api);
    try {
      const daemon = await link.connect();
      if (daemon === null) throw new Error("Codex's daemon does not answer.");
      await link.follow(conversation);
      const open = daemon.requestsOf(conversation);
      const asked = open.find((one) => {
        const { id, body } = nativeRequestOf(one);
        return id === request.id && isDeepStrictEqual(body, request.body);
      });
      if (asked === undefined) throw new Error('That request is no longer open.');
      const result = resultOf(asked, answer, open.length === 1);
      if (result === null) return false;
      await daemon.respond(asked, result, (answer.by === 'effect' && answer.text) || null);
      return true;
    } finally {
      link.release();
    }
  },
};
