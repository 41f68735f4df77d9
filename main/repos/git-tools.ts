// Runs git, gh and glab in a folder of a host.
import type { Host } from '../hosts/host';
import { WSL_PREFIX } from '../hosts/wsl';
import type { Settings } from '../model/settings';
import { clip, oneLine } from '../model/text';

export type Tool = 'git' | 'gh' | 'glab';

const QUICK_MS = 20_000;
const NOT_FOUND = 127;
const WINDOWS_PATH = /^(?:[a-z]:[\\/]|\\\\|\/\/wsl)/i;
const WINDOWS_DRIVE = /^\/mnt\/[a-z](?:\/|$)/;
// Turns prompts off, since nobody can answer them, and asks for English, since errors are parsed.
const UNATTENDED = ['GIT_TERMINAL_PROMPT=0', 'GH_PROMPT_DISABLED=1', 'NO_COLOR=1', 'LANGUAGE=en'];
// The first two win over NO_COLOR, and put colours into JSON. The rest name another repository.
const UNSET = ['CLICOLOR_FORCE', 'GH_FORCE_TTY', 'GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE'];
const ENV = ['env', ...UNSET.flatMap((name) => ['-u', name]), ...UNATTENDED];

export class GitTools {
  /** With `windows`, the Windows programs (`git.exe`) are run from inside WSL. */
  constructor(
    readonly host: Host,
    readonly windows = false,
  ) {}

  /** Chooses the Windows or the WSL tools. A worktree made by one git is broken for the other. */
  static for(host: Host, folder: string, choice: Settings['actions']['wslTools']): GitTools {
    const inWsl = host.name.startsWith(WSL_PREFIX) || Boolean(host.env.WSL_DISTRO_NAME);
    const onWindows = WINDOWS_PATH.test(folder) || WINDOWS_DRIVE.test(folder);
    return new GitTools(host, inWsl && (choice === 'auto' ? onWindows : choice === 'windows'));
  }

  async has(tool: Tool): Promise<boolean> {
    return (await this.host.locate(this.nameOf(tool))) !== null;
  }

  /** Returns the tool's stdout. On failure, throws an error that quotes the tool's message. */
  async run(tool: Tool, cwd: string, args: string[], timeoutMs = QUICK_MS): Promise<string> {
    const argv = [await this.programOf(tool), ...args];
    return this.outputOf(`${this.nameOf(tool)} ${args[0]}`, argv, cwd, timeoutMs);
  }

  /** Like `run`, for an `sh` script that calls git as `"$0"`. A remote host is contacted once. */
  async script(cwd: string, script: string, args: string[], timeoutMs = QUICK_MS): Promise<string> {
    const argv = ['sh', '-c', script, await this.programOf('git'), ...args];
    return this.outputOf(this.nameOf('git'), argv, cwd, timeoutMs);
  }

  /** Runs git and returns its stdout, or null if it fails. */
  tryGit(cwd: string, args: string[]): Promise<string | null> {
    return this.run('git', cwd, args).catch(() => null);
  }

  /** Converts a Windows path to the WSL path that the host's shell and tmux understand. */
  async shellPath(path: string): Promise<string> {
    if (!WINDOWS_PATH.test(path)) return path;
    const { status, stdout } = await this.host.run(['wslpath', '-u', path], {
      timeoutMs: QUICK_MS,
    });
    if (status !== 0) throw new Error(`wslpath could not translate ${oneLine(path)}.`);
    return stdout.replace(/\r?\n$/, '');
  }

  private async programOf(tool: Tool): Promise<string> {
    const program = await this.host.locate(this.nameOf(tool));
    if (program === null) throw new Error(`${this.nameOf(tool)} was not found.`);
    return program;
  }

  private async outputOf(
    name: string,
    argv: string[],
    cwd: string,
    timeoutMs: number,
  ): Promise<string> {
    const { status, stdout, stderr } = await this.host.run([...ENV, ...argv], { cwd, timeoutMs });
    if (status === 0) return stdout.replace(/\r?\n$/, '');
    const words = status === NOT_FOUND ? stderr : stderr.trim().split('\n').slice(-4).join(' ');
    throw new Error(`${name} failed: ${clip(oneLine(words || stdout), 400)}`);
  }

  private nameOf(tool: Tool): string {
    return this.windows ? `${tool}.exe` : tool;
  }
}
