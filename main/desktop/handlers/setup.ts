import type { SETUP_REQUESTS } from '../../model/setup';
import type { Handlers } from '../ipc';
import type { HandlerContext } from './context';

export function setupHandlers(
  context: HandlerContext,
): Pick<Handlers, keyof typeof SETUP_REQUESTS> {
  void context;
  return {};
}
