import { join, resolve } from 'node:path';
import { findProgram } from '../hosts/find-program';
import type { Host } from '../hosts/local';
import { ShellTimeout, type ShellResult } from '../hosts/shell';
import type { ProblemCode } from '../model/board';
import { oneLine } from '../model/text';
import { newMarker, script, type Command } from './syntax';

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

export function defaultSocket(env: NodeJS.ProcessEnv): string {
  return join(resolve(env.TMUX_TMPDIR || '/tmp'), `tmux-${process.getuid?.() ?? 0}`, 'default');
}

/** One tmux server, reached without attaching to it. */
export class TmuxServer {
  private found: { setting: string; path: string } | null = null;

  constructor(
    readonly host: Host,
    readonly socket: string,
    private readonly pathSetting: () => string,
  ) {}

  /** The start of a command line for this server. Without `-u`, tmux turns non-ASCII into `_`. */
  argv(): string[] {
    const setting = this.pathSetting();
    if (this.found?.setting !== setting) {
      const path = findProgram(setting || 'tmux', this.host.env);
      if (path === null) throw missing(setting);
      this.found = { setting, path };
    }
    return [this.found.path, '-u', '-S', this.socket];
  }

  /** Runs commands, and fails if any does. */
  async run(commands: readonly Command[]): Promise<string> {
    const { stdout, stderr, status } = await this.attempt(commands);
    if (status !== 0) throw failed(stderr);
    return stdout;
  }

  /** Runs commands of which some may fail. Fails only if the server did not get to the end. */
  async attempt(commands: readonly Command[]): Promise<ShellResult> {
    const end = newMarker();
    const result = await this.source(script([...commands, ['display-message', '-p', end]]));
    if (result.stdout.endsWith(`${end}\n`)) {
      return { ...result, stdout: result.stdout.slice(0, -end.length - 1) };
    }
    if (CANNOT_RUN.includes(result.status)) {
      this.found = null;
      throw missing(this.pathSetting());
    }
    if (NO_SERVER.test(result.stderr)) {
      throw new TmuxError('tmux-no-server', 'No tmux server is running.');
    }
    throw failed(result.stderr || result.stdout);
  }

  private async source(text: string): Promise<ShellResult> {
    try {
      return await this.host.shell.run([...this.argv(), 'source-file', '-'], text, TIMEOUT_MS);
    } catch (error) {
      if (!(error instanceof ShellTimeout)) throw error;
      throw new TmuxError('tmux-hung', `The tmux server at ${this.socket} does not answer.`);
    }
  }
}

function missing(setting: string): TmuxError {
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
