// Reads Claude Code's state and conversation from its status file and transcripts.
import { posix } from 'node:path';
import type { Files } from '../../../../hosts/host';
import { parse, text, time, type Fields } from '../../../records/json-fields';
import { fromLastPrompt, GrowingFile } from '../../../records/growing-file';
import { ownPidsOf } from '../../../process/own-processes';
import {
  NOTHING_FOUND,
  type AgentSnapshot,
  type RecordsResult,
  type AgentStart,
  type RecordsReader,
} from '../../../records/reader';
import { preview } from '../../../records/conversation-builder';
import { isCurrent, statusOf } from './status-file';
import { Transcript } from './transcript';

const SMALL_FILE_BYTES = 64 * 1024;
const SEARCH_EVERY_MS = 10_000;

const newTranscript = (): Transcript => new Transcript();
const subagentFolder = (record: string): string => record.replace(/\.jsonl$/, '/subagents');

/** Small JSON files, each read again only when it has changed. */
class JsonFileCache {
  private readonly known = new Map<string, { stamp: string; content: Fields }>();

  constructor(private readonly files: Files) {}

  async read(path: string, notBefore = 0): Promise<Fields | null> {
    const stat = await this.files.stat(path);
    if (stat === null || stat.modifiedAt < notBefore) return null;
    const stamp = `${stat.size} ${stat.modifiedAt}`;
    // A file can change twice in one tick of its clock, which on another host is a second.
    const tickMs = stat.modifiedAt % 1000 === 0 ? 2000 : 50;
    const settled = Math.abs(Date.now() - stat.modifiedAt) > tickMs;
    const known = this.known.get(path);
    if (known?.stamp === stamp) return known.content;
    const content = parse((await this.files.read(path, 0, SMALL_FILE_BYTES))?.toString());
    if (settled) this.known.set(path, { stamp, content });
    return content;
  }
}

/** Follows one process's status file, and the transcript that it names. */
class StatusFileTracker {
  private readonly files: Files;
  private readonly jsonFiles: JsonFileCache;
  private readonly finished = new Set<string>();
  private transcript: GrowingFile<Transcript> | null = null;
  private searchedAt = 0;

  constructor(private readonly start: AgentStart) {
    this.files = start.host.files;
    this.jsonFiles = new JsonFileCache(this.files);
  }

  async update({ process, cwd }: AgentSnapshot): Promise<RecordsResult> {
    const { env, startedAt } = this.start;
    const folder = posix.resolve(cwd ?? '/', env.CLAUDE_CONFIG_DIR ?? `${env.HOME}/.claude`);
    for (const pid of ownPidsOf(process)) {
      const path = `${folder}/sessions/${pid}.json`;
      const file = await this.jsonFiles.read(path);
      const conversation = text(file?.sessionId);
      if (!file || !conversation || !/^[\w-]+$/.test(conversation)) continue;
      if (!isCurrent(file, startedAt)) continue;

      const transcript = await this.readTranscript(folder, conversation, file);
      const { latest } = transcript?.reader ?? newTranscript();
      const name = file.nameSource === 'derived' ? null : text(file.name);
      const status = statusOf(file, path);
      const atWork = transcript !== null && status !== null && status.state !== 'idle';
      const native = {
        ...latest,
        conversation,
        record: transcript?.path ?? null,
        title: latest.title ?? (name && preview(name)),
        lastPromptAt: latest.lastPromptAt ?? (transcript && time(file.promptedAt)),
        subagents: atWork ? await this.countSubagents(transcript.path) : 0,
      };
      return { native, status };
    }
    return NOTHING_FOUND;
  }

  private async readTranscript(
    folder: string,
    conversation: string,
    file: Fields,
  ): Promise<GrowingFile<Transcript> | null> {
    const name = `${conversation}.jsonl`;
    const same = this.transcript?.path.endsWith(`/${name}`);
    if (same && (await this.transcript?.catchUp()) !== null) return this.transcript;
    const path = await this.findTranscript(`${folder}/projects`, name, file);
    this.transcript = path === null ? null : await fromLastPrompt(this.files, path, newTranscript);
    return this.transcript;
  }

  private async findTranscript(
    projects: string,
    name: string,
    file: Fields,
  ): Promise<string | null> {
    const usual = `${projects}/${text(file.cwd)?.replace(/[^a-zA-Z0-9]/g, '-')}/${name}`;
    if (await this.files.stat(usual)) return usual;
    // A long path is shortened, and a conversation can be resumed from another directory.
    const hasBegun = file.promptedAt !== undefined || file.nameSource !== 'derived';
    if (!hasBegun || Date.now() - this.searchedAt < SEARCH_EVERY_MS) return null;
    this.searchedAt = Date.now();
    for (const project of await this.files.list(projects)) {
      const path = `${projects}/${project}/${name}`;
      if (await this.files.stat(path)) return path;
    }
    return null;
  }

  private async countSubagents(record: string): Promise<number> {
    const folder = subagentFolder(record);
    let running = 0;
    for (const name of await this.files.list(folder)) {
      if (!name.endsWith('.meta.json') || this.finished.has(name)) continue;
      const meta = await this.jsonFiles.read(`${folder}/${name}`, this.start.startedAt);
      if (meta === null || meta.finished) this.finished.add(name);
      else running++;
    }
    return running;
  }
}

export const claudeRecords: RecordsReader = {
  variables: ['CLAUDE_CONFIG_DIR'],

  trackAgent(start) {
    const tracker = new StatusFileTracker(start);
    return (snapshot) => tracker.update(snapshot);
  },

  openConversation({ files }, { record }) {
    const main = new GrowingFile(files, record ?? '', newTranscript);
    const subagents = new Map<string, GrowingFile<Transcript>>();
    return async () => {
      if ((await main.catchUp()) === null) throw new Error(`${main.path} is gone`);
      const folder = subagentFolder(main.path);
      for (const name of (await files.list(folder)).filter((one) => one.endsWith('.jsonl'))) {
        const file =
          subagents.get(name) ?? new GrowingFile(files, `${folder}/${name}`, newTranscript);
        subagents.set(name, file);
        await file.catchUp();
      }
      return main.reader.build([...subagents.values()].map(({ reader }) => reader));
    };
  },
};
