// A host that is reached through a shell alone, so nothing has to be installed on it.
import { randomUUID } from 'node:crypto';
import { posix } from '../platform/posix';
import { usualFolders } from './find-program';
import { HungMountGuard } from './hung-mount-guard';
import type { Host } from './host';
import { parseMounts } from './mounts';
import { runProgram } from './run-program';
import { commandRunner, Shell, ShellEnded, shellQuote, type ConnectionPolicy } from './shell';
import { filesThrough } from './shell-files';

/** How a host is reached: by SSH or through WSL. */
export interface Transport extends Pick<Host, 'name' | 'inTerminal' | 'terminalsOf'> {
  /** The local command that runs `argv` on the host. */
  wrap: (argv: string[]) => string[];
  /** Throws if the host must not be contacted now. */
  check?: () => Promise<void>;
}

// ssh does not pass BatchMode on to the ssh that it starts for a jump host.
const NO_PROMPT = { SSH_ASKPASS_REQUIRE: 'never' };
const CALL_MS = 5000;
const PROCESS_SCAN_EVERY_MS = 9500;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;
const VARIABLES = ['HOME', 'USER', 'PATH', 'TMUX_TMPDIR', 'XDG_DATA_HOME'];

/** A shell over one connection. It reconnects on demand, with exponential backoff. */
export function remoteShell(transport: Transport, env: NodeJS.ProcessEnv): Shell {
  let failure: ShellEnded | null = null;
  let [failures, retryAt] = [0, 0];
  const policy: ConnectionPolicy = {
    async beforeStart() {
      if (failure && performance.now() < retryAt) throw failure;
      await transport.check?.();
    },
    onOutcome(outcome) {
      failure = outcome;
      failures = outcome ? failures + 1 : 0;
      retryAt = performance.now() + Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LAST_RETRY_MS);
    },
  };
  return new Shell(transport.wrap(['sh']), { ...env, ...NO_PROMPT }, policy);
}

export async function remoteHost(
  transport: Transport,
  shell: Shell,
  localEnv: NodeJS.ProcessEnv,
): Promise<Host> {
  const script = async (text: string, ...args: string[]): Promise<string | null> => {
    const { status, stdout } = await shell.run(['sh', '-c', text, 'sh', ...args], '', CALL_MS);
    return status === 0 ? stdout : null;
  };
  const about = await script(`id -u; printf '%s\\n' ${VARIABLES.map((v) => `"$${v}"`).join(' ')}`);
  const [uid, ...values] = (about ?? '').split('\n');
  const env = Object.fromEntries(VARIABLES.map((name, at) => [name, values[at] || undefined]));
  const home = env.HOME ?? '/';
  // A command that ssh runs gets a shorter PATH than a login does.
  const path = [env.PATH ?? '', ...usualFolders(env, home)].join(':');
  const files = filesThrough(shell);
  // `run` would open a new connection for each question.
  const runInShell = commandRunner(shell);
  return {
    name: transport.name,
    isLocal: false,
    env,
    home,
    uid: Number(uid),
    shell,
    processes: posix.processTable(runInShell),
    processScanEveryMs: PROCESS_SCAN_EVERY_MS,
    inspector: posix.processInspector((argv, timeoutMs) => shell.runInTurn(argv, '', timeoutMs)),
    files: new HungMountGuard(
      (path) => Promise.resolve({ files, path, isBatched: true }),
      async () => parseMounts(await posix.readMounts(runInShell)),
    ),
    async run(argv, { cwd = home, ...options }) {
      await transport.check?.();
      // What the person's start-up files print comes before this mark.
      const mark = randomUUID();
      const line = `printf ${mark}; cd ${shellQuote(cwd)} && PATH=${shellQuote(path)} exec "$@"`;
      const command = transport.wrap(['sh', '-c', line, 'sh', ...argv]);
      const result = await runProgram(command, { ...localEnv, ...NO_PROMPT }, options);
      return { ...result, stdout: result.stdout.split(mark)[1] ?? '' };
    },
    locate: async (program) =>
      (await script('PATH=$1; command -v "$2"', path, program))?.trim() ?? null,
    inTerminal: transport.inTerminal,
    terminalsOf: transport.terminalsOf,
    shellForServer: () => shell,
  };
}
