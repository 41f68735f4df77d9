// A long-lived `sh` through which a host's quick commands run.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { currentPlatform } from '../platform';
import type { CommandResult, RunCommand } from '../platform/run-command';

export type ShellResult = CommandResult;

export class ShellTimeout extends Error {}

/** The shell exited or could not start. On a remote host, that means the connection failed. */
export class ShellEnded extends Error {}

/** Decides when a remote shell may connect, and hears how each attempt went. */
export interface ConnectionPolicy {
  /** Throws if the shell must not be started now. */
  beforeStart(): Promise<void>;
  /** Called with each failure, and with null after each successful connection. */
  onOutcome(failure: ShellEnded | null): void;
}

const START_MS = 12_000;
const ROUND_TRIP_MS = 2000;
/** The exit statuses after SIGKILL from `timeout`, and after SIGALRM. */
const TIMED_OUT = [137, 142];
// Defines `limit SECONDS COMMAND…` in a remote shell, so that a hung program is killed there and
// the connection survives. macOS has no `timeout`.
const DEFINE_TIME_LIMIT = `if command -v timeout >/dev/null; then limit() { timeout -s KILL "$@"; }
elif command -v perl >/dev/null; then limit() { PERL_BADLANG=0 perl -e 'alarm shift; exec { $ARGV[0] } @ARGV; exit 127' "$@"; }
else limit() { shift; "$@"; }; fi\n`;

export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/**
 * Runs programs, one at a time, through one long-lived `sh`, local or remote, which `argv` starts.
 * A fork of that small shell costs half as much as a spawn from Electron.
 */
export class Shell {
  private child: ChildProcessWithoutNullStreams | null = null;
  private last: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    private readonly argv: string[],
    private readonly env: NodeJS.ProcessEnv,
    private readonly policy?: ConnectionPolicy,
  ) {}

  run(argv: string[], input: string, timeoutMs: number): Promise<ShellResult> {
    const result = this.last.then(() => this.runNow(argv, input, timeoutMs));
    this.last = result.catch(() => undefined);
    return result;
  }

  /** Ends it, and whatever it is running. */
  close(): void {
    this.closed = true;
    if (this.child) this.kill(this.child);
  }

  private async runNow(argv: string[], input: string, timeoutMs: number): Promise<ShellResult> {
    const child = this.child ?? (await this.start());
    const limit = this.policy ? ['limit', String(Math.ceil(timeoutMs / 1000))] : [];
    const command = [...limit, ...argv].map(shellQuote).join(' ');
    const end = randomUUID();
    const script = `${command} <<'${end}'\n${input}\n${end}\n`;
    const result = await this.exchange(
      child,
      script,
      timeoutMs + (this.policy ? ROUND_TRIP_MS : 0),
    );
    if (this.policy && TIMED_OUT.includes(result.status)) throw new ShellTimeout();
    return result;
  }

  private async start(): Promise<ChildProcessWithoutNullStreams> {
    await this.policy?.beforeStart();
    if (this.closed) throw new ShellEnded('it has been closed');
    const [program = '', ...args] = this.argv;
    // In its own process group it survives Ctrl-C, for the clean-up, and can be killed with its child.
    const detached = currentPlatform.hasProcessGroups;
    const child = spawn(program, args, { env: this.env, cwd: '/', detached, windowsHide: true });
    // An idle shell must not keep Node running. It exits when its stdin closes.
    child.unref();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
    child.stdout.setEncoding('utf8');
    child.stderr.setEncoding('utf8');
    const forget = (): void => {
      if (this.child === child) this.child = null;
    };
    child.on('error', forget).on('exit', forget);
    child.stdin.on('error', forget);
    this.child = child;
    if (this.policy) {
      // This also discards what the person's start-up files print.
      await this.exchange(child, DEFINE_TIME_LIMIT, START_MS);
      this.policy.onOutcome(null);
    }
    return child;
  }

  private async exchange(
    child: ChildProcessWithoutNullStreams,
    script: string,
    timeoutMs: number,
  ): Promise<ShellResult> {
    const end = randomUUID();
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      const late = this.policy ? new ShellEnded('it does not answer') : new ShellTimeout();
      timer = setTimeout(() => reject(late), timeoutMs);
    });
    const output = Promise.all([readUntil(child.stdout, end), readUntil(child.stderr, end)]);
    child.stdin.write(`${script}printf '%3d${end}' $?; printf ${end} >&2\n`);
    try {
      const [stdout, stderr] = await Promise.race([output, timeout]);
      if (!stdout.whole || !stderr.whole) {
        throw new ShellEnded(
          stderr.text.trim().split('\n').slice(-3).join(' ') || `${this.argv[0]} ended`,
        );
      }
      const status = Number(stdout.text.slice(-3));
      return { status, stdout: stdout.text.slice(0, -3), stderr: stderr.text };
    } catch (error) {
      this.kill(child);
      if (error instanceof ShellEnded) this.policy?.onOutcome(error);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A frozen tmux server keeps a dead client's pipes open, so waiting for them would hang. */
  private kill(child: ChildProcessWithoutNullStreams): void {
    if (this.child === child) this.child = null;
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    try {
      if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has ended already, or this is Windows, which has no process groups.
      child.kill('SIGKILL');
    }
  }
}

export function commandRunner(shell: Shell): RunCommand {
  return (argv, timeoutMs) => shell.run(argv, '', timeoutMs);
}

/** Reads up to the marker `end`. The text is not `whole` if the stream closes first. */
function readUntil(stream: Readable, end: string): Promise<{ text: string; whole: boolean }> {
  return new Promise((resolve) => {
    const chunks: string[] = [];
    let tail = '';
    const onClose = (): void => resolve({ text: chunks.join(''), whole: false });
    const onData = (chunk: string): void => {
      chunks.push(chunk);
      const recent = tail + chunk;
      tail = recent.slice(-end.length);
      if (!recent.includes(end)) return;
      stream.off('data', onData).off('close', onClose);
      const text = chunks.join('');
      resolve({ text: text.slice(0, text.lastIndexOf(end)), whole: true });
    };
    if (stream.destroyed) onClose();
    else stream.on('data', onData).on('close', onClose);
  });
}
