import { HOOK_KINDS, type HookKind } from '../../model/conversations';
import type { CONVERSATION_REQUESTS } from '../../model/requests/conversations';
import { Conversations } from '../../api/conversations';
import type { Station } from '../../api/station';
import { Hooks } from '../../actions/hooks';
import { refuseInDemo } from '../../store/home';
import type { Handlers } from '../ipc';
import type { HandlerContext } from './context';

export function conversationHandlers(
  context: HandlerContext,
): Pick<Handlers, keyof typeof CONVERSATION_REQUESTS> {
  const opened = new WeakMap<Station, Conversations>();
  const conversations = (): Conversations => {
    const { station } = context.service();
    const current = opened.get(station) ?? new Conversations(station);
    opened.set(station, current);
    return current;
  };
  const hooks = (kind: HookKind): Hooks => {
    const { local, home } = context.service().station;
    // The hooks would go into the person's real files, and name a folder that ends with the demo.
    refuseInDemo(home, 'change hooks');
    return new Hooks(kind, local, home.hooks);
  };
  return {
    getDetails: ({ id }) => conversations().details(id),
    getTail: ({ id }) => conversations().tail(id),
    getPreview: ({ id }) => conversations().preview(id),
    getTimeline: ({ daysAgo }) => conversations().timeline(daysAgo),
    clearHistory: () => conversations().clearHistory(),
    setLabel: ({ id, label }) => context.service().intents.setLabel(id, label),
    forget: ({ id }) => context.service().intents.forget(id),
    async resume({ id, agreed }) {
      const { intents } = context.service();
      const { plan, run } = await intents.resume(id);
      if (plan.notes.length > 0 && plan.basis !== agreed) return plan;
      const spot = await run();
      context.hidePopover();
      context.showingFailure(() => intents.show(spot));
      return null;
    },
    getHooks: () => HOOK_KINDS.map((kind) => hooks(kind).status()),
    previewHooks: ({ kind, action }) => hooks(kind).preview(action),
    changeHooks: ({ kind, action, basis }) => ({ backup: hooks(kind).change(action, basis) }),
  };
}
