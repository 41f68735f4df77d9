// A worktree beside a repository's main one, which knows what it has made.
import { posix } from 'node:path';
import { oneLine } from '../model/text';
import { hasRef } from './branches';
import type { Tools } from './tools';

const SLOW_MS = 15 * 60_000;
const QUICK_MS = 20_000;

/** The main worktree of the repository that holds a folder. */
export async function mainWorktree(tools: Tools, folder: string): Promise<string> {
  const stat = await tools.host.files.stat(folder);
  if (!stat?.isFolder) throw new Error(`There is no folder ${oneLine(folder)}.`);
  const list = await tools.run('git', folder, ['worktree', 'list', '--porcelain']);
  return tools.shellPath(/^worktree (.*)/.exec(list)?.[1] ?? folder);
}

export class Worktree {
  readonly path: string;
  private madeFolder = false;
  private madeBranch = false;
  private start: string | null = null;

  constructor(
    private readonly tools: Tools,
    private readonly main: string,
    private readonly name: string,
    readonly branch: string,
  ) {
    this.path = posix.join(posix.dirname(main), name);
  }

  /** Resolves to whether the branch was there already. */
  async make(): Promise<boolean> {
    const { tools, main, branch } = this;
    // Of two runs with one name, only the one that makes the folder goes on.
    const { status, stderr } = await tools.host.run(['mkdir', this.path], { timeoutMs: QUICK_MS });
    if (status !== 0) throw new Error(oneLine(stderr));
    this.madeFolder = true;
    const isLocal = await hasRef(tools, main, `refs/heads/${branch}`);
    const remote = `refs/remotes/origin/${branch}`;
    const isRemote = !isLocal && (await hasRef(tools, main, remote));
    if (!isLocal) {
      await tools.run('git', main, ['branch', branch, isRemote ? remote : 'HEAD']);
      this.madeBranch = true;
    }
    // A relative path means the same to the git of Windows.
    await tools.run('git', main, ['worktree', 'add', `../${this.name}`, branch], SLOW_MS);
    this.start = await tools.ask(this.path, ['rev-parse', 'HEAD']);
    return isLocal || isRemote;
  }

  /** Resolves to whether it has any. */
  async fetchSubmodules(): Promise<boolean> {
    const { tools, path } = this;
    if ((await tools.host.files.stat(posix.join(path, '.gitmodules'))) === null) return false;
    await tools.run('git', path, ['submodule', 'update', '--init', '--recursive'], SLOW_MS);
    return true;
  }

  async holdsWork(): Promise<boolean> {
    const changes = await this.tools.ask(this.path, ['status', '--porcelain']);
    return (
      changes !== '' || (await this.tools.ask(this.path, ['rev-parse', 'HEAD'])) !== this.start
    );
  }

  /** Removes what `make` made, and nothing that was there before. */
  async undo(): Promise<void> {
    const { tools, main, path } = this;
    if (!this.madeFolder) return;
    if ((await tools.host.files.stat(posix.join(path, '.git'))) === null) {
      await tools.host.run(['rmdir', path], { timeoutMs: QUICK_MS });
    } else {
      await tools.run('git', main, ['worktree', 'remove', '--force', `../${this.name}`], SLOW_MS);
    }
    if (this.madeBranch) await tools.run('git', main, ['branch', '-D', this.branch]);
  }
}
