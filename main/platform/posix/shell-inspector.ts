import { pickVariables, type ProcessInspector } from '../process-inspector';
import type { RunCommand } from '../run-command';

const TIMEOUT_MS = 5000;

// Each script gets the pid as $1. It reads /proc where that exists, since a remote host may be Linux.
// An app that macOS starts has no locale, and its tools would then escape all but ASCII.
const UTF8 = 'LC_ALL=en_US.UTF-8';
const LSOF = `${UTF8} PATH=$PATH:/usr/sbin lsof -nP -Fn -a -p "$1"`;
const DIRECTORY = `readlink /proc/$1/cwd || ${LSOF} -d cwd | sed -n 's/^n//p'`;
const OPEN_FILES = `if [ -d /proc/$1/fd ]; then readlink /proc/$1/fd/*; else ${LSOF} | sed -n 's/^n//p'; fi`;
const LISTENING = `${LSOF} -i4TCP -sTCP:LISTEN`;
// `ps -E` appends the environment to the command line, with spaces between the variables.
const VARIABLES = String.raw`
    if [ -e /proc/$1/environ ]; then tr '\0' '\n' </proc/$1/environ
    else all=$(${UTF8} ps -wwE -o command= -p "$1"); own=$(${UTF8} ps -ww -o command= -p "$1")
      printf '%s\n' "${'${all#"$own"}'}" | awk '{ gsub(/ [A-Za-z_][A-Za-z0-9_]*=/, "\n&"); gsub(/\n /, "\n"); print }'
    fi | grep -E "^($2)="`;

/** Inspects processes with shell scripts: on macOS, and on any host reached by SSH or WSL. */
export function shellInspector(run: RunCommand): ProcessInspector {
  async function linesOf(script: string, pid: number, ...args: string[]): Promise<string[]> {
    const { stdout } = await run(['sh', '-c', script, 'sh', String(pid), ...args], TIMEOUT_MS);
    return stdout.split('\n').filter(Boolean);
  }
  return {
    isCheap: false,
    variables: async (pid, names) =>
      pickVariables(await linesOf(VARIABLES, pid, names.join('|')), names),
    directory: async (pid) => (await linesOf(DIRECTORY, pid))[0] ?? null,
    openFiles: (pid) => linesOf(OPEN_FILES, pid),
    async listeningPorts(pid) {
      const lines = await linesOf(LISTENING, pid);
      return lines
        .flatMap((line) => /^n(?:127\.0\.0\.1|\*):(\d+)$/.exec(line)?.[1] ?? [])
        .map(Number);
    },
    connectionsAmong(openFiles) {
      // lsof names a connection by its two ends.
      const ends = openFiles.map((name) => name.split('->'));
      return Promise.resolve(
        ends.flatMap(([local, remote]) => (local && remote ? { local, remote } : [])),
      );
    },
  };
}
