// Passes a command to a pane through a named pipe. That keeps its environment variables out of
// files, shell history, scrollback and tmux buffers, and the typed line works in every shell.
import { randomBytes } from 'node:crypto';
import { PassThrough } from 'node:stream';
import type { Host } from '../../hosts/host';
import { shellQuote, ShellTimeout } from '../../hosts/shell';
import { oneLine } from '../../model/text';
import { CHECKSUM_FUNCTION } from '../../agents/launch/checksum';
import { Refusal } from '../../agents/launch/job';

export interface PipedCommand {
  argv: string[];
  folder: string;
  env: Record<string, string>;
  /**
   * Which variables the command inherits from the pane's shell. Any checksum must match the value.
   */
  fromShell: 'none' | 'all' | { names: string[]; checksums: Record<string, number> };
  /** Sends the command's output to `CommandPipe.reply` instead of the pane. */
  replies?: true;
}

const CALL_MS = 10_000;
const READ_MS = 20_000;
const LIFETIME_MS = 5 * 60_000;
/** Names that `sh` can export, without those that bash sets itself. */
const EXPORTABLE = /^(?!(?:_|SHELLOPTS|BASHOPTS|BASH_VERSINFO|E?UID|PPID)$)[A-Za-z_]\w*$/;
/** Variables that any program in a pane needs, even one that last ran outside tmux. */
const OF_TERMINAL = ['PWD', 'SHELL', 'TERM', 'COLORTERM', 'TMUX', 'TMUX_PANE'];
const EXPORTED_NAMES = String.raw`command -p env | LC_ALL=C command -p sed -n 's/^\([A-Za-z_][A-Za-z0-9_]*\)=.*/\1/p'`;

// If /proc exists, checks that the shell can open the pipe: a sandbox may have its own /tmp.
const MAKE = `mkdir -m 700 "\${1%/*}" && mkfifo -m 600 "$1" "$1.reply" || exit
  [ -z "$2" ] || [ ! -d "/proc/$2" ] || { [ -O "/proc/$2" ] && [ -p "/proc/$2/root$1" ]; } ||
    { echo 'its shell cannot read it' >&2; exit 1; }`;
// It waits for its input to end, which also happens if Panelight quits or is killed.
// The pipes are opened before removal, to unblock any process that still waits at either end.
const REMOVE = `trap '' HUP; read -r _; [ -O "\${1%/*}" ] || exit
  exec 3<>"$1" 4<>"$1.reply"; rm -f "$1" "$1.reply"; rmdir "\${1%/*}"`;

export class CommandPipe {
  private constructor(
    private readonly host: Host,
    private readonly start: PipedCommand,
    private readonly pipe: string,
  ) {}

  static async during<Result>(
    host: Host,
    start: PipedCommand,
    shell: number | null,
    use: (pipe: CommandPipe) => Promise<Result>,
  ): Promise<Result> {
    const pipe = `/tmp/panelight-${randomBytes(4).toString('hex')}/start`;
    const input = new PassThrough();
    const removed = host
      .run(['sh', '-c', REMOVE, 'sh', pipe], { input, timeoutMs: LIFETIME_MS })
      .catch(() => undefined);
    try {
      const make = ['sh', '-c', MAKE, 'sh', pipe, String(shell ?? '')];
      const { status, stderr } = await host.run(make, { timeoutMs: CALL_MS });
      if (status !== 0) throw new Refusal(`Its command needs a pipe in /tmp: ${oneLine(stderr)}.`);
      return await use(new CommandPipe(host, start, pipe));
    } finally {
      input.end();
      await removed;
    }
  }

  /** The command for the pane to run. None of its words needs quoting. */
  get argv(): string[] {
    return [
      ...(this.start.fromShell === 'none' ? ['/usr/bin/env', '-i'] : []),
      '/bin/sh',
      this.pipe,
    ];
  }

  /** Writes the command into the pipe. False if the pane did not read it in time. */
  async sendTo(pane: string): Promise<boolean> {
    const input = scriptOf(this.start, pane, `${this.pipe}.reply`);
    return (await this.usePipe('[ -p "$1" ] && exec cat >"$1"', input)) !== null;
  }

  /** The output of a command that has `replies` set. Null if the command did not end in time. */
  reply(): Promise<string | null> {
    return this.usePipe('exec cat "$1.reply"', '');
  }

  private async usePipe(script: string, input: string): Promise<string | null> {
    try {
      const argv = ['sh', '-c', script, 'sh', this.pipe];
      const { status, stdout } = await this.host.run(argv, { input, timeoutMs: READ_MS });
      return status === 0 ? stdout : null;
    } catch (error) {
      if (error instanceof ShellTimeout) return null;
      throw error;
    }
  }
}

function scriptOf(start: PipedCommand, pane: string, replyPipe: string): string {
  const { argv, folder, env, fromShell, replies } = start;
  const [program = ''] = argv;
  const entries = Object.entries({ ...env, ...(env.TMUX_PANE && { TMUX_PANE: pane }) });
  const assignments = (exportable: boolean): string[] =>
    entries.flatMap(([name, value]) =>
      name !== 'PWD' && EXPORTABLE.test(name) === exportable ? shellQuote(`${name}=${value}`) : [],
    );
  // Sets `_` to the program, as a shell would. The next restart looks for a wrapper there.
  const throughEnv = [
    '/usr/bin/env',
    `"_=$(command -v -- ${shellQuote(program)})"`,
    ...assignments(false),
  ];
  // `env` would mistake a program with `=` in its path for a variable.
  const command = [...(program.includes('=') ? [] : throughEnv), ...argv.map(shellQuote)];
  const lines = [
    `cd ${shellQuote(folder)}`,
    ...(typeof fromShell === 'string' ? [] : unsetOthers(fromShell)),
    ...assignments(true).map((assignment) => `export ${assignment}`),
    `exec ${command.join(' ')}${replies ? ` >${replyPipe}` : ''}`,
  ];
  // In braces, so that a script which is cut short runs nothing.
  return `{ ${lines.join(' &&\n')}; }\n`;
}

function unsetOthers({ names, checksums }: Exclude<PipedCommand['fromShell'], string>): string[] {
  const kept = [...names, ...OF_TERMINAL].map(shellQuote).join('|');
  return [
    CHECKSUM_FUNCTION,
    `for panelight_name in $(${EXPORTED_NAMES}); do
      case $panelight_name in (${kept}) ;; *) command unset "$panelight_name" 2>/dev/null || : ;; esac
    done`,
    ...Object.entries(checksums).map(
      ([name, sum]) => `{ [ "$(checksum "$${name}")" = ${sum} ] || unset ${name}; }`,
    ),
  ];
}
