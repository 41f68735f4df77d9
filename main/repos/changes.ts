// Reads what a checkout has changed. It writes nothing in the repository, takes no lock there, and
// runs no program that the repository's configuration names.
import { posix } from 'node:path';
import { shellQuote } from '../hosts/shell';
import type { Host } from '../hosts/host';
import type { Card } from '../model/agent-card';
import type { ChangedFile, Changes, FileDiff } from '../model/changes';
import type { Settings } from '../model/settings';
import { oneLine } from '../model/text';
import { diffBase, type BaseClues } from './diff-base';
import { GitTools } from './git-tools';

/** Git treats a larger file as binary, and so does not compare its lines. */
const MAX_FILE_BYTES = 8 * 1024 * 1024;
const MAX_PATCH_BYTES = 512 * 1024;
const DIFF_MS = 60_000;

const CONFIG = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'core.splitIndex=false',
  'core.quotePath=true',
  'core.safecrlf=false',
  `core.bigFileThreshold=${MAX_FILE_BYTES}`,
  // Without this, a file that was only touched is listed.
  'diff.autoRefreshIndex=true',
  'diff.suppressBlankEmpty=false',
];

const DIFF = [
  ...['diff', '--no-color', '--no-ext-diff', '--no-textconv', '-O/dev/null'],
  ...['--find-renames', '-l300', '--submodule=short'],
  // Looking inside a submodule would run git there, under the submodule's own configuration.
  '--ignore-submodules=dirty',
].join(' ');

/**
 * Git compares the content of a file that is as new as the index, as all are in a fresh checkout.
 * With its filter off, a Git LFS file would then differ. So such a file goes by its size and time.
 */
const SKIP_UNTOUCHED = `differing() { git diff-files --name-only --ignore-submodules; }
  differing | git check-attr --stdin filter |
    sed -E '/: filter: un(set|specified)$/d; s/: filter: [^:]*$//' >"$scratch/filtered"
  if [ -s "$scratch/filtered" ]; then
    touch -t 203801010000 "$scratch/index" && differing >"$scratch/touched" &&
      touch -r "$index" "$scratch/index" || exit
    (cd "$scratch" && export LC_ALL=C && sort filtered touched touched | uniq -u) |
      git update-index --assume-unchanged --stdin
  fi`;

/**
 * `git diff` leaves out untracked files, and rewrites the index. So it is given a copy of the index,
 * in which each untracked file has an entry. `$1` is the base, and the rest are paths.
 */
const prepare = (
  hasFilters: boolean,
): string => `index=$(git rev-parse --git-path index) && scratch=$(mktemp -d) || exit
  trap 'rm -rf "$scratch"' EXIT; trap 'exit 1' HUP INT TERM
  case $index in ?:/*) index=$(wslpath -u "$index") ;; esac
  [ ! -e "$index" ] || cp -p "$index" "$scratch/index" || exit
  export GIT_INDEX_FILE="$scratch/index" GIT_ALLOW_PROTOCOL=none WSLENV="GIT_INDEX_FILE/p:$WSLENV"
  base=\${1:-$(git hash-object -t tree --stdin </dev/null)}; shift
  ${hasFilters ? SKIP_UNTOUCHED : ''}
  git ls-files --others --exclude-standard -- "$@" >"$scratch/new" || exit
  sed "s/^/100644 $(git hash-object --stdin </dev/null) 0\t/" "$scratch/new" |
    git update-index --index-info 2>/dev/null`;

// A repository inside the checkout gets no entry, so the second command lists it as `folder/`.
const LIST = `git ${DIFF} --raw --numstat -z "$base" -- && git ls-files --others --exclude-standard -z`;
const PATCH = `git ${DIFF} --output="$scratch/patch" "$base" -- "$@" &&
  head -c ${MAX_PATCH_BYTES} "$scratch/patch" && echo`;

const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

export class CheckoutChanges {
  constructor(
    private readonly tools: GitTools,
    readonly root: string,
    private readonly clues: BaseClues,
  ) {}

