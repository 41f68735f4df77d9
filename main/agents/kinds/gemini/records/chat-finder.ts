// Finds the chat of one Gemini CLI process. No file names the process, so the chat is known by its
// folder and its time, and among several by what the screen shows.
import type { Files } from '../../../../hosts/host';
import { argumentsOf } from '../../../process/own-processes';
import { fromLastPrompt, type GrowingFile } from '../../../records/growing-file';
import { parse, text, time } from '../../../records/json-fields';
import type { AgentSnapshot, AgentStart } from '../../../records/reader';
import { lettersOf } from '../../../records/request-agreement';
import { Chat } from './chat';

const START_SLACK_MS = 1000;
/** An older chat comes into use only when it is resumed, so it is looked at less often. */
const OLD_CHATS_EVERY_MS = { local: 5000, remote: 60_000 };
const HEAD_BYTES = 4096;
const SHOWN_LETTERS = 40;
const MIN_SHOWN_LETTERS = 8;
/** Nobody types a prompt this soon after `/clear`, so it came from a command line. */
const TYPING_MS = 1500;

export interface FoundChat {
  id: string;
  beganAt: number;
  file: GrowingFile<Chat>;
}

export class ChatFinder {
  private readonly files: Files;
  private readonly chats = new Map<string, FoundChat>();
  private old = { paths: new Set<string>(), since: 0 };
  private chosen: string | null;
  /** The chats that are taken to be another process's, each with the time of its last prompt. */
  private readonly others = new Map<string, number | null>();
  private hadTwin = false;

  constructor(private readonly start: AgentStart) {
    this.files = start.host.files;
    this.chosen = start.known;
  }

  async find(folder: string, snapshot: AgentSnapshot): Promise<FoundChat | null> {
    this.chosen ??=
      argumentsOf(snapshot.process)
        .join(' ')
        .match(/(?:-r|--resume|--session-id)[ =]([\da-f-]{36})/)?.[1] ?? null;
    await this.readFolder(folder);
    const since = this.start.startedAt - START_SLACK_MS;
    const newestFirst = [...this.chats.values()]
      .filter(({ id, file }) => id === this.chosen || file.reader.changedAt >= since)
      .sort((a, b) => b.file.reader.changedAt - a.file.reader.changedAt);
    const current = newestFirst.find(({ id }) => id === this.chosen);
    if (current) this.noteOthers(current, newestFirst, snapshot.hasTwin || this.hadTwin);
    // A twin's last words are read only after its end.
    this.hadTwin = snapshot.hasTwin;
    const newest = newestFirst.find(
      (chat) => !current || chat === current || this.mayHaveMovedTo(chat, snapshot),
    );
    const shown = shownChat(newestFirst, current, snapshot);
    const chat = shown ?? (snapshot.hasTwin ? current : newest);
    // One from before its start may be that of an agent which has just ended, so it is not held to.
    const usedAt = Math.max(chat?.beganAt ?? 0, chat?.file.reader.lastPromptAt ?? 0);
    if (chat && (shown || usedAt >= this.start.startedAt)) this.chosen = chat.id;
    return chat ?? null;
  }

  /** No chat is left in mid-turn. A turn may lack its end, so a further prompt elsewhere counts. */
  private noteOthers(current: FoundChat, chats: FoundChat[], hasTwin: boolean): void {
    // One that began earlier may be that of a twin which died in mid-turn.
    const isInTurn = current.file.reader.turn === 'open' && current.beganAt >= this.start.startedAt;
    for (const { id, file } of chats) {
      if (hasTwin || (isInTurn && !this.others.get(id))) {
        this.others.set(id, file.reader.lastPromptAt);
      }
    }
  }

  /** By `/clear` or `/resume`. */
  private mayHaveMovedTo({ id, beganAt, file }: FoundChat, { screen }: AgentSnapshot): boolean {
    const { lastPromptAt, lastWords } = file.reader;
    if (this.others.get(id) === lastPromptAt) return false;
    // `/clear` starts an empty chat. One that already has a prompt may be a `gemini -p` of that folder.
    if (screen) return lastWords === '';
    // A twin starts an empty chat too, which can be there before a scan has found its process.
    if (lastPromptAt === null) return Date.now() - beganAt >= this.start.host.processScanEveryMs;
    return lastPromptAt - beganAt >= TYPING_MS;
  }

  private async readFolder(folder: string): Promise<void> {
    const everyMs = OLD_CHATS_EVERY_MS[this.start.host.isLocal ? 'local' : 'remote'];
    if (Math.abs(Date.now() - this.old.since) >= everyMs) {
      this.old = { paths: new Set(), since: Date.now() };
    }
    for (const name of await this.files.list(folder)) {
      const path = `${folder}/${name}`;
      const known = this.chats.get(path);
      if (known) await known.file.catchUp();
      else if (name.endsWith('.jsonl') && !this.old.paths.has(path)) await this.open(path);
    }
  }

  private async open(path: string): Promise<void> {
    const { modifiedAt = 0 } = (await this.files.stat(path)) ?? {};
    const isChosen = path.endsWith(`-${this.chosen?.slice(0, 8)}.jsonl`);
    if (modifiedAt < this.start.startedAt - START_SLACK_MS && !isChosen) {
      this.old.paths.add(path);
      return;
    }
    const [header] = (await this.files.read(path, 0, HEAD_BYTES))?.toString().split('\n') ?? [];
    const { sessionId, startTime } = parse(header);
    const id = text(sessionId);
    if (id === null) return;
    const file = await fromLastPrompt(this.files, path, () => new Chat());
    this.chats.set(path, { id, beganAt: time(startTime) ?? 0, file });
  }
}

function shownChat(
  chats: FoundChat[],
  current: FoundChat | undefined,
  { screen }: AgentSnapshot,
): FoundChat | undefined {
  const letters = lettersOf(screen ?? '');
  const shown = chats.filter(({ file }) => {
    const end = lettersOf(file.reader.lastWords.slice(-1000)).slice(-SHOWN_LETTERS);
    return end.length >= MIN_SHOWN_LETTERS && letters.includes(end);
  });
  if (current && shown.includes(current)) return current;
  return shown.length === 1 ? shown[0] : undefined;
}
