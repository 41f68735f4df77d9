import { isOperationName, OPERATIONS, type Call } from '../../model/api';
import type { Board } from '../../model/board';
import type { Caller, Request, Response } from '../socket/protocol';
import { canStandIn } from '../socket/same-view';

export interface Owner {
  call: Call;
  /** It is the owner, and has its first board. */
  canServe(): boolean;
  /** Takes in the settings, and the edits that commands left in the inbox. */
  readFiles(): void;
  sweepHere(): Promise<void>;
  /** What it watches: its own variables and hosts, the hosts in the settings, and the result. */
  view(): { own: Caller; hosts: string[]; board: Board };
}

/** Runs a command's request in the owner, unless it would mean something else there. */
export async function serveCommand(owner: Owner, request: Request): Promise<Response> {
  const { name, payload, caller } = request;
  if (!isOperationName(name) || !owner.canServe()) return { declined: true };
  const traits = OPERATIONS[name];
  owner.readFiles();
  const { own, hosts, board } = owner.view();
  if (!canStandIn(traits, caller, own, hosts)) return { declined: true };
  if (traits.usesBoard) {
    // The command's PATH may have the tmux that the owner lacks.
    if (board.problems.some(({ code }) => code === 'tmux-missing')) return { declined: true };
    // A command must see what a script did just before it, such as starting an agent.
    await owner.sweepHere();
  }
  return { ok: true, value: await owner.call(name, payload as never) };
}
