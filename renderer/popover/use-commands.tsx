import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Action, RequestAction, Send } from './actions';
import { Confirm } from './confirm';
import { Menu, type MenuRequest } from './menu';
import type { PageProps } from './route';

interface Commands {
  send: Send;
  /** Opens the action's page, or sends its request, after a confirmation if the action has one. */
  run: (action: Action) => void;
  openMenu: (menu: MenuRequest) => void;
  /** The error from the last request. */
  failure: string | null;
  clearFailure: () => void;
  /** The open menu or confirmation, for the page to draw. */
  overlay: JSX.Element | null;
}

type RelaunchAction = Extract<RequestAction, { name: 'restart' | 'resume' }>;

function isRelaunch(action: RequestAction): action is RelaunchAction {
  return action.name === 'restart' || action.name === 'resume';
}

export function useCommands(go: PageProps['go'], onHandled?: (id: string) => void): Commands {
  const [menu, setMenu] = useState<MenuRequest | null>(null);
  const [asking, setAsking] = useState<RequestAction | null>(null);
  const [failure, setFailure] = useState<string | null>(null);

  const send: Send = (name, payload) => {
    if (payload !== undefined && 'id' in payload) onHandled?.(payload.id);
    setFailure(null);
    void window.panelight.request(name, payload).then((outcome) => {
      if (!outcome.ok) setFailure(outcome.message);
    });
  };

  /**
   * Without `agreed`, or if the plan has changed since, the reply is a plan for the user to
   * confirm.
   */
  async function relaunch(action: RelaunchAction, agreed?: string): Promise<void> {
    const { name, payload, confirm } = action;
    if (agreed !== undefined) onHandled?.(payload.id);
    setFailure(null);
    const outcome = await window.panelight.request(name, { ...payload, ...(agreed && { agreed }) });
    if (!outcome.ok) setFailure(outcome.message);
    else if (outcome.value && 'basis' in outcome.value && confirm) {
      setAsking({ ...action, confirm: { ...confirm, plan: outcome.value } });
    }
  }

  function run(action: Action): void {
    if ('place' in action) go(action.place);
    else if (isRelaunch(action)) void relaunch(action);
    else if (action.confirm) setAsking(action);
    else send(action.name, action.payload);
  }

  function agree(action: RequestAction): void {
    if (isRelaunch(action)) void relaunch(action, action.confirm?.plan?.basis);
    else send(action.name, action.payload);
  }

  const overlay = asking?.confirm ? (
    <Confirm
      key={`${asking.confirm.title} ${asking.confirm.plan?.basis}`}
      {...asking.confirm}
      onYes={() => agree(asking)}
      onClose={() => setAsking(null)}
    />
  ) : (
    menu && <Menu {...menu} run={run} onClose={() => setMenu(null)} />
  );
  return { send, run, openMenu: setMenu, failure, clearFailure: () => setFailure(null), overlay };
}
