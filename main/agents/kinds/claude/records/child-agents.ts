// Follows the subagents and teammates of a conversation, whose dialogs open in its lead.
import type { Files } from '../../../../hosts/host';
import { fromLastPrompt, type GrowingFile } from '../../../records/growing-file';
import { count, items, text } from '../../../records/json-fields';
import type { JsonFileCache } from '../../../records/json-file-cache';
import type { Call } from './open-calls';
import { Transcript } from './transcript';

const HEAD_BYTES = 64 * 1024;

export const subagentFolder = (record: string): string => record.replace(/\.jsonl$/, '/subagents');

export function projectFolder(folder: string, cwd: unknown): string {
  return `${folder}/projects/${text(cwd)?.replace(/[^a-zA-Z0-9]/g, '-')}`;
}

export class ChildAgents {
  private readonly finished = new Set<string>();
  private readonly teammates = new Map<string, string>();
  private transcripts = new Map<string, GrowingFile<Transcript>>();

  constructor(
    private readonly files: Files,
    private readonly jsonFiles: JsonFileCache,
    private readonly startedAt: number,
  ) {}

  /** The transcripts of the subagents that have not finished. */
  async subagents(record: string): Promise<string[]> {
    const folder = subagentFolder(record);
    const running: string[] = [];
    for (const name of await this.files.list(folder)) {
      if (!name.endsWith('.meta.json') || this.finished.has(name)) continue;
      const meta = await this.jsonFiles.read(`${folder}/${name}`, this.startedAt);
      if (meta === null || meta.finished) this.finished.add(name);
      else running.push(`${folder}/${name.replace(/meta\.json$/, 'jsonl')}`);
    }
    return running;
  }

  /** The transcripts of the teammates that run as processes of their own. */
  async teammatesOf(folder: string, conversation: string): Promise<string[]> {
    const found: (string | null)[] = [];
    for (const team of await this.files.list(`${folder}/teams`)) {
      const config = await this.jsonFiles.read(`${folder}/teams/${team}/config.json`);
      if (config?.leadSessionId !== conversation) continue;
      for (const { name, backendType, isActive } of items(config.members)) {
        if (backendType === 'in-process' || isActive === false) continue;
        found.push(await this.teammate(folder, team, text(name) ?? ''));
      }
    }
    return found.filter((path) => path !== null);
  }

  /** Nothing names a teammate's transcript, but its rows name the teammate. */
  async teammate(folder: string, team: string, name: string): Promise<string | null> {
    const config = await this.jsonFiles.read(`${folder}/teams/${team}/config.json`);
    const member = items(config?.members).find((one) => one.name === name);
    if (member === undefined) return null;
    const key = `${name}@${team} ${count(member.joinedAt)}`;
    const project = projectFolder(folder, member.cwd);
    const marks = [`"teamName":${JSON.stringify(team)}`, `"agentName":${JSON.stringify(name)}`];
    for (const file of this.teammates.has(key) ? [] : await this.files.list(project)) {
      const path = `${project}/${file}`;
      const stat = file.endsWith('.jsonl') ? await this.files.stat(path) : null;
      if (stat === null || stat.modifiedAt < count(member.joinedAt)) continue;
      const head = await this.files.read(path, 0, HEAD_BYTES);
      if (marks.every((mark) => head?.includes(mark))) this.teammates.set(key, path);
    }
    return this.teammates.get(key) ?? null;
  }

  async waitingCalls(paths: string[]): Promise<Call[]> {
    const before = this.transcripts;
    this.transcripts = new Map();
    for (const path of paths) {
      const known = before.get(path);
      await known?.catchUp();
      const file = known ?? (await fromLastPrompt(this.files, path, () => new Transcript()));
      this.transcripts.set(path, file);
    }
    return [...this.transcripts.values()].flatMap(({ reader }) => reader.calls.waiting);
  }
}
