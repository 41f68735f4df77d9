import { shell } from 'electron';
import type { ACTION_REQUESTS } from '../../model/requests/actions';
import { Actions } from '../../api/actions';
import { Launcher } from '../../api/launcher';
import type { Service } from '../../api/service';
import type { Handlers } from '../ipc';
import type { HandlerContext } from './context';

export function actionHandlers(
  context: HandlerContext,
): Pick<Handlers, keyof typeof ACTION_REQUESTS> {
  const kits = new WeakMap<Service, { actions: Actions; launcher: Launcher }>();
  const kit = (): { actions: Actions; launcher: Launcher } => {
    const service = context.service();
    const { station } = service;
    const found = kits.get(service) ?? {
      actions: new Actions(station),
      launcher: new Launcher(station),
    };
    kits.set(service, found);
    return found;
  };
  const shown = <Result>(action: Promise<Result>): Promise<Result> =>
    action.finally(() => context.service().refreshPanes());

  return {
    async answer({ id, ...choice }) {
      await shown(kit().actions.answer(id, choice));
    },
    send: ({ id, text, confirmed }) => shown(kit().actions.send(id, text, confirmed)),
    followUp: ({ id }) => kit().actions.followUp(id),
    savedActions: ({ id }) => kit().actions.savedActions(id),
    stop: ({ id }) => shown(kit().actions.stop(id)),
    async restart({ id, agreed }) {
      const { plan, run } = await kit().actions.restart(id);
      if (plan.basis !== agreed) return plan;
      await shown(run());
      return null;
    },
    launchChoices: () => kit().launcher.choices(),
    startAgent: (request) => kit().launcher.start(request).launch,
    launches: () => kit().launcher.list(),
    cancelLaunch: ({ launch }) => kit().launcher.cancel(launch),
    clearLaunch: ({ launch }) => kit().launcher.clear(launch),
    async openMergeRequest({ id }) {
      const { mergeRequest } = kit().actions.agent(id);
      if (mergeRequest === null) throw new Error('Its branch has no pull or merge request.');
      await shell.openExternal(mergeRequest.url);
    },
  };
}
