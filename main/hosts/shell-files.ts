// Reads files through a shell: on a remote host, or where a read could hang this process.
import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { oneLine } from '../model/text';
import type { Files } from './host';
import { ShellTimeout, type Shell } from './shell';

/** Another read has hung, so this one got no answer. It can be tried again. */
export class HeldUp extends ShellTimeout {}

interface Read {
  /** `stat`, `list` or `FIRST_BYTE,LENGTH`. */
  how: string;
  path: string;
  bytes: number;
  callers: { resolve(answer: string): void; reject(error: unknown): void }[];
}

const SMALL_BYTES = 64 * 1024;
const TIMEOUT_MS = { small: 2000, large: 5000, eachFurtherProgram: 100 };
// tmux is asked through the same shell, and must not wait long behind a batch.
const BATCH = { reads: 256, programs: 24, bytes: 384 * 1024 };
// No file has a longer path, and one could keep a whole batch from starting.
const MAX_PATH = 4096;

// It prints the marker before each answer. The paths that exist are then measured by one `stat`:
// GNU's, or else BSD's. Only the shell itself prints, as a program that outlives the time limit must
// not write into a later answer. A pattern says nothing of a folder that cannot be read, but `ls` does.
const SCRIPT = `exec 2>/dev/null; m=$1; shift
for word; do
  shift; printf %s "$m"; how=\${word%%:*}; p=\${word#*:}
  case $how in
  stat) [ ! -e "$p" ] || set -- "$@" "$p"; [ ! -d "$p" ] || printf d ;;
  list) out=; { [ ! -d "$p" ] || out=$(cd -- "$p" && ls >/dev/null &&
    for f in * .[!.]*; do [ ! -e "$f" ] || printf '%s/' "$f"; done); } && printf +%s "$out" ;;
  *) [ -f "$p" ] && [ -r "$p" ] &&
    out=$(tail -c "+\${how%,*}" <"$p" | head -c "\${how#*,}" | base64) && printf +%s "$out" ;;
  esac
done
out=; [ $# = 0 ] || out=$(stat -L -c "%s %Y %n$m" -- "$@") || [ "$out" ] || out=$(stat -L -f "%z %m %N$m" -- "$@")
printf %s "$m$out"`;

/** What is asked together, or while a batch is under way, shares one call to the shell. */
export function filesThrough(shell: Shell): Files {
  const waiting = new Map<string, Read>();
  let isSending = false;

  function ask(how: string, path: string, bytes = 0): Promise<string> {
    return new Promise((resolve, reject) => {
      if (path.length > MAX_PATH) return resolve('');
      const read = waiting.get(wordOf({ how, path })) ?? { how, path, bytes, callers: [] };
      read.callers.push({ resolve, reject });
      waiting.set(wordOf(read), read);
      if (!isSending) void sendAll();
    });
  }

  async function sendAll(): Promise<void> {
    isSending = true;
    // The pause lets those who have just been answered ask their next question.
    for (await nextTurn(); waiting.size > 0; await nextTurn()) {
      const batch = nextBatch([...waiting.values()]);
      for (const read of batch) waiting.delete(wordOf(read));
      await send(batch, shell).catch((error: unknown) => fail(batch, error));
    }
    isSending = false;
  }

  function fail(batch: Read[], error: unknown): void {
    if (!(error instanceof ShellTimeout)) return reject(batch, error);
    const begun = error.stdout.match(/<[\w-]{36}>/g)?.length ?? 1;
    reject(batch.splice(Math.min(begun, batch.length) - 1, 1), error);
    // Those that wait may be on the same mount.
    reject([...batch, ...waiting.values()], new HeldUp());
    waiting.clear();
  }

  return {
    async stat(path) {
      const [, folder, size, seconds] = /^(d?)(\d+) (-?\d+)$/.exec(await ask('stat', path)) ?? [];
      if (size === undefined) return null;
      return { size: Number(size), modifiedAt: Number(seconds) * 1000, isFolder: folder === 'd' };
    },
    async read(path, offset, length) {
      const answer = await ask(`${offset + 1},${length}`, path, length);
      return answer === '' ? null : Buffer.from(answer.slice(1), 'base64');
    },
    async list(folder) {
      const answer = await ask('list', folder);
      if (answer === '') throw new Error(`${oneLine(folder)} cannot be read`);
      return answer.slice(1).split('/').slice(0, -1);
    },
  };
}

function wordOf({ how, path }: Pick<Read, 'how' | 'path'>): string {
  return `${how}:${path}`;
}

/** The oldest read, and those that fit beside it. */
function nextBatch(waiting: Read[]): Read[] {
  const batch: Read[] = [];
  let [programs, bytes] = [0, 0];
  for (const read of waiting) {
    if (read.how !== 'stat') {
      const fits = programs < BATCH.programs && bytes + read.bytes <= BATCH.bytes;
      if (programs > 0 && !fits) continue;
      programs++;
      bytes += read.bytes;
    }
    if (batch.push(read) === BATCH.reads) break;
  }
  return batch;
}

async function send(batch: Read[], shell: Shell): Promise<void> {
  const marker = `<${randomUUID()}>`;
  const isLarge = batch.reduce((sum, { bytes }) => sum + bytes, 0) > SMALL_BYTES;
  const further = batch.slice(1).filter(({ how }) => how !== 'stat').length;
  const timeoutMs =
    TIMEOUT_MS[isLarge ? 'large' : 'small'] + further * TIMEOUT_MS.eachFurtherProgram;
  const argv = ['sh', '-c', SCRIPT, 'sh', marker, ...batch.map(wordOf)];
  const { status, stdout, stderr } = await shell.run(argv, '', timeoutMs);
  if (status !== 0) throw new Error(`Files cannot be read: ${oneLine(stderr) || status}`);
  const answers = stdout.split(marker).slice(1);
  const measures = new Map(
    answers.splice(batch.length).map((line) => {
      const [, numbers, path] = /^\n?(\d+ -?\d+) ([^]*)$/.exec(line) ?? [];
      return [path, numbers];
    }),
  );
  batch.forEach(({ how, path, callers }, at) => {
    const answer = (answers[at] ?? '') + ((how === 'stat' && measures.get(path)) || '');
    for (const caller of callers) caller.resolve(answer);
  });
}

function reject(reads: Read[], error: unknown): void {
  for (const caller of reads.flatMap(({ callers }) => callers)) caller.reject(error);
}
