import { readFileSync } from 'node:fs';
import { until } from '../support/until';

export function ancestorsOf(pid: number): number[] {
  const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
  return parent > 1 ? [parent, ...ancestorsOf(parent)] : [];
}

/** Waits for a client to attach to the session. */
export async function clientOf(tmux: (...args: string[]) => Promise<string>, session: string) {
  const line = await until(`a client of ${session}`, () =>
    tmux('list-clients', '-t', session, '-F', '#{client_pid} #{client_tty}'),
  );
  const [pid, tty] = line.split(' ');
  return { pid: Number(pid), tty, ancestors: ancestorsOf(Number(pid)) };
}
