// Reads a checkout's repository and branch from the files in `.git`, without running git.
import { posix } from 'node:path';
import type { Files } from '../hosts/host';

export interface Checkout {
  root: string;
  /** The main checkout, which for a linked worktree is another folder. */
  repository: string;
  /** Null on a detached head. */
  branch: string | null;
}

async function firstLine(files: Files, path: string): Promise<string> {
  return (await files.read(path, 0, 4096))?.toString().split(/\r?\n/)[0] ?? '';
}

async function gitFolders(files: Files, root: string): Promise<[string, string] | null> {
  const dotGit = posix.join(root, '.git');
  const stat = await files.stat(dotGit);
  if (stat === null) return null;
  if (stat.isFolder) return [dotGit, root];
  const own = posix.resolve(root, (await firstLine(files, dotGit)).replace(/^gitdir: /, ''));
  const common = await firstLine(files, `${own}/commondir`);
  // A submodule also has a `.git` file, but no `commondir`: it is a repository of its own.
  return [own, common === '' ? root : posix.resolve(own, common).replace(/\/\.(?:git|bare)$/, '')];
}

/** Returns a function that reads the checkout. It rereads HEAD only when that file has changed. */
export function checkoutReader(files: Files, root: string): () => Promise<Checkout | null> {
  let folders: [string, string] | null = null;
  let last: { modifiedAt: number | undefined; checkout: Checkout } | null = null;
  return async () => {
    folders ??= await gitFolders(files, root);
    if (folders === null) return null;
    const [own, repository] = folders;
    const modifiedAt = (await files.stat(`${own}/HEAD`))?.modifiedAt;
    if (last === null || last.modifiedAt !== modifiedAt) {
      // In a repository in the reftable format, HEAD always names the branch `.invalid`.
      const head = /^ref: refs\/heads\/([^.].*)$/.exec(await firstLine(files, `${own}/HEAD`));
      last = { modifiedAt, checkout: { root, repository, branch: head?.[1] ?? null } };
    }
    return last.checkout;
  };
}
