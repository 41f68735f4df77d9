// Follows one process's status file, and the transcript that it names.
import { posix } from 'node:path';
import type { Files } from '../../../../hosts/host';
import type { ContextUse } from '../../../../model/board';
import type { NativeStatus } from '../../../../model/evidence';
import type { NativeRequest } from '../../../../model/request';
import { argumentsOf, ownPidsOf } from '../../../process/own-processes';
import { preview } from '../../../records/conversation-builder';
import { fromLastPrompt, type GrowingFile } from '../../../records/growing-file';
import { count, text, time, type Fields } from '../../../records/json-fields';
import { JsonFileCache } from '../../../records/json-file-cache';
import { NOTHING_FOUND, type AgentSnapshot, type AgentStart } from '../../../records/reader';
import type { ConversationStatus, RecordsResult } from '../../../records/reader';
import { CHANNEL_SCRIPT_NAME, waitingHooks } from '../../../records/waiting-hooks';
import { ChildAgents, projectFolder } from './child-agents';
import { Requests } from './requests';
import { valuesOf, type Session } from './rewriting-hooks';
import { isCurrent, statusOf } from './status-file';
import { Transcript } from './transcript';

const SEARCH_EVERY_MS = 10_000;
const OFFER = 'To answer the next one here, run "panelight hooks install claude".';

const newTranscript = (): Transcript => new Transcript();

export class StatusFileTracker {
  private readonly files: Files;
  private readonly jsonFiles: JsonFileCache;
  private readonly children: ChildAgents;
  private readonly requests: Requests;
  private transcript: GrowingFile<Transcript> | null = null;
  private searchedAt = 0;

  constructor(private readonly start: AgentStart) {
    this.files = start.host.files;
    this.jsonFiles = new JsonFileCache(this.files);
    this.children = new ChildAgents(this.files, this.jsonFiles, start.startedAt);
    this.requests = new Requests(this.files);
  }

  async update({ process, cwd, screen }: AgentSnapshot): Promise<RecordsResult> {
    const { env, startedAt } = this.start;
    const folder = posix.resolve(cwd ?? '/', env.CLAUDE_CONFIG_DIR ?? `${env.HOME}/.claude`);
    const session = { folder, cwd: cwd ?? '/', args: argumentsOf(process) };
    for (const pid of ownPidsOf(process)) {
      const path = `${folder}/sessions/${pid}.json`;
      const file = await this.jsonFiles.read(path);
      const conversation = text(file?.sessionId);
      if (!file || !conversation || !/^[\w-]+$/.test(conversation)) continue;
      if (!isCurrent(file, startedAt)) continue;
      const status = statusOf(file, path);
      const native = await this.readConversation(folder, conversation, file);
      if (status?.state === 'idle' && this.transcript) {
        // Esc before the first word of a reply leaves no mark. Where there is a screen, it tells.
        const { isInterrupted, isUnanswered } = this.transcript.reader;
        const interrupted = isInterrupted || (isUnanswered && screen === undefined);
        return { native, status: { ...status, interrupted } };
      }
      return status ? this.withDetails(session, file, native, status) : { native, status };
    }
    return this.readTeammate(session);
  }

  /** A teammate in a pane of its own has no status file. */
  private async readTeammate({ folder, args }: Session): Promise<RecordsResult> {
    const [[team], [name]] = [valuesOf(args, '--team-name'), valuesOf(args, '--agent-name')];
    const path = team && name && (await this.children.teammate(folder, team, name));
    if (!path) return NOTHING_FOUND;
    this.transcript ??= await fromLastPrompt(this.files, path, newTranscript);
    const native = await this.readConversation(folder, posix.basename(path, '.jsonl'), {});
    return { native, status: null };
  }

  private async readConversation(
    folder: string,
    conversation: string,
    file: Fields,
  ): Promise<ConversationStatus> {
    const transcript = await this.readTranscript(folder, conversation, file);
    const reader = transcript?.reader ?? newTranscript();
    const { latest } = reader;
    // A name that the model gave stays in this file after `/new`. The transcript has the right one.
    const isGiven = file.nameSource !== 'derived' && file.nameSource !== 'auto';
    const name = isGiven ? text(file.name) : null;
    return {
      ...latest,
      conversation,
      record: transcript?.path ?? null,
      title: latest.title ?? (name && preview(name)),
      lastPromptAt: latest.lastPromptAt ?? (transcript && time(file.promptedAt)),
      subagents: 0,
      hasOpenCall: !reader.calls.isEmpty,
      context: await this.contextOf(conversation, reader),
    };
  }

