// A long-lived `sh` through which a host's quick commands run.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { currentPlatform } from '../platform';
import type { CommandResult, RunCommand } from '../platform/run-command';
import { signalGroup } from '../platform/signal-group';
import { MarkedOutput } from './marked-output';

export type ShellResult = CommandResult;

export class ShellTimeout extends Error {
  /** What the program had printed by then. Known only on a remote host. */
  stdout = '';
}

/** The shell exited or could not start. On a remote host, that means the connection failed. */
export class ShellEnded extends Error {}

/** Decides when a remote shell may connect, and hears how each attempt went. */
export interface ConnectionPolicy {
  /** Throws if the shell must not be started now. */
  beforeStart(): Promise<void>;
  /** Called with each failure, and with null after each successful connection. */
  onOutcome(failure: ShellEnded | null): void;
}

/** One run of the shell's process. */
interface Connection {
  child: ChildProcessWithoutNullStreams;
  stdout: MarkedOutput;
  stderr: MarkedOutput;
  /** Settles with the answer to the last call that was sent. */
  answered: Promise<unknown>;
}

const START_MS = 12_000;
const ROUND_TRIP_MS = 2000;
/** How many calls of `runInTurn` an urgent call can find ahead of it. */
const IN_TURN_AT_ONCE = 4;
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
 * A fork of that small shell costs half as much as a spawn from Electron. A remote shell is sent
 * each call at once, so calls that are made together cost one round trip.
 */
export class Shell {
  private connection: Connection | null = null;
  private starting: Promise<Connection> | null = null;
  private readonly queues: Promise<unknown>[] = [];
  private closed = false;

  constructor(
    private readonly argv: string[],
    private readonly env: NodeJS.ProcessEnv,
    private readonly policy?: ConnectionPolicy,
  ) {}

  run(argv: string[], input: string, timeoutMs: number): Promise<ShellResult> {
    // A local call that hangs is ended with its shell, which would lose the calls behind it.
    return this.policy ? this.send(argv, input, timeoutMs) : this.runInTurn(argv, input, timeoutMs);
  }

  /** For what is asked about each agent. Only a few are sent at once, so `run` overtakes the rest. */
  runInTurn(argv: string[], input: string, timeoutMs: number): Promise<ShellResult> {
    const isFull = this.queues.length >= (this.policy ? IN_TURN_AT_ONCE : 1);
    const before = (isFull && this.queues.shift()) || Promise.resolve();
    const result = before.then(() => this.send(argv, input, timeoutMs));
    this.queues.push(result.catch(() => undefined));
    return result;
  }

  /** Ends it, and whatever it is running. */
  close(): void {
    this.closed = true;
    if (this.connection) this.kill(this.connection);
  }

  private async send(argv: string[], input: string, timeoutMs: number): Promise<ShellResult> {
    const connection = await (this.starting ??
      this.connection ??
      (this.starting = this.start().finally(() => (this.starting = null))));
    const limit = this.policy ? ['limit', String(Math.ceil(timeoutMs / 1000))] : [];
    const command = [...limit, ...argv].map(shellQuote).join(' ');
    const end = randomUUID();
    // The braces keep a call from running if the connection is cut in the middle of it.
    const script = `{ ${command} <<'${end}'\n${input}\n${end}\n}\n`;
    const waitMs = timeoutMs + (this.policy ? ROUND_TRIP_MS : 0);
    const result = await this.exchange(connection, script, waitMs);
    if (!this.policy || !TIMED_OUT.includes(result.status)) return result;
    throw Object.assign(new ShellTimeout(), { stdout: result.stdout });
  }

  private async start(): Promise<Connection> {
    await this.policy?.beforeStart();
    if (this.closed) throw new ShellEnded('it has been closed');
    const [program = '', ...args] = this.argv;
    // In its own process group it survives Ctrl-C, for the clean-up, and can be killed with its child.
    const detached = currentPlatform.hasProcessGroups;
    const child = spawn(program, args, { env: this.env, cwd: '/', detached, windowsHide: true });
    // An idle shell must not keep Node running. It exits when its stdin closes.
    child.unref();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
    const [stdout, stderr] = [new MarkedOutput(child.stdout), new MarkedOutput(child.stderr)];
    const connection = { child, stdout, stderr, answered: Promise.resolve() };
    const forget = (): void => {
      if (this.connection === connection) this.connection = null;
    };
    child.on('error', forget).on('exit', forget);
    child.stdin.on('error', forget);
    this.connection = connection;
    if (this.policy) {
      // This also discards what the person's start-up files print.
      await this.exchange(connection, DEFINE_TIME_LIMIT, START_MS);
      this.policy.onOutcome(null);
    }
    return connection;
  }

  /** A call's time runs from the answer to the one before. If that fails, so do all behind it. */
  private exchange(connection: Connection, script: string, waitMs: number): Promise<ShellResult> {
    const end = randomUUID();
    connection.child.stdin.write(`${script}printf '%3d${end}' $?; printf ${end} >&2\n`);
    const result = connection.answered.then(() => this.answer(connection, end, waitMs));
    connection.answered = result;
    return result;
  }

  private async answer(connection: Connection, end: string, waitMs: number): Promise<ShellResult> {
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(this.policy ? new ShellEnded('it does not answer') : new ShellTimeout());
      }, waitMs);
    });
    const output = Promise.all([connection.stdout.until(end), connection.stderr.until(end)]);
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
      this.kill(connection);
      if (error instanceof ShellEnded) this.policy?.onOutcome(error);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A frozen tmux server keeps a dead client's pipes open, so waiting for them would hang. */
  private kill(connection: Connection): void {
    const { child } = connection;
    if (this.connection === connection) this.connection = null;
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    if (child.pid !== undefined && !signalGroup(child.pid, 'SIGKILL')) child.kill('SIGKILL');
  }
}

export function commandRunner(shell: Shell): RunCommand {
  return (argv, timeoutMs) => shell.run(argv, '', timeoutMs);
}
