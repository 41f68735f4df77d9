// Checks before a message is typed at a prompt that has no input box.
import type { LiveAgent, PaneSnapshot } from '../live-agent';

const TIMEOUT_MS = 5000;
/** A terminal that collects lines drops what is past this. It is macOS's limit; Linux has 4095. */
const LINE_BYTES = 1023;
const TYPED = /^[^>❯›]{0,40}[>❯›]+\s+(\S.*)/u;

/** What stands between the prompt and the cursor. A placeholder comes after the cursor. */
export function typedAtPrompt({ view }: PaneSnapshot): string {
  const line = view.text.split('\n')[view.cursorLine] ?? '';
  return TYPED.exec(line.slice(0, parseInt(view.cursor) || 0))?.[1] ?? '';
}

/** Why the message would not arrive as one, if its terminal hands the program a line at a time. */
export async function lineLimit(
  { tmux, pane }: LiveAgent,
  message: string,
): Promise<string | null> {
  if (!message.includes('\n') && Buffer.byteLength(message) < LINE_BYTES) return null;
  const argv = ['sh', '-c', 'stty -a <"$1"', 'sh', pane.tty];
  const { stdout } = await tmux.host.shell.run(argv, '', TIMEOUT_MS);
  return /(?:^|\s)icanon\b/.test(stdout)
    ? 'It reads a line at a time, and so takes only one line of up to 1,000 bytes.'
    : null;
}
