// Picks the thread for the one row of an editor's panel, whose server can have many open.
import { fromLastPrompt, type GrowingFile } from '../../../records/growing-file';
import type { AgentStart } from '../../../records/reader';
import { Rollout } from './rollout';
import { recordedStatus } from './thread-status';
import type { Thread } from './threads';

export class PanelThreads {
  private files = new Map<string, GrowingFile<Rollout>>();
  private shown: Thread | null = null;

  constructor(private readonly start: AgentStart) {}

  /** It stays with an open turn, and never rests while there is another. */
  async choose(held: Thread[]): Promise<Thread | null> {
    const turns = await this.latestFirst(held.length > 1 ? held : []);
    const open = turns.filter(({ isOpen }) => isOpen);
    const current = open.find(({ thread }) => thread.id === (this.shown?.id ?? this.start.known));
    // With none held, its row is about to go.
    this.shown = (current ?? open[0] ?? turns[0])?.thread ?? held[0] ?? this.shown;
    return this.shown;
  }

  /** By their last turns, and not by their files, which are also written when one is only opened. */
  private async latestFirst(held: Thread[]): Promise<{ thread: Thread; isOpen: boolean }[]> {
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
      turns.push({ thread, isOpen, at: file.reader.turn?.at ?? 0 });
    }
    return turns.sort((a, b) => b.at - a.at);
  }
}