  /** Throws if the agent does not work in a git checkout. */
  static async of(
    host: Host,
    card: Card,
    wslTools: Settings['actions']['wslTools'],
  ): Promise<CheckoutChanges> {
    const root = await checkoutRoot(host, card);
    return new CheckoutChanges(GitTools.for(host, root, wslTools), root, card);
  }

  async list(): Promise<Pick<Changes, 'base' | 'files'>> {
    const { base, output } = await this.run(LIST, []);
    return { base, files: parseChanges(output) };
  }

  async diffOf({ path, from }: Pick<ChangedFile, 'path' | 'from'>): Promise<FileDiff> {
    const { output } = await this.run(PATCH, from === undefined ? [path] : [from, path]);
    const patch = output.slice(/^@@ /m.exec(output)?.index ?? output.length);
    if (Buffer.byteLength(output) >= MAX_PATCH_BYTES) {
      return { patch: patch.slice(0, patch.lastIndexOf('\n') + 1), omitted: 'too-large' };
    }
    if (patch !== '' || !/^Binary files /m.test(output)) return { patch, omitted: null };
    const stat = await this.tools.host.files.stat(posix.join(this.root, path));
    return { patch, omitted: stat && stat.size > MAX_FILE_BYTES ? 'too-large' : 'binary' };
  }

  private async run(
    command: string,
    paths: string[],
  ): Promise<{ base: string | null; output: string }> {
    const { tools, root, clues } = this;
    const [base, filters] = await Promise.all([diffBase(tools, root, clues), this.filtersOff()]);
    const options = [...CONFIG, ...filters].map((setting) => `-c ${shellQuote(setting)}`).join(' ');
    const git = `program=$0; git() { "$program" --literal-pathspecs ${options} "$@"; }`;
    const script = [git, prepare(filters.length > 0), command].join('\n');
    return { base, output: await tools.script(root, script, [base ?? '', ...paths], DIFF_MS) };
  }

  /** Git has no switch for all filters, so each one that is configured is emptied. */
  private async filtersOff(): Promise<string[]> {
    const args = ['config', '-z', '--name-only', '--list'];
    const keys = (await this.tools.run('git', this.root, args))
      .split('\0')
      .filter((key) => key.startsWith('filter.'));
    // `-c` would split such a name at the sign.
    const odd = keys.find((key) => key.includes('='));
    if (odd) throw new Error(`The git setting ${oneLine(odd)} cannot be switched off.`);
    return keys.map((key) => `${key}=`);
  }
}

/** The top of the agent's checkout. Throws if it has none. */
export async function checkoutRoot(host: Host, { project }: Card): Promise<string> {
  if (project === null) throw new Error("That agent's folder is not known.");
  if ((await host.files.stat(posix.join(project, '.git'))) !== null) return project;
  const exists = (await host.files.stat(project)) !== null;
  throw new Error(
    `${oneLine(project)} is ${exists ? 'not in a git repository' : 'no longer there'}.`,
  );
}

/** Reads the fields of `--raw`, then those of `--numstat`, then the untracked repositories. */
function parseChanges(output: string): ChangedFile[] {
  const fields = output.split('\0').slice(0, -1).reverse();
  const next = (): string => fields.pop() ?? '';
  const files = new Map<string, ChangedFile>();
  const uncounted = { added: null, removed: null };
  while (fields.length > 0) {
    const field = next();
    const letter = /^:\d{6} \d{6} \w+ \w+ ([A-Z])\d*$/.exec(field)?.[1];
    const [, added, removed, name] = /^(\d+|-)\t(\d+|-)\t(.*)$/s.exec(field) ?? [];
    if (letter !== undefined) {
      const renamed = letter === 'R' ? { from: next() } : {};
      const path = next();
      files.set(path, { path, status: STATUSES[letter] ?? 'modified', ...uncounted, ...renamed });
    } else if (name !== undefined) {
      // A rename has no name here, and its two paths follow.
      const file = files.get(name || ([next(), next()][1] ?? ''));
      if (file && added !== '-') [file.added, file.removed] = [Number(added), Number(removed)];
    } else files.set(field, { path: field, status: 'added', ...uncounted });
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
