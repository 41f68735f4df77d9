// Reads files through a shell: on a remote host, or where a read could hang this process.
import { oneLine } from '../model/text';
import type { Files } from './host';
import type { Shell, ShellResult } from './shell';

const SMALL_BYTES = 64 * 1024;
const TIMEOUT_MS = { small: 2000, large: 5000 };

export function filesThrough(shell: Shell): Files {
  const run = (text: string, path: string, timeoutMs = TIMEOUT_MS.small): Promise<ShellResult> => {
    // A program that times out must not write into the answer to a later call.
    const script = `out=$(exec 2>/dev/null; ${text}) && printf %s "$out"`;
    return shell.run(['sh', '-c', script, 'sh', path], '', timeoutMs);
  };
  return {
    async stat(path) {
      // GNU's stat, then BSD's.
      const numbers = `stat -L -c '%s %Y' -- "$1" || stat -L -f '%z %m' -- "$1"`;
      const found = await run(`[ -e "$1" ] && { ${numbers}; [ ! -d "$1" ] || echo d; }`, path);
      if (found.status !== 0) return null;
      const [size, seconds, folder] = found.stdout.split(/\s/);
      return { size: Number(size), modifiedAt: Number(seconds) * 1000, isFolder: folder === 'd' };
    },
    async read(path, offset, length) {
      const range = `tail -c +${offset + 1} <"$1" | head -c ${length} | base64`;
      const timeoutMs = length > SMALL_BYTES ? TIMEOUT_MS.large : TIMEOUT_MS.small;
      const found = await run(`[ -f "$1" ] && [ -r "$1" ] && ${range}`, path, timeoutMs);
      return found.status === 0 ? Buffer.from(found.stdout, 'base64') : null;
    },
    async list(folder) {
      const each = `for f in * .[!.]*; do [ ! -e "$f" ] || printf '%s/' "$f"; done`;
      // A pattern says nothing of a read that fails, but `ls` does.
      const found = await run(
        `[ ! -d "$1" ] || { cd -- "$1" && ls >/dev/null && ${each}; }`,
        folder,
      );
      if (found.status !== 0) throw new Error(`${oneLine(folder)} cannot be read`);
      return found.stdout.split('/').slice(0, -1);
    },
  };
}
