// How a process and its ancestors were started, more exactly than the process table says.
import type { Host } from './host';

export interface StartedProcess {
  pid: number;
  /** Its process group. */
  group: number;
  argv: string[];
  /** False where `ps` gave the arguments as one line, which was then split at each space. */
  exact: boolean;
  /** Null where the system does not show them. */
  env: Record<string, string> | null;
  cwd: string | null;
  /** Its namespaces, user and privileges on Linux. Only good for comparing. */
  confinement: string;
}

const TIMEOUT_MS = 15_000;

// Run in a process's folder of /proc.
const CONFINEMENT =
  'readlink root ns/mnt ns/net ns/pid ns/user; grep -E "^(Uid|NoNewPrivs|Seccomp.*|CapBnd):" status';

// A line for each process, up to the tmux server. Its fields are in base64, and end in a comma.
const SCRIPT = String.raw`
  field() { "$@" 2>/dev/null | base64 | tr -d '\n'; printf ,; }
  pid=$1; system=$(uname); export LC_ALL=C
  [ "$system" != Darwin ] || LC_ALL=en_US.UTF-8
  while [ "$pid" -gt 0 ] 2>/dev/null; do
    if [ "$system" = Linux ]; then
      cd /proc/$pid && read -r name <comm || exit
      set -- $(sed -n '$s/.*) //p' stat)
      printf '%s,%s,proc,' $pid $3; field cat cmdline; field cat environ; field readlink cwd
      field eval '${CONFINEMENT}'
      pid=$2
    else
      name=$(ps -ww -o comm= -p $pid) || exit
      set -- $(ps -o ppid= -o pgid= -p $pid)
      printf '%s,%s,ps,' $pid $2; field ps -ww -o command= -p $pid; field ps -wwE -o command= -p $pid
      field eval 'PATH=$PATH:/usr/sbin lsof -nP -Fn -a -p $pid -d cwd | sed -n "s/^n//p"'
      field echo "$name"
      pid=$1
    fi
    echo
    case $name in tmux* | */tmux) exit ;; esac
  done`;

/** The process first, and last its tmux server if it has one. Empty if it has gone. */
export async function ancestryOf(host: Host, pid: number): Promise<StartedProcess[]> {
  const output = await runScript(host, SCRIPT, String(pid));
  return output.split('\n').filter(Boolean).map(parse);
}

/** The `confinement` of a program that Panelight starts on a Linux host. */
export function ownConfinement(host: Host): Promise<string> {
  return runScript(host, `cd /proc/$$ || exit; ${CONFINEMENT}`);
}

async function runScript(host: Host, script: string, ...args: string[]): Promise<string> {
  const argv = ['sh', '-c', script, 'sh', ...args];
  // On another host, a program beside the shell would be a connection of its own.
  const { stdout } = await (host.isLocal
    ? host.run(argv, { timeoutMs: TIMEOUT_MS })
    : host.shell.runInTurn(argv, '', TIMEOUT_MS));
  return stdout;
}

function parse(line: string): StartedProcess {
  const [pid, group, source, ...fields] = line.split(',');
  const [command = '', variables = '', folder = '', more = ''] = fields.map((field) =>
    Buffer.from(field, 'base64').toString(),
  );
  const chomp = (text: string): string => text.replace(/\n$/, '');
  const known = { pid: Number(pid), group: Number(group), cwd: chomp(folder) || null };
  if (source === 'proc') {
    const argv = command.replace(/\0$/, '').split('\0');
    return { ...known, argv, exact: true, env: toEnv(variables.split('\0')), confinement: more };
  }
  const [text, program] = [chomp(command), chomp(more)];
  const argv = `${text} `.startsWith(`${program} `)
    ? [program, ...text.slice(program.length).split(' ').slice(1)]
    : text.split(' ');
  // `ps -E` appends the variables to the command line, with spaces between.
  const entries = chomp(variables)
    .slice(text.length)
    .split(/ (?=[A-Za-z_]\w*=)/);
  return { ...known, argv, exact: false, env: toEnv(entries), confinement: '' };
}

function toEnv(entries: string[]): StartedProcess['env'] {
  const pairs = entries.flatMap((entry) => {
    const [, name, value = ''] = /^([^=]+)=([^]*)$/.exec(entry) ?? [];
    return name ? [[name, value] as const] : [];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : null;
}
