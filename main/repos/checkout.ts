// Reads a checkout's repository and branch from the files in `.git`, without running git.
import { posix } from 'node:path';
import type { Files } from '../hosts/host';

export interface Checkout {
  root: string;
  /** The main checkout, which for a linked worktree is another folder. */
  repository: string;
  /** Null on a detached head. */
  branch: string | null;
  /** `HEAD` at the first read: a commit, `NO_COMMIT`, or null if the files do not tell. */
  firstHead: string | null;
}

/** The head of a branch that has no commit yet. */
export const NO_COMMIT = '';

const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
// In a repository in the reftable format, HEAD always names the branch `.invalid`.
const ON_BRANCH = /^ref: refs\/heads\/([^.].*)$/;
const MAX_PACKED_BYTES = 1024 * 1024;

interface GitFolders {
  own: string;
  /** The folder that all worktrees share, which holds the branches. */
  common: string;
  repository: string;
}

async function firstLine(files: Files, path: string): Promise<string> {
  return (await files.read(path, 0, 4096))?.toString().split(/\r?\n/)[0] ?? '';
}

async function gitFolders(files: Files, root: string): Promise<GitFolders | null> {
  const dotGit = posix.join(root, '.git');
  const stat = await files.stat(dotGit);
  if (stat === null) return null;
  if (stat.isFolder) return { own: dotGit, common: dotGit, repository: root };
  const own = posix.resolve(root, (await firstLine(files, dotGit)).replace(/^gitdir: /, ''));
  const link = await firstLine(files, `${own}/commondir`);
  // A submodule also has a `.git` file, but no `commondir`: it is a repository of its own.
  if (link === '') return { own, common: own, repository: root };
  const common = posix.resolve(own, link);
  return { own, common, repository: common.replace(/\/\.(?:git|bare)$/, '') };
}

async function commitOf(files: Files, common: string, head: string): Promise<string | null> {
  const branch = ON_BRANCH.exec(head)?.[1];
  if (branch === undefined) return COMMIT.test(head) ? head : null;
  const loose = await firstLine(files, `${common}/refs/heads/${branch}`);
  if (loose !== '') return COMMIT.test(loose) ? loose : null;
  const packed = await files.read(`${common}/packed-refs`, 0, MAX_PACKED_BYTES);
  const lines = packed?.toString().split('\n') ?? [];
  const commit = lines.find((line) => line.endsWith(` refs/heads/${branch}`))?.split(' ')[0];
  return commit ?? (packed?.length === MAX_PACKED_BYTES ? null : NO_COMMIT);
}

/**
 * Returns a function that reads the checkout. It rereads HEAD only when that file has changed.
 * A command that reads once stores nothing, so it has no use for `firstHead`.
 */
export function checkoutReader(
  files: Files,
  root: string,
  isOneOff = false,
): () => Promise<Checkout | null> {
  let folders: GitFolders | null = null;
  let last: { modifiedAt: number | undefined; checkout: Checkout } | null = null;
  return async () => {
    folders ??= await gitFolders(files, root);
    if (folders === null) return null;
    const { own, common, repository } = folders;
    const modifiedAt = (await files.stat(`${own}/HEAD`))?.modifiedAt;
    if (last === null || last.modifiedAt !== modifiedAt) {
      const head = await firstLine(files, `${own}/HEAD`);
      const branch = ON_BRANCH.exec(head)?.[1] ?? null;
      const firstHead: string | null =
        last || isOneOff ? (last?.checkout.firstHead ?? null) : await commitOf(files, common, head);
      last = { modifiedAt, checkout: { root, repository, branch, firstHead } };
    }
    return last.checkout;
  };
}
