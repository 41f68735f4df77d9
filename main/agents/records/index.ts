// Looks up the reader of a kind's records, which is loaded when it is first needed.
import { builtInKind } from '../kinds';
import { grammarOf } from '../launch/grammar';
import type { Host } from '../../hosts/host';
import type { Card } from '../../model/agent-card';
import type { RecordsReader } from './reader';

export async function recordsReaderOf(kind: string): Promise<RecordsReader | null> {
  return (await builtInKind(kind)?.loadRecords?.()) ?? null;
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
  const source = await recordsReaderOf(kind);
  if (!source || !conversation || !record) return null;
  const account = await source
    .openConversation(host, { conversation, record })()
    .catch(() => null);
  const last = account?.messages.at(-1);
  return last?.role === 'error' ? last.preview : null;
}
