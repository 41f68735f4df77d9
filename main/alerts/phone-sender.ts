// Publishes an alert to an ntfy server. It has no button or link, since nothing may be approved
// through a topic that anyone who knows it can write to.
import type { Pairing } from '../model/phone';
import { isRoutine, type Alert } from './compose';

const TIME_LIMIT_MS = 10_000;
const PRIORITY = { usual: 3, high: 4 };
const STATUS_MEANINGS: Record<number, string> = {
  400: 'does not take this topic',
  401: 'wants a login',
  403: 'does not allow writing to this topic',
  429: 'has had too many messages',
};

/** No error quotes the server's reply, which could hold the topic. */
export async function sendToPhone(
  { server, topic }: Pairing,
  alert: Alert,
  stop?: AbortSignal,
): Promise<void> {
  const { host } = new URL(server);
  const priority = isRoutine(alert) ? PRIORITY.usual : PRIORITY.high;
  const timeout = AbortSignal.timeout(TIME_LIMIT_MS);
  // The topic goes in the body, which a proxy does not log, and never on to another address.
  const response = await fetch(server, {
    method: 'POST',
    body: JSON.stringify({ topic, title: alert.title, message: alert.body, priority }),
    redirect: 'manual',
    signal: stop ? AbortSignal.any([stop, timeout]) : timeout,
  }).catch((cause: unknown) => {
    const what = timeout.aborted ? 'did not answer in time' : 'cannot be reached';
    throw new Error(`${host} ${what}`, { cause });
  });
  await response.body?.cancel();
  if (response.ok && response.headers.get('content-type')?.includes('json')) return;
  const meaning = STATUS_MEANINGS[response.status] ?? 'does not answer as an ntfy server';
  throw new Error(`${host} ${meaning} (HTTP ${response.status})`);
}
