// The threads that Codex's daemon has loaded, and which of them a terminal shows. Pure.
import { count, fields, text, type Fields } from '../../../records/json-fields';
import { isTitled } from '../../../records/match-by-title';
import { creationTime } from './threads';

export interface LoadedThread {
  id: string;
  parent: string | null;
  path: string | null;
  name: string | null;
  /** It has no rollout, as a side conversation or the naming of a thread. */
  isEphemeral: boolean;
  /** Where the terminal that opened it serves its own tools. That port names the process. */
  port: number | null;
  activity: 'idle' | 'working' | 'approval' | 'input' | 'error';
  /** When it was last opened or given a prompt. */
  usedAt: number;
}

export function activityOf(status: unknown): LoadedThread['activity'] {
  const { type, activeFlags } = fields(status);
  if (type !== 'active') return type === 'systemError' ? 'error' : 'idle';
  const flags = Array.isArray(activeFlags) ? activeFlags.map(String) : [];
  if (flags.includes('waitingOnApproval')) return 'approval';
  return flags.some((flag) => flag.startsWith('waitingOn')) ? 'input' : 'working';
}

export function isWaiting({ activity }: LoadedThread): boolean {
  return activity === 'approval' || activity === 'input';
}

export function isActive(thread: LoadedThread): boolean {
  return thread.activity === 'working' || isWaiting(thread);
}

export function loadedThreadOf(thread: Fields): LoadedThread {
  const id = text(thread.id) ?? '';
  return {
    id,
    parent: text(thread.parentThreadId),
    path: text(thread.path),
    name: text(thread.name),
    isEphemeral: thread.ephemeral === true,
    port: null,
    activity: activityOf(thread.status),
    // Before its first prompt, a thread's times are those of the reading.
    usedAt: text(thread.preview) ? count(thread.recencyAt) * 1000 : creationTime(id),
  };
}

/**
 * The thread of the process that listens on `ports`. One that it has left stays loaded for a
 * minute, so it may have several. Null if its title is that of a thread which is not tied to it.
 */
export function shownThread(
  threads: LoadedThread[],
  ports: number[],
  title: string | null,
): LoadedThread | null {
  const roots = threads.filter(({ parent, isEphemeral }) => parent === null && !isEphemeral);
  const own = roots.filter(({ port }) => port !== null && ports.includes(port));
  const titled = own.filter(({ name }) => isTitled(name, title));
  if (titled.length === 0 && roots.some(({ name }) => isTitled(name, title))) return null;
  const waits = (root: LoadedThread): number => Number(familyOf(threads, root.id).some(isWaiting));
  const [shown] = (titled.length > 0 ? titled : own).toSorted(
    (a, b) => waits(b) - waits(a) || b.usedAt - a.usedAt,
  );
  return shown ?? null;
}

/** A thread, then the side conversations of its terminal, then the subagents of all these. */
export function familyOf(threads: LoadedThread[], id: string): LoadedThread[] {
  const root = threads.find((thread) => thread.id === id);
  if (root === undefined) return [];
  const sides = threads.filter(
    ({ isEphemeral, port }) => isEphemeral && port && port === root.port,
  );
  const family = new Set([root, ...sides]);
  for (const member of family) {
    for (const thread of threads) if (thread.parent === member.id) family.add(thread);
  }
  return [...family];
}
