import type { CONVERSATION_REQUESTS } from '../../model/conversations';
import type { Handlers } from '../ipc';
import type { HandlerContext } from './context';

export function conversationHandlers(
  context: HandlerContext,
): Pick<Handlers, keyof typeof CONVERSATION_REQUESTS> {
  void context;
  return {};
}
