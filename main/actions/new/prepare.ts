// Gives a new worktree what a checkout lacks: ignored files, and whatever a set-up command makes.
// Both come only from the user's settings, never from the repository.
import { posix } from 'node:path';
import { PassThrough } from 'node:stream';
import type { Host } from '../../hosts/host';
import type { RepositorySetup } from '../../model/action-settings';
import type { GitTools } from '../../repos/git-tools';

const SLOW_MS = 15 * 60_000;
const QUICK_MS = 20_000;
// The second git command keeps to what the new branch ignores too, so that no secret gets committed.
const COPY = `worktree=$1; shift; scratch=$(mktemp -d) || exit; trap 'rm -rf "$scratch"' EXIT
  "$0" ls-files --others --ignored --exclude-standard -z -- "$@" >"$scratch/found" || exit
  (cd "$worktree" && "$0" check-ignore --stdin -z) <"$scratch/found" >"$scratch/files"
  case $? in 0) ;; 1) echo 0; exit ;; *) exit 1 ;; esac
  tar -c -f "$scratch/tar" --null -T "$scratch/files" && tar -x -p -f "$scratch/tar" -C "$worktree" &&
    tr -dc '\\000' <"$scratch/files" | wc -c`;
// Its output goes to a file, since a daemon that it starts would hold a pipe open. When the input
// ends, so does the script's process group: a signal would not reach it on another host.
const SET_UP = `log=$(mktemp) || exit; exec 3<&0; trap : TERM
  (read -r _ <&3; kill -s TERM -- -$$) >/dev/null 2>&1 &
  sh -c "$1" >"$log" 2>&1 </dev/null 3<&-; status=$?; kill -s KILL $! 2>/dev/null
  tail -c 8000 "$log"; rm -f "$log"; exit $status`;
// A folder that is not there gives an empty line.
const REAL_PATHS = 'for folder; do (cd "$folder" 2>/dev/null && pwd -P) || echo; done';

/** The settings for a main checkout. They may name it through a symbolic link. */
export async function setupOf(
  host: Host,
  main: string,
  all: RepositorySetup[],
): Promise<RepositorySetup | undefined> {
  const onHost = all.filter((one) => one.host === host.name);
  if (onHost.length === 0) return undefined;
  const paths = onHost.map(({ path }) => posix.resolve(host.home, path.replace(/^~\/?/, '')));
  const argv = ['sh', '-c', REAL_PATHS, 'sh', ...paths];
  const real = (await host.run(argv, { timeoutMs: QUICK_MS })).stdout.split('\n');
  return onHost.find((_, at) => real[at] === main);
}

/** Resolves to how many files were copied. */
export async function copyIgnored(
  tools: GitTools,
  main: string,
  worktree: string,
  patterns: string[],
): Promise<number> {
  const pathspecs = patterns.map((pattern) => `:(glob)${pattern}`);
  return Number(await tools.script(main, COPY, [worktree, ...pathspecs], SLOW_MS));
}

export async function runSetup(
  host: Host,
  worktree: string,
  command: string,
  cancelled: AbortSignal,
): Promise<{ status: number; output: string }> {
  const argv = ['env', '-u', 'ELECTRON_RUN_AS_NODE', 'sh', '-c', SET_UP, 'sh', command];
  const input = new PassThrough();
  cancelled.addEventListener('abort', () => input.end());
  const { status, stdout } = await host.run(argv, { cwd: worktree, input, timeoutMs: SLOW_MS });
  return { status, output: stdout };
}
