import type { Host } from '../hosts/host';
import { ShellTimeout, type Shell, type ShellResult } from '../hosts/shell';
import type { ProblemCode } from '../model/board';
import { oneLine } from '../model/text';
import { frame } from './framing';
import type { Command, Step } from './syntax';

const TIMEOUT_MS = 4000;
const NO_SERVER = /^no server running|^error connecting to .*\(No such file|^server exited/m;
const CANNOT_RUN = [126, 127];

export class TmuxError extends Error {
  constructor(
    readonly code: Extract<ProblemCode, `tmux-${string}`>,
    message: string,
  ) {
    super(message);
  }
}

/** Read-only commands, and a parser that finds their answer among the output of other queries. */
export interface Query<Answer> {
  commands: Command[];
  read(output: string): Answer;
}

/** The tmux program on a host. An empty setting looks for it in the usual places. */
export async function locateTmux(host: Host, setting: string): Promise<string> {
  const path = await host.locate(setting || 'tmux');
  if (path === null) throw missing(host, setting);
  return path;
}

/** One tmux server, reached without attaching to it. */
export class TmuxServer {
  private found: { setting: string; path: string } | null = null;
  private shell: Shell | null = null;
  private closed = false;

  constructor(
    readonly host: Host,
    readonly socket: string,
    private readonly pathSetting: () => string,
  ) {}

  /** The start of a command line for this server. Without `-u`, tmux turns non-ASCII into `_`. */
  async argv(): Promise<string[]> {
    const setting = this.pathSetting();
    if (this.found?.setting !== setting) {
      this.found = { setting, path: await locateTmux(this.host, setting) };
    }
    return [this.found.path, '-u', '-S', this.socket];
  }

  /** Releases the shell that runs this server's commands. The next call opens one again. */
  releaseShell(): void {
    if (this.shell !== this.host.shell) this.shell?.close();
    this.shell = null;
  }

  close(): void {
    this.closed = true;
    this.releaseShell();
  }

  /** Answers several queries with one call. */
  async ask<Answers extends unknown[]>(
    ...queries: { [Place in keyof Answers]: Query<Answers[Place]> }
  ): Promise<Answers> {
    const commands = queries.flatMap((query) => query.commands);
    const output = commands.length > 0 ? (await this.call(commands, false)).stdout : '';
    return queries.map((query) => query.read(output)) as Answers;
  }

  /** Runs commands, and fails if any does. */
  async run(commands: readonly Step[]): Promise<string> {
    const { stdout, stderr, status } = await this.attempt(commands);
    if (status !== 0) throw failed(stderr);
    return stdout;
  }

  /**
   * Runs commands that are allowed to fail. Throws only if the server did not reach the end. The
   * status is that of these commands, whether or not the hooks that they fire succeed.
   */
  attempt(commands: readonly Step[]): Promise<ShellResult> {
    return this.call(commands, true);
  }

  private async call(commands: readonly Step[], checked: boolean): Promise<ShellResult> {
    const framed = frame(commands, checked);
    const result = await this.source(framed.script);
    const answer = framed.read(result.stdout);
    if (answer) {
      return { status: answer.succeeded ? 0 : 1, stdout: answer.output, stderr: result.stderr };
    }
    if (CANNOT_RUN.includes(result.status)) {
      this.found = null;
      throw missing(this.host, this.pathSetting());
    }
    if (NO_SERVER.test(result.stderr)) {
      throw new TmuxError('tmux-no-server', 'No tmux server is running.');
    }
    throw failed(result.stderr || result.stdout);
  }

  private async source(text: string): Promise<ShellResult> {
    const argv = [...(await this.argv()), 'source-file', '-'];
    if (this.closed) throw new TmuxError('tmux-failed', 'That tmux server is no longer watched.');
    try {
      return await (this.shell ??= this.host.shellForServer()).run(argv, text, TIMEOUT_MS);
    } catch (error) {
      if (!(error instanceof ShellTimeout)) throw error;
      throw new TmuxError('tmux-hung', `The tmux server at ${this.socket} does not answer.`);
    }
  }
}

function missing(host: Host, setting: string): TmuxError {
  if (!host.isLocal) return new TmuxError('tmux-missing', 'tmux was not found there.');
  return new TmuxError(
    'tmux-missing',
    setting === ''
      ? 'tmux was not found. Install it, or set its path in the preferences.'
      : `tmux cannot be run from ${setting}. Correct its path in the preferences.`,
  );
}

function failed(output: string): TmuxError {
  return new TmuxError(
    'tmux-failed',
    `tmux failed: ${oneLine(output.slice(0, 300)) || 'no answer'}`,
  );
}
