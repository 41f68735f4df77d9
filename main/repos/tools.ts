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
// Nobody is there to answer, and the messages are read in English.
const UNATTENDED = ['GIT_TERMINAL_PROMPT=0', 'GH_PROMPT_DISABLED=1', 'NO_COLOR=1', 'LANGUAGE=en'];

export class Tools {
  /** With `windows`, those of Windows are run from inside WSL. */
  constructor(
    readonly host: Host,
    readonly windows = false,
  ) {}

  /** A worktree that one system's git makes is broken for the other's, so the choice matters. */
  static for(host: Host, folder: string, choice: Settings['actions']['wslTools']): Tools {
    const inWsl = host.name.startsWith(WSL_PREFIX) || Boolean(host.env.WSL_DISTRO_NAME);
    const onWindows = WINDOWS_PATH.test(folder) || WINDOWS_DRIVE.test(folder);
    return new Tools(host, inWsl && (choice === 'auto' ? onWindows : choice === 'windows'));
  }

  async has(tool: Tool): Promise<boolean> {
    return (await this.host.locate(this.nameOf(tool))) !== null;
  }

  /** What it printed. A failure is thrown in the tool's own words. */
  async run(tool: Tool, cwd: string, args: string[], timeoutMs = QUICK_MS): Promise<string> {
    const name = this.nameOf(tool);
    const program = await this.host.locate(name);
    if (program === null) throw new Error(`${name} was not found.`);
    const argv = ['env', ...UNATTENDED, program, ...args];
    const { status, stdout, stderr } = await this.host.run(argv, { cwd, timeoutMs });
    if (status === 0) return stdout.replace(/\r?\n$/, '');
    const words = status === NOT_FOUND ? stderr : stderr.trim().split('\n').slice(-4).join(' ');
    throw new Error(`${name} ${args[0]} failed: ${clip(oneLine(words || stdout), 400)}`);
  }

  /** For a question to git that may have no answer. */
  ask(cwd: string, args: string[]): Promise<string | null> {
    return this.run('git', cwd, args).catch(() => null);
  }

  /** A path as the host's shell and tmux know it. */
  async shellPath(path: string): Promise<string> {
    if (!WINDOWS_PATH.test(path)) return path;
    const { status, stdout } = await this.host.run(['wslpath', '-u', path], {
      timeoutMs: QUICK_MS,
    });
    if (status !== 0) throw new Error(`wslpath could not translate ${oneLine(path)}.`);
    return stdout.replace(/\r?\n$/, '');
  }

  private nameOf(tool: Tool): string {
    return this.windows ? `${tool}.exe` : tool;
  }
}
