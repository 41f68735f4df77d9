import { join } from 'node:path';
import { execa } from 'execa';
import { descendants, killAll, listProcesses, type Process } from './processes';
import { writeFiles, type Scratch } from './scratch';
import { until } from './until';

export interface Size {
  cols: number;
  rows: number;
}

/** Drops spaces and frames, so that a text is found however it was wrapped. */
function squeeze(text: string): string {
  return text.replace(/[\s\u2500-\u259f]/g, '');
}

/** The one pane of a private tmux server, with a shell in it and no client attached. */
export class Pane {
  private shell = 0;
  private readonly everSeen = new Set<string>();

  constructor(private readonly scratch: Scratch) {}

  async open({ cols, rows }: Size, env: Record<string, string>): Promise<void> {
    const { home, project } = this.scratch;
    await writeFiles(home, {
      '.tmux.conf': 'set -g default-terminal tmux-256color\nset -g status off\n',
    });
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const shell = ['env', 'PS1=dev:\\w$ ', ...variables, 'bash', '--noprofile', '--norc'];
    await this.tmux(
      ...['-f', join(home, '.tmux.conf'), 'new-session', '-d', '-s', 'shop', '-c', project],
      ...['-x', String(cols), '-y', String(rows), ...shell],
    );
    // tmux starts with this machine's name as the title.
    await this.tmux('select-pane', '-T', 'devbox');
    this.shell = Number(await this.format('#{pane_pid}'));
  }

  format(format: string): Promise<string> {
    return this.tmux('display-message', '-p', format);
  }

  screen(): Promise<string> {
    return this.tmux('capture-pane', '-p');
  }

  async shows(text: string): Promise<boolean> {
    return squeeze(await this.screen()).includes(squeeze(text));
  }

  async waitFor(text: string): Promise<void> {
    await until(`"${text}" on the screen`, () => this.shows(text));
  }

  async waitForNo(text: string): Promise<void> {
    await until(`"${text}" to leave the screen`, async () => !(await this.shows(text)));
  }

  async resize([cols, rows]: string[]): Promise<void> {
    await this.tmux('resize-window', '-x', cols, '-y', rows);
  }

  async press(key: string): Promise<void> {
    await this.tmux('send-keys', key);
  }

  async paste(text: string): Promise<void> {
    await this.tmux('set-buffer', '--', text, ';', 'paste-buffer', '-d', '-p');
  }

  /** The shell, then all that runs under it. */
  async processes(): Promise<Process[]> {
    const all = await listProcesses();
    const tree = [...all.filter(({ pid }) => pid === this.shell), ...descendants(all, this.shell)];
    for (const { pid, started } of tree) this.everSeen.add(`${pid} ${started}`);
    return tree;
  }

  /** Also ends the daemons that an agent leaves behind, which have left the shell's tree. */
  async dispose(): Promise<void> {
    if (!this.shell) return;
    await this.processes();
    await this.tmux('kill-server');
    const all = await listProcesses();
    const ours = all.filter(
      ({ pid, started, args }) =>
        this.everSeen.has(`${pid} ${started}`) || args.includes(`${this.scratch.root}/`),
    );
    killAll(ours.flatMap((process) => [process, ...descendants(all, process.pid)]));
  }

  private async tmux(...args: string[]): Promise<string> {
    const { env, project } = this.scratch;
    return (await execa('tmux', args, { env, extendEnv: false, cwd: project })).stdout;
  }
}
