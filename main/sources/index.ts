import type { Host } from '../hosts/host';
import type { Card } from '../model/card';
import type { Source } from './source';

// Each is loaded when the first agent of its kind is seen.
const SOURCES = new Map<string, { load: () => Promise<Source>; resume: string[] }>([
  ['claude', { load: async () => (await import('./claude')).claude, resume: ['--resume'] }],
  ['codex', { load: async () => (await import('./codex')).codex, resume: ['resume'] }],
  ['opencode', { load: async () => (await import('./opencode')).opencode, resume: ['--session'] }],
]);

export function hasSource(kind: string): boolean {
  return SOURCES.has(kind);
}

export async function sourceOf(kind: string): Promise<Source | null> {
  return (await SOURCES.get(kind)?.load()) ?? null;
}

/** The command that reopens a conversation, where the kind has one. `configured` is for `sh`. */
export function resumeCommand(
  kind: string,
  conversation: string,
  configured = '',
): string[] | null {
  const flags = SOURCES.get(kind)?.resume;
  const program = configured.trim() ? ['sh', '-c', `${configured.trim()} "$@"`, 'sh'] : [kind];
  return flags && /^\w[\w-]*$/.test(conversation) ? [...program, ...flags, conversation] : null;
}

/** The failure with which a conversation's record ends, if it does. */
export async function failureIn(
  host: Host,
  { kind, conversation, record }: Card,
): Promise<string | null> {
  const source = await sourceOf(kind);
  if (!source || !conversation || !record) return null;
  const account = await source
    .open(host, { conversation, record })()
    .catch(() => null);
  const last = account?.messages.at(-1);
  return last?.role === 'error' ? last.preview : null;
}
