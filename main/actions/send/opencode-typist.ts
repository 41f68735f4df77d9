import { hasOtherClients } from '../../hosts/connections';
import { ownPidsOf } from '../../agents/own-processes';
import { portsOf } from '../../hosts/process-info';
import type { LiveAgent } from '../live-agent';
import { DeliveryFailure, keyboardOf, type Typist } from './deliver';

const TIMEOUT_MS = 5000;

/**
 * The HTTP API of an opencode that listens and wants no password; for any other, the keyboard.
 * A server hands the text to every terminal that is attached to it, and each would submit it.
 */
export async function typistFor(agent: LiveAgent): Promise<Typist> {
  const { kind, process, tmux } = agent;
  if (kind.id !== 'opencode' || process === null || !tmux.host.isLocal) return keyboardOf(agent);
  const pids = ownPidsOf(process);
  const [port] = (await Promise.all(pids.map((pid) => portsOf(tmux.host, pid)))).flat();
  if (port === undefined || (await hasOtherClients(tmux.host, pids, port)))
    return keyboardOf(agent);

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
    if (await call(path, body)) return;
    throw new DeliveryFailure(`opencode did not accept ${path}. The text may be in its input box.`);
  };
  if (!(await call('/session/status'))) return keyboardOf(agent);
  return {
    type: (_, text) => post('/tui/append-prompt', { text }),
    submit: () => post('/tui/submit-prompt', {}),
  };
}
