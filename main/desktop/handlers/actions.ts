import type { ACTION_REQUESTS } from '../../model/actions';
import type { Handlers } from '../ipc';
import type { HandlerContext } from './context';

export function actionHandlers(
  context: HandlerContext,
): Pick<Handlers, keyof typeof ACTION_REQUESTS> {
  void context;
  return {};
}
