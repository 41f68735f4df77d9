import { isOperationName, OPERATIONS, type Call } from '../../model/api';
import type { Traits } from '../../model/api/operation';
import type { Problem } from '../../model/board';
import { VARIABLES, type Caller, type Request, type Response } from '../socket/protocol';

export interface Owner {
  call: Call;
  /** It is the owner, and has its first board. */
  canServe(): boolean;
  /** Takes in the settings, and the edits that commands left in the inbox. */
  readFiles(): void;
  /** False if this machine could not be read in time. */
  refresh(): Promise<boolean>;
  view(): View;
  /** Throws if an edit since the last call is nowhere on disk. */
  checkEditsAreKept(): void;
}

/** What the owner watches, and with what success. */
interface View {
  own: Caller;
  hostsInSettings: string[];
  problems: Problem[];
}

const DECLINED = { declined: true } as const;

/** Runs a command's request in the owner, unless it would mean something else there. */
export async function serveCommand(
  owner: Owner,
  { name, payload, caller }: Request,
  isWanted: () => boolean,
): Promise<Response> {
  if (!isOperationName(name)) return DECLINED;
  const traits = OPERATIONS[name];
  // Another copy may check in while this one is still starting.
  if (name !== 'checkIn') {
    if (!owner.canServe()) return DECLINED;
    owner.readFiles();
    if (!meansTheSame(traits, caller, owner.view())) return DECLINED;
    if (traits.usesBoard) {
      // A command must see what a script did just before it, such as starting an agent.
      if (!(await owner.refresh()) || mayDoBetter(caller, owner.view())) return DECLINED;
    }
    if (!owner.canServe() || !isWanted()) return DECLINED;
  }
  const value = await owner.call(name, payload as never, isWanted);
  if (!traits.onlyReads) owner.checkEditsAreKept();
  return { ok: true, value };
}

function meansTheSame(traits: Traits, caller: Caller, { own, hostsInSettings }: View): boolean {
  const hostsOf = ({ hosts }: Caller): string =>
    [...new Set([...hostsInSettings, ...hosts])].sort().join();
  if (traits.runsIn === 'caller' || traits.runsIn === 'app') return false;
  if (traits.runsIn === 'same-desktop' && !agreeOn(VARIABLES.desktop, caller, own)) return false;
  if (caller.settingsFile !== own.settingsFile) return false;
  if (!traits.usesBoard) return true;
  return agreeOn(VARIABLES.board, caller, own) && hostsOf(caller) === hostsOf(own);
}

/** The command may succeed where the owner fails, with another tmux on its PATH or other SSH keys. */
function mayDoBetter(caller: Caller, { own, problems }: View): boolean {
  return problems.some(
    ({ code }) =>
      code === 'tmux-missing' ||
      code === 'tmux-failed' ||
      (code === 'host-down' && !agreeOn(VARIABLES.ssh, caller, own)),
  );
}

function agreeOn(variables: string[], a: Caller, b: Caller): boolean {
  return variables.every((name) => (a.env[name] ?? '') === (b.env[name] ?? ''));
}
