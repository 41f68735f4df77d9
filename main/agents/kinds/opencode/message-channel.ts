// Sends a message through the HTTP API of an opencode that listens and wants no password.
import { hasOtherClients } from '../../../hosts/connections';
import type { Host } from '../../../hosts/host';
import type { ProcessNode } from '../../../model/process';
import type { MessageChannel } from '../../definition';
import { ownPidsOf } from '../../process/own-processes';

const TIMEOUT_MS = 5000;

export async function openMessageChannel(
  host: Host,
  process: ProcessNode,
): Promise<MessageChannel | null> {
  if (!host.isLocal) return null;
  const pids = ownPidsOf(process);
  const [port] = (await Promise.all(pids.map((pid) => host.inspector.listeningPorts(pid)))).flat();
  // A server hands the text to every terminal that is attached to it, and each would submit it.
  if (port === undefined || (await hasOtherClients(host, pids, port))) return null;

  const call = async (path: string, body?: object): Promise<boolean> => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      headers: { 'content-type': 'application/json' },
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => null);
    await response?.body?.cancel();
    return response?.ok ?? false;
  };
  const post = async (path: string, body: object): Promise<void> => {
    if (!(await call(path, body))) throw new Error(`opencode did not accept ${path}.`);
  };
  if (!(await call('/session/status'))) return null;
  return {
    type: (text) => post('/tui/append-prompt', { text }),
    submit: () => post('/tui/submit-prompt', {}),
  };
}
