// Reads all that would go with a linked worktree if it were removed.
import { posix } from 'node:path';
import { oneLine } from '../model/text';
import { commitOf, currentBranch } from './branches';
import type { GitTools } from './git-tools';

export interface WorktreeState {
  branch: string | null;
  head: string | null;
  uncommitted: string[];
  ignored: string[];
  /** A command that is halfway, such as `rebase`. */
  inProgress: string | null;
  isLocked: boolean;
  /** Submodules and other repositories inside it, which git removes only by force. */
  hasNested: boolean;
  /** Those of them that hold a change, a stash or a commit that no remote has. */
  nestedWithWork: string[];
}

const SLOW_MS = 120_000;
const QUIET = ['--no-optional-locks', '-c', 'core.fsmonitor='];
const IN_PROGRESS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  BISECT_LOG: 'bisect',
};
// `git status` looks neither into the folder of a submodule that is not checked out, nor at files
// that are marked assume-unchanged or skip-worktree.
const HIDDEN_EDITS = `scratch=$(mktemp -d) || exit; trap 'rm -rf "$scratch"' EXIT; export LC_ALL=C
  "$0" -c core.fsmonitor= ls-files --stage -z | tr '\\000' '\\n' | sed -n '/^160000 /p' | cut -f 2- |
    while IFS= read -r inner; do
      [ -e "$inner/.git" ] || [ ! -d "$inner" ] || find "./$inner" ! -type d -print0
    done
  "$0" -c core.fsmonitor= ls-files -v --stage | sed -n 's/^[a-zS] //p' >"$scratch/hidden"
  [ -s "$scratch/hidden" ] || exit 0
  export GIT_INDEX_FILE="$scratch/index"
  "$0" update-index --index-info <"$scratch/hidden" && "$0" diff --name-only --diff-filter=MT -z`;
const NESTED = 'find . -mindepth 2 -name .git -prune -print0 2>/dev/null; :';
// The git folders of submodules stay there even when a submodule is no longer checked out.
const MODULES = '[ ! -d "$1/modules" ] || find "$1/modules" -type d -name objects -prune -print0';
// In a shallow clone or a pinned submodule, no remote branch may lead to a commit that was fetched.
const OWN_COMMIT = `folder=$("$0" "$@" rev-parse --git-dir) || exit
  { cat "$folder/shallow"; grep -v '[[:space:]][.]$' "$folder/FETCH_HEAD"; } 2>/dev/null |
    cut -f 1 | sed 's/^/^/' |
    "$0" "$@" rev-list -1 --stdin HEAD --branches '--glob=refs/stash*' --not --remotes --`;

export const fieldsOf = (output: string): string[] => output.split('\0').filter(Boolean);

/** Throws for a main checkout. */
export async function readWorktree(tools: GitTools, root: string): Promise<WorktreeState> {
  const gitFolder = await gitFolderOf(tools, root);
  const names = await tools.host.files.list(gitFolder);
  if (!names.includes('commondir')) {
    throw new Error(
      `${oneLine(root)} is a main checkout, which is never removed. Use stop instead.`,
    );
  }
  const [branch, head, { uncommitted, ignored }, nested] = await Promise.all([
    currentBranch(tools, root),
    commitOf(tools, root, 'HEAD'),
    readFiles(tools, root),
    readNested(tools, root, gitFolder),
  ]);
  return {
    ...{ branch, head, hasNested: nested.exist, nestedWithWork: nested.withWork },
    uncommitted,
    ignored: [...ignored, ...nested.ignored],
    inProgress: inProgressAmong(names),
    isLocked: names.includes('locked'),
  };
}

export async function gitFolderOf(tools: GitTools, folder: string): Promise<string> {
  return tools.shellPath(await tools.run('git', folder, ['rev-parse', '--absolute-git-dir']));
}

/** The command that is halfway, by the names of the files in a git folder. */
export function inProgressAmong(names: string[]): string | null {
  return Object.entries(IN_PROGRESS).find(([name]) => names.includes(name))?.[1] ?? null;
}

export async function readStatus(
  tools: GitTools,
  folder: string,
  which = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=none'],
): Promise<Pick<WorktreeState, 'uncommitted' | 'ignored'>> {
  const args = [...QUIET, 'status', '--porcelain', '-z', '--no-renames', ...which];
  const entries = fieldsOf(await tools.run('git', folder, args, SLOW_MS));
  const paths = (isIgnored: boolean): string[] =>
    entries.filter((entry) => entry.startsWith('!!') === isIgnored).map((entry) => entry.slice(3));
  return { uncommitted: paths(false), ignored: paths(true) };
}

async function readFiles(tools: GitTools, folder: string): ReturnType<typeof readStatus> {
  const [{ uncommitted, ignored }, hidden] = await Promise.all([
    readStatus(tools, folder),
    tools.script(folder, HIDDEN_EDITS, [], SLOW_MS),
  ]);
  const overlooked = fieldsOf(hidden).map((path) => posix.normalize(path));
  return { uncommitted: [...new Set([...uncommitted, ...overlooked])], ignored };
}

async function readNested(
  tools: GitTools,
  root: string,
  gitFolder: string,
): Promise<{ exist: boolean; withWork: string[]; ignored: string[] }> {
  const parentsOf = async (script: string): Promise<string[]> =>
    fieldsOf(await tools.script(root, script, [gitFolder], SLOW_MS)).map((path) =>
      posix.dirname(posix.normalize(path)),
    );
  const [checkouts, modules] = await Promise.all([parentsOf(NESTED), parentsOf(MODULES)]);
  const [withWork, ignored] = [new Set<string>(), [] as string[]];
  for (const name of checkouts) {
    const folder = posix.join(root, name);
    // Some tools leave an empty `.git` in their caches, which is no repository.
    if ((await tools.tryGit(folder, ['rev-parse', '--resolve-git-dir', '.git'])) === null) continue;
    const status = await readFiles(tools, folder);
    ignored.push(...status.ignored.map((path) => `${name}/${path}`));
    if (status.uncommitted.length > 0 || (await hasOwnCommits(tools, folder, [])))
      withWork.add(name);
  }
  for (const folder of modules) {
    if (await hasOwnCommits(tools, folder, ['--git-dir=.', '--work-tree=.'])) {
      withWork.add(posix.relative(`${gitFolder}/modules`, folder));
    }
  }
  return { exist: checkouts.length + modules.length > 0, withWork: [...withWork], ignored };
}

/** If git cannot tell, it is assumed to have some. */
async function hasOwnCommits(tools: GitTools, folder: string, options: string[]): Promise<boolean> {
  return (await tools.script(folder, OWN_COMMIT, options).catch(() => null)) !== '';
}
