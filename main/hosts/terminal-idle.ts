import type { Host } from './host';

const TIMEOUT_MS = 2000;
/** Linux updates a terminal's access time at most once in each period of this length. */
const PERIOD_SECONDS = 8;
// GNU's stat, then BSD's.
const SCRIPT = 'date +%s; stat -c %X -- "$1" 2>/dev/null || stat -f %a -- "$1"';

/** For how long, at least, no program has read any input from a terminal. 0 if that is not known. */
export async function terminalIdleMs({ shell }: Host, tty: string): Promise<number> {
  const answer = await shell.run(['sh', '-c', SCRIPT, 'sh', tty], '', TIMEOUT_MS).catch(() => null);
  const [now, readAt] = answer?.stdout.split('\n').map(Number) ?? [];
  if (!now || !readAt) return 0;
  const latest = readAt - (readAt % PERIOD_SECONDS) + PERIOD_SECONDS;
  return Math.max(0, now - latest) * 1000;
}
