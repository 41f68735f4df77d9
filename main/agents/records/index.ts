import { grammarOf } from '../launch/grammars';
import type { Host } from '../../hosts/host';
import type { Card } from '../../model/card';
import type { Source } from './source';

// Each is loaded when the first agent of its kind is seen.
const SOURCES = new Map<string, () => Promise<Source>>([
  ['claude', async () => (await import('../kinds/claude/records')).claude],
  ['codex', async () => (await import('../kinds/codex/records')).codex],
  ['opencode', async () => (await import('../kinds/opencode/records')).opencode],
]);

export function hasSource(kind: string): boolean {
  return SOURCES.has(kind);
}

export async function sourceOf(kind: string): Promise<Source | null> {
  return (await SOURCES.get(kind)?.()) ?? null;
}

/** The arguments that reopen a conversation, where the kind has any. */
export function resumeCommand(kind: string, conversation: string): string[] | null {
  const { resume } = grammarOf(kind);
  return resume && /^\w[\w-]*$/.test(conversation) ? [resume, conversation] : null;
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
