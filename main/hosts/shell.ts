import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';

export interface ShellResult {
  status: number;
  stdout: string;
  stderr: string;
}

export class ShellTimeout extends Error {}

export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/**
 * Runs programs, one at a time, through one long-lived `sh`.
 * A fork of that small shell costs half as much as a spawn from Electron.
 */
export class Shell {
  private child: ChildProcessWithoutNullStreams | null = null;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  run(argv: string[], input: string, timeoutMs: number): Promise<ShellResult> {
    const result = this.last.then(() => this.runNow(argv, input, timeoutMs));
    this.last = result.catch(() => undefined);
    return result;
  }

  async close(): Promise<void> {
    await this.last;
    this.child?.stdin.end();
    this.child = null;
  }

  private async runNow(argv: string[], input: string, timeoutMs: number): Promise<ShellResult> {
    const child = (this.child ??= this.start());
    const end = randomUUID();
    const command = argv.map(shellQuote).join(' ');
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new ShellTimeout()), timeoutMs);
    });
    const output = Promise.all([readUntil(child.stdout, end), readUntil(child.stderr, end)]);
    child.stdin.write(
      `${command} <<'${end}'\n${input}\n${end}\nprintf '%3d${end}' $?; printf ${end} >&2\n`,
    );
    try {
      const [stdout, stderr] = await Promise.race([output, timeout]);
      return { status: Number(stdout.slice(-3)), stdout: stdout.slice(0, -3), stderr };
    } catch (error) {
      this.abandon(child);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  private start(): ChildProcessWithoutNullStreams {
    // In a group of its own it outlives Ctrl-C, to clean up, and can be killed with its child.
    const child = spawn('/bin/sh', [], { env: this.env, cwd: '/', detached: true });
    child.stdout.setEncoding('utf8');
    child.stderr.setEncoding('utf8');
    const forget = (): void => {
      if (this.child === child) this.child = null;
    };
    child.on('error', forget).on('exit', forget);
    child.stdin.on('error', forget);
    return child;
  }

  /** A frozen tmux server keeps a dead client's pipes open, so waiting for them would hang. */
  private abandon(child: ChildProcessWithoutNullStreams): void {
    if (this.child === child) this.child = null;
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    try {
      if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  }
}

function readUntil(stream: Readable, end: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: string[] = [];
    let tail = '';
    const onClose = (): void => reject(new Error('the helper shell ended'));
    const onData = (chunk: string): void => {
      chunks.push(chunk);
      tail = (tail + chunk.slice(-end.length)).slice(-end.length);
      if (tail !== end) return;
      stream.off('data', onData).off('close', onClose);
      resolve(chunks.join('').slice(0, -end.length));
    };
    stream.on('data', onData).on('close', onClose);
  });
}