  /** Only a hook is told the size of the window, which holds until the model is changed. */
  private async contextOf(conversation: string, reader: Transcript): Promise<ContextUse | null> {
    const [used, { hookFolder }] = [reader.contextUsed, this.start];
    if (used === null) return null;
    const told = hookFolder
      ? await this.jsonFiles.read(`${hookFolder}/${conversation}.window`)
      : null;
    const size = told?.model === reader.model ? count(told.size) : 0;
    return { used, limit: size >= used ? size : null };
  }

  private async withDetails(
    session: Session,
    file: Fields,
    found: ConversationStatus,
    status: NativeStatus,
  ): Promise<RecordsResult> {
    const { transcript } = this;
    if (transcript === null) return { native: found, status };
    const subagents = await this.children.subagents(transcript.path);
    const native = { ...found, subagents: subagents.length };
    if (status.state !== 'blocked') return { native, status };

    const { conversation } = native;
    const { hookFolder } = this.start;
    const teammates = await this.children.teammatesOf(session.folder, conversation);
    const own = transcript.reader.calls.waiting;
    const others = await this.children.waitingCalls([...subagents, ...teammates]);
    const hooks = hookFolder ? waitingHooks(hookFolder, conversation) : [];
    const all = await this.requests.of(await this.asStarted(session, file), { own, others }, hooks);
    const requests = all.filter((request) => canBeWaitedFor(request, status));
    const wouldHelp = hookFolder && own.length > 0 && requests.length > 0;
    const hint = wouldHelp && !(await this.hasChannel(session)) ? OFFER : undefined;
    return { native, status: { ...status, requests }, hint };
  }

  /** A background job's flags are in its own file, and not on its command line. */
  private async asStarted(session: Session, file: Fields): Promise<Session> {
    const job = text(file.jobId);
    const state = job
      ? await this.jsonFiles.read(`${session.folder}/jobs/${job}/state.json`)
      : null;
    const flags = [state?.respawnFlags].flat().flatMap((flag) => text(flag) ?? []);
    return { ...session, cwd: text(file.cwd) ?? session.cwd, args: [...session.args, ...flags] };
  }

  private async hasChannel({ folder }: Session): Promise<boolean> {
    const settings = await this.jsonFiles.read(`${folder}/settings.json`);
    return JSON.stringify(settings?.hooks ?? {}).includes(CHANNEL_SCRIPT_NAME);
  }

  private async readTranscript(
    folder: string,
    conversation: string,
    file: Fields,
  ): Promise<GrowingFile<Transcript> | null> {
    const name = `${conversation}.jsonl`;
    const same = this.transcript?.path.endsWith(`/${name}`);
    if (same && (await this.transcript?.catchUp()) !== null) return this.transcript;
    const path = await this.findTranscript(folder, name, file);
    this.transcript = path === null ? null : await fromLastPrompt(this.files, path, newTranscript);
    return this.transcript;
  }

  private async findTranscript(folder: string, name: string, file: Fields): Promise<string | null> {
    const usual = `${projectFolder(folder, file.cwd)}/${name}`;
    if (await this.files.stat(usual)) return usual;
    // A long path is shortened, and a conversation can be resumed from another directory.
    const hasBegun = file.promptedAt !== undefined || file.nameSource !== 'derived';
    if (!hasBegun || Date.now() - this.searchedAt < SEARCH_EVERY_MS) return null;
    this.searchedAt = Date.now();
    for (const project of await this.files.list(`${folder}/projects`)) {
      const path = `${folder}/projects/${project}/${name}`;
      if (await this.files.stat(path)) return path;
    }
    return null;
  }
}

/** An MCP server's own form opens while its call is open, and is no request for that call. */
function canBeWaitedFor({ type }: NativeRequest, { dialog }: NativeStatus): boolean {
  return dialog === (type === 'plan' ? 'permission' : type);
}
