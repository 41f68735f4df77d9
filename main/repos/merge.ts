// Compares a task's commits with the main checkout's branch, and merges them into it.
import { posix } from 'node:path';
import { messageOf } from '../model/wording';
import { commitOf, currentBranch, defaultBranch } from './branches';
import type { GitTools } from './git-tools';
import { fieldsOf, gitFolderOf, inProgressAmong, readStatus } from './worktree-state';

export interface Comparison {
  /** The branch that the main checkout is on. */
  target: string | null;
  defaultBranch: string | null;
  /** The main checkout has the commit itself. */
  isInTarget: boolean;
  /** Each is a short hash and a subject. Changes that were squashed or merged upstream are merged. */
  unmerged: string[];
  unpushed: string[];
  /** A ref other than the task's own branch leads to the commit. */
  isKeptElsewhere: boolean;
}

const MERGE_MS = 10 * 60_000;
const NAMED = 5;
// The trial's objects go to a scratch folder. Git before 2.38 has no such trial, and prints nothing.
const TRIAL = `objects=$(cd "$("$0" rev-parse --git-path objects)" && pwd) && scratch=$(mktemp -d) || exit 0
  GIT_OBJECT_DIRECTORY=$scratch GIT_ALTERNATE_OBJECT_DIRECTORIES=$objects \\
    "$0" merge-tree --write-tree --name-only --no-messages -z HEAD "$1" 2>/dev/null
  rm -rf "$scratch"`;

/** The first few names, and how many more there are. */
export function someOf(names: string[]): string {
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
  return names.slice(0, NAMED).join(', ') + more;
}

export class MainCheckout {
  constructor(
    private readonly tools: GitTools,
    readonly path: string,
  ) {}

  async compare(head: string, branch: string | null): Promise<Comparison> {
    const { tools, path } = this;
    const [target, main, tip, remotes] = await Promise.all([
      currentBranch(tools, path),
      defaultBranch(tools, path),
      commitOf(tools, path, 'HEAD'),
      this.git(['remote']),
    ]);
    const upstream = main && (await commitOf(tools, path, `refs/remotes/origin/${main}`));
    const [own, bases] = [tip ? [tip] : [], [tip, upstream].flatMap((one) => one || [])];
    const others = [`--exclude=${branch ?? ''}`, '--branches', '--tags', '--remotes'];
    const [ahead, unmerged, unpushed, onlyHere, squashed] = await Promise.all([
      this.commits(head, own),
      this.commits(head, bases),
      remotes === '' ? [] : this.commits(head, ['--remotes']),
      this.commits(head, others),
      Promise.all(bases.map((base) => this.hasChangesOf(base, head))),
    ]);
    return {
      ...{ target, defaultBranch: main, unpushed },
      isInTarget: ahead.length === 0,
      unmerged: squashed.includes(true) ? [] : unmerged,
      isKeptElsewhere: onlyHere.length === 0,
    };
  }

  async isBare(): Promise<boolean> {
    return (await this.git(['rev-parse', '--is-bare-repository'])) === 'true';
  }

  /** Why the commit cannot be merged here, as sentences. */
  async obstaclesTo(head: string): Promise<string[]> {
    const { tools, path } = this;
    if (await this.isBare()) {
      return ['The repository is bare, so it has no main checkout to merge in.'];
    }
    if ((await currentBranch(tools, path)) === null) return ['The main checkout is on no branch.'];
    const inProgress = inProgressAmong(await tools.host.files.list(await gitFolderOf(tools, path)));
    if (inProgress) return [`A ${inProgress} is in progress in the main checkout.`];
    const [{ uncommitted }, inTheWay, trial] = await Promise.all([
      readStatus(tools, path, ['--untracked-files=no']),
      this.untrackedInTheWay(head),
      tools.script(path, TRIAL, [head], MERGE_MS),
    ]);
    const found: [string, string[]][] = [
      ['The main checkout has uncommitted changes', uncommitted],
      ['The merge would overwrite untracked files in the main checkout', inTheWay],
      ['The merge would conflict in', fieldsOf(trial).slice(1)],
    ];
    return found.flatMap(([what, paths]) => (paths.length > 0 ? `${what}: ${someOf(paths)}.` : []));
  }

  /** If the merge fails, it is undone. */
  async merge(head: string, message: string): Promise<void> {
    const args = ['merge', '--commit', '--no-squash', '--no-edit', '-m', message, head];
    try {
      await this.tools.run('git', this.path, args, MERGE_MS);
    } catch (cause) {
      const isOurs = (await commitOf(this.tools, this.path, 'MERGE_HEAD')) === head;
      if (isOurs) await this.git(['merge', '--abort']);
      throw new Error(`${messageOf(cause)} Nothing was merged.`, { cause });
    }
  }

  async removeWorktree(worktree: string, force: boolean): Promise<void> {
    // Git knows a worktree by its real path, and Windows git takes no WSL path but a relative one.
    const path = this.tools.windows ? posix.relative(this.path, worktree) : worktree;
    const args = ['worktree', 'remove', ...(force ? ['--force'] : []), path];
    await this.tools.run('git', this.path, args, MERGE_MS);
  }

  /** False, with nothing deleted, if the branch has moved from `head`. */
  async deleteBranch(branch: string, head: string | null): Promise<boolean> {
    if ((await commitOf(this.tools, this.path, `refs/heads/${branch}`)) !== head) return false;
    if (head !== null) await this.git(['branch', '-D', '--', branch]);
    return true;
  }

  private git(args: string[]): Promise<string> {
    return this.tools.run('git', this.path, args);
  }

  private async commits(head: string, not: string[]): Promise<string[]> {
    const format = ['--no-show-signature', '--format=%h %s', '-z'];
    return fieldsOf(await this.git(['log', ...format, head, '--not', ...not, '--']));
  }

  private async paths(...args: string[]): Promise<string[]> {
    const list = ['diff', '--name-only', '--no-renames', '--ignore-submodules=none', '-z'];
    return fieldsOf((await this.tools.tryGit(this.path, [...list, ...args, '--'])) ?? '');
  }

  /** Every file that the commits change is the same in `base`, as it is after a squash merge. */
  private async hasChangesOf(base: string, head: string): Promise<boolean> {
    const changed = await this.paths(`${base}...${head}`);
    const differing = new Set(changed.length > 0 ? await this.paths(base, head) : []);
    return changed.length > 0 && !changed.some((path) => differing.has(path));
  }

  /** Git itself would overwrite those that are ignored, without a word. */
  private async untrackedInTheWay(head: string): Promise<string[]> {
    const added = new Set(await this.paths('--diff-filter=A', `HEAD...${head}`));
    const needed = new Set([...added].flatMap(withParents));
    const list = async (...args: string[]): Promise<string[]> =>
      fieldsOf(
        await this.git(['--literal-pathspecs', 'ls-files', '--others', '-z', ...args]),
      ).filter((entry) => {
        const path = entry.replace(/\/$/, '');
        return needed.has(path) || withParents(path).some((one) => added.has(one));
      });
    // Only the folders that the merge writes to are listed file by file.
    const entries = await list('--directory');
    return entries.length === 0 ? [] : list('--', ...entries);
  }
}

/** `a`, `a/b` and `a/b/c`, for the last of them. */
function withParents(path: string): string[] {
  return path.split('/').map((_, at, names) => names.slice(0, at + 1).join('/'));
}
