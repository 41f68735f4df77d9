// Creates a git worktree beside the repository's main one, and can undo that.
import { posix } from 'node:path';
import { oneLine } from '../model/text';
import { hasRef } from './branches';
import type { GitTools } from './git-tools';

const SLOW_MS = 15 * 60_000;
const QUICK_MS = 20_000;
const STATUS = ['status', '--porcelain', '--ignored', '-uall', '--ignore-submodules=none'];

/** The main worktree of the repository that holds a folder. */
export async function mainWorktree(tools: GitTools, folder: string): Promise<string> {
  const stat = await tools.host.files.stat(folder);
  if (!stat?.isFolder) throw new Error(`There is no folder ${oneLine(folder)}.`);
  const list = await tools.run('git', folder, ['worktree', 'list', '--porcelain']);
  const listed = await tools.shellPath(/^worktree (.*)/.exec(list)?.[1] ?? folder);
  // For a submodule, git lists the folder in `.git/modules`. A bare repository has no top level.
  const top = await tools.tryGit(listed, ['rev-parse', '--show-toplevel']);
  const main = top ? await tools.shellPath(top) : listed;
  if (posix.dirname(main).split('/').includes('.git')) {
    throw new Error(`A worktree beside ${oneLine(main)} would be inside .git.`);
  }
  return main;
}

export class Worktree {
  readonly path: string;
  private madeFolder = false;
  private madeBranch = false;
  private start: string | null = null;
  /** The lines of `git status` for ignored files that Panelight itself has put there. */
  private prepared = new Set<string>();

  constructor(
    private readonly tools: GitTools,
    private readonly main: string,
    private readonly name: string,
    readonly branch: string,
  ) {
    this.path = posix.join(posix.dirname(main), name);
  }

  /**
   * Creates the worktree, and the branch if needed. Resolves to whether the branch already existed.
   * With a `base`, the branch must be new.
   */
  async make(base: string | null): Promise<boolean> {
    const { tools, main, branch } = this;
    // `mkdir` is atomic: if two launches pick the same name, only one continues.
    const { status, stderr } = await tools.host.run(['mkdir', this.path], { timeoutMs: QUICK_MS });
    if (status !== 0) throw new Error(oneLine(stderr));
    this.madeFolder = true;
    const isLocal = await hasRef(tools, main, `refs/heads/${branch}`);
    const remote = `refs/remotes/origin/${branch}`;
    const isRemote = !isLocal && (await hasRef(tools, main, remote));
    if (base !== null && (isLocal || isRemote)) {
      throw new Error(`The branch ${branch} already exists, so it cannot start at another base.`);
    }
    if (!isLocal) {
      await tools.run('git', main, ['branch', branch, isRemote ? remote : (base ?? 'HEAD')]);
      this.madeBranch = true;
    }
    this.start = await tools.tryGit(main, ['rev-parse', `refs/heads/${branch}`]);
    // The path is relative, so that Windows git understands it too.
    await tools.run('git', main, ['worktree', 'add', `../${this.name}`, branch], SLOW_MS);
    return isLocal || isRemote;
  }

  /** Resolves to whether the repository has submodules. */
  async fetchSubmodules(): Promise<boolean> {
    const { tools, path } = this;
    if ((await tools.host.files.stat(posix.join(path, '.gitmodules'))) === null) return false;
    await tools.run('git', path, ['submodule', 'update', '--init', '--recursive'], SLOW_MS);
    return true;
  }

  /** From now on, the ignored files that are there do not count as work. */
  async markPrepared(): Promise<void> {
    this.prepared = new Set((await this.status())?.filter((line) => line.startsWith('!!')));
  }

  /**
   * Removes what `make` created. If the worktree holds new work, keeps it and resolves to false.
   */
  async undo(): Promise<boolean> {
    const { tools, main, path } = this;
    if (!this.madeFolder) return true;
    if ((await tools.host.files.stat(posix.join(path, '.git'))) === null) {
      await tools.host.run(['rmdir', path], { timeoutMs: QUICK_MS });
    } else {
      if (await this.holdsWork()) return false;
      // Without force, git removes no worktree that has submodules.
      await tools.run('git', main, ['worktree', 'remove', '--force', `../${this.name}`], SLOW_MS);
    }
    if (this.madeBranch) await tools.run('git', main, ['branch', '-D', this.branch]);
    return true;
  }

  private async status(): Promise<string[] | undefined> {
    return (await this.tools.tryGit(this.path, STATUS))?.split('\n').filter(Boolean);
  }

  /** Ignored files count as work. If git fails, the worktree is assumed to hold work. */
  private async holdsWork(): Promise<boolean> {
    const { tools, path } = this;
    const inSubmodules = ['submodule', '--quiet', 'foreach', '--recursive', 'git', ...STATUS];
    return (
      !(await this.status())?.every((line) => this.prepared.has(line)) ||
      (await tools.tryGit(path, inSubmodules)) !== '' ||
      (await tools.tryGit(path, ['rev-parse', 'HEAD'])) !== this.start
    );
  }
}
