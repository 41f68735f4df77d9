// Chooses how a message reaches an agent: through its kind's API if it can, or else the keyboard.
import { builtInKind } from '../../agents/kinds';
import { messageOf } from '../../model/wording';
import type { LiveAgent } from '../live-agent';
import { DeliveryFailure, keyboardOf, type MessageInput } from './deliver';

export async function chooseInput(agent: LiveAgent): Promise<MessageInput> {
  const { kind, process, tmux } = agent;
  const openChannel = await builtInKind(kind.id)?.loadMessageChannel?.();
  const channel = process && (await openChannel?.(tmux.host, process));
  if (!channel) return keyboardOf(agent);
  return {
    type: (_, text) => channel.type(text).catch(failDelivery),
    submit: () => channel.submit().catch(failDelivery),
  };
}

function failDelivery(cause: unknown): never {
  throw new DeliveryFailure(`${messageOf(cause)} The text may be in its input box.`, { cause });
}
