// Reaches a host over SSH.
import { currentPlatform } from '../platform';
import { findProgram } from './find-program';
import type { Host, TerminalEnd } from './host';
import type { Transport } from './remote';
import { shellQuote } from './shell';

const OPTIONS = [
  // Never a prompt. An unknown or changed host key fails, unless the person's config accepts it.
  'BatchMode=yes',
  'ConnectTimeout=8',
  'ServerAliveInterval=5',
  'ServerAliveCountMax=2',
  // One reading of a host is much like the last.
  'Compression=yes',
  'ClearAllForwardings=yes',
  'RemoteCommand=none',
  // Uses a master connection that is already open, but never creates one.
  'ControlMaster=no',
].flatMap((option) => ['-o', option]);

const PS_MS = 5000;

/** Through the system's `ssh`, so that keys, agents and jump hosts work as they do in a shell. */
export function sshTransport(destination: string, local: Host): Transport {
  const ssh = findProgram('ssh', local.env) ?? 'ssh';
  const quoted = (argv: string[]): string => argv.map(shellQuote).join(' ');
  return {
    name: destination,
    wrap: (argv) => [ssh, '-T', '-x', ...OPTIONS, '--', destination, forLoginShell(quoted(argv))],
    // People are shown this command, and Windows opens no terminal for one with a double quote.
    inTerminal: (argv) => [ssh, '-t', '-o', 'RemoteCommand=none', '--', destination, quoted(argv)],
    async terminalsOf() {
      if (!currentPlatform.hasPosixShell) return [];
      const ps = ['ps', '-A', '-ww', '-o', 'pid=,tty=,args='];
      const logins = loginsTo(destination, (await local.shell.run(ps, '', PS_MS)).stdout);
      return local.terminalsOf(logins);
    },
  };
}

/**
 * sshd gives the command to the person's login shell, and fish and csh quote differently from `sh`.
 * So the characters that they treat specially go as octal escapes, which `printf` reads back.
 */
function forLoginShell(command: string): string {
  const escaped = `exec ${command}`.replace(
    /['\\!%\n]/g,
    (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return `exec sh -c 'eval "$(printf "$0")"' '${escaped}'`;
}

export function namesHost(argv: string[], destination: string): boolean {
  const hostOf = (word: string): string => word.slice(word.lastIndexOf('@') + 1);
  return argv.map(hostOf).includes(hostOf(destination));
}

/** The person's own logins to a host in the output of `ps`, those that name tmux first. */
export function loginsTo(destination: string, ps: string): Omit<TerminalEnd, 'ancestors'>[] {
  return [...ps.matchAll(/^ *(\d+) +([^?\s]\S*) +(?:\S*\/)?(?:ssh|mosh-client|et) (.*)$/gm)]
    .filter(([, , , args = '']) => namesHost(args.replace(/-J \S+/, '').split(' '), destination))
    .filter(([line]) => !/ -[fnTCqv46]*[NW][a-zA-Z]*(?: |$)/.test(line))
    .reverse()
    .sort(([a], [b]) => Number(b.includes('tmux')) - Number(a.includes('tmux')))
    .map(([, pid, tty]) => ({ pid: Number(pid), tty: `/dev/${tty}` }));
}
