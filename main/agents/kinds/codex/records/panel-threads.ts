// Picks the thread for the one row of an editor's panel, whose server can have many open.
import { fromLastPrompt, type GrowingFile } from '../../../records/growing-file';
import type { AgentStart } from '../../../records/reader';
import { Rollout } from './rollout';
import { recordedStatus } from './thread-status';
import type { Thread } from './threads';

interface LastTurn {
  thread: Thread;
  isOpen: boolean;
  hasCall: boolean;
  at: number;
}

export class PanelThreads {
  private files = new Map<string, GrowingFile<Rollout>>();
  private shown: Thread | null = null;

  constructor(private readonly start: AgentStart) {}

  /** It stays with an open turn, unless only another has an open call, which may be asking. */
  async choose(held: Thread[]): Promise<Thread | null> {
    const turns = await this.latestFirst(held.length > 1 ? held : []);
    const calling = turns.filter(({ hasCall }) => hasCall);
    const open = calling.length > 0 ? calling : turns.filter(({ isOpen }) => isOpen);
    const current = open.find(({ thread }) => thread.id === (this.shown?.id ?? this.start.known));
    // With none held, its row is about to go.
    this.shown = (current ?? open[0] ?? turns[0])?.thread ?? held[0] ?? this.shown;
    return this.shown;
  }

  /** By their last turns, and not by their files, which are also written when one is only opened. */
  private async latestFirst(held: Thread[]): Promise<LastTurn[]> {
    const { host, startedAt } = this.start;
    const before = this.files;
    this.files = new Map();
    const turns = [];
    for (const thread of held) {
      const { path } = thread;
      const file =
        before.get(path) ?? (await fromLastPrompt(host.files, path, () => new Rollout()));
      this.files.set(path, file);
      await file.catchUp();
      const isOpen = recordedStatus(file.reader, path, startedAt)?.state === 'working';
      const hasCall = isOpen && file.reader.requests.length > 0;
      turns.push({ thread, isOpen, hasCall, at: file.reader.turn?.at ?? 0 });
    }
    return turns.sort((a, b) => b.at - a.at);
  }
}
