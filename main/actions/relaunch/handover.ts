// Gives a command to a pane through a named pipe. So its variables reach no disk, shell history,
// scrollback or tmux buffer, and the line that is typed reads the same in every shell.
import type { Host } from '../../hosts/host';
import { shellQuote, ShellTimeout } from '../../hosts/shell';
import { oneLine } from '../../model/text';
import { Refusal } from '../../agents/launch/job';

export interface Start {
  argv: string[];
  folder: string;
  env: Record<string, string>;
  /** The variables of the pane's shell that it must not get. */
  unset: string[] | 'all';
}

const CALL_MS = 10_000;
const READ_MS = 20_000;
/** `sh` cannot export other names, and bash keeps these read-only. */
const EXPORTABLE = /^(?!(?:SHELLOPTS|BASHOPTS|BASH_VERSINFO|E?UID|PPID)$)[A-Za-z_]\w*$/;

// Where /proc tells, the shell must be able to open the pipe: a sandbox may have its own /tmp.
const MAKE = `folder=$(mktemp -d /tmp/panelight-XXXXXX) && mkfifo -m 600 "$folder/start" || exit
  [ -z "$1" ] || [ ! -d "/proc/$1" ] || { [ -O "/proc/$1" ] && [ -p "/proc/$1/root$folder/start" ]; } ||
    { rm -r "$folder"; echo 'its shell cannot read it' >&2; exit 1; }
  printf %s "$folder/start"`;
// Opening it first frees whoever still waits at either end.
const REMOVE = 'exec 3<>"$1"; rm -f "$1"; rmdir "${1%/*}"';

export class Handover {
  private constructor(
    private readonly host: Host,
    private readonly start: Start,
    private readonly pipe: string,
  ) {}

  static async during<Result>(
    host: Host,
    start: Start,
    shell: number | null,
    use: (handover: Handover) => Promise<Result>,
  ): Promise<Result> {
    const run = (script: string, word: string): ReturnType<Host['run']> =>
      host.run(['sh', '-c', script, 'sh', word], { timeoutMs: CALL_MS });
    const { status, stdout, stderr } = await run(MAKE, String(shell ?? ''));
    if (status !== 0) throw new Refusal(`Its command needs a pipe in /tmp: ${oneLine(stderr)}.`);
    try {
      return await use(new Handover(host, start, stdout));
    } finally {
      await run(REMOVE, stdout).catch(() => undefined);
    }
  }

  /** What the pane runs. No word of it needs quotes. */
  get argv(): string[] {
    return [...(this.start.unset === 'all' ? ['/usr/bin/env', '-i'] : []), '/bin/sh', this.pipe];
  }

  /** False if the pane did not come for it in time. */
  async give(pane: string): Promise<boolean> {
    const input = scriptOf(this.start, pane);
    const write = ['sh', '-c', '[ -p "$1" ] && exec cat >"$1"', 'sh', this.pipe];
    try {
      return (await this.host.run(write, { input, timeoutMs: READ_MS })).status === 0;
    } catch (error) {
      if (error instanceof ShellTimeout) return false;
      throw error;
    }
  }
}

function scriptOf({ argv, folder, env, unset }: Start, pane: string): string {
  const entries = Object.entries({ ...env, ...(env.TMUX_PANE && { TMUX_PANE: pane }) });
  const assignments = (exportable: boolean): string[] =>
    entries.flatMap(([name, value]) =>
      name !== 'PWD' && EXPORTABLE.test(name) === exportable ? `${name}=${value}` : [],
    );
  const odd = assignments(false);
  const lines = [
    ['cd', folder],
    ...(unset === 'all' ? [] : unset.map((name) => ['unset', name])),
    ...assignments(true).map((assignment) => ['export', assignment]),
    ['exec', ...(odd.length > 0 ? ['/usr/bin/env', ...odd] : []), ...argv],
  ];
  // In braces, so that a script which is cut short runs nothing.
  return `{ ${lines.map((words) => words.map(shellQuote).join(' ')).join(' &&\n')}; }\n`;
}
