// Decides which panes of a listing have to be looked at again. Pure.
import type { Capture } from '../../tmux/capture';
import type { Pane } from '../../tmux/listing';
import type { PaneMemory } from '../evidence/screen-source';

// A process can start or end without any output.
const INSPECT_ANYWAY_MS = 60_000;
// While a screen changes and shows work, its agent is alive, so its processes are inspected less often.
const INSPECT_AT_WORK_MS = 10_000;
const MOVING_MS = 500;
// How long output alone may go without a scan, where that is costly.
const OUTPUT_WAITS_MS = { agent: 20_000, other: 4500 };
// A launcher starts its agent a moment after it has become the pane's command.
const STARTING_MS = 5000;

/** Whether its processes have to be looked at. `screen` is what it shows, if that is known already. */
export function isStale(
  old: PaneMemory | undefined,
  pane: Pane,
  screen: Capture | undefined,
  now: number,
): boolean {
  if (old === undefined || !isSamePlace(old.pane, pane)) return true;
  const age = Math.abs(now - old.inspectedAt);
  if (screen && isStillWorking(old, screen, now)) return age > INSPECT_AT_WORK_MS;
  return !isSilent(old, pane) || age > INSPECT_ANYWAY_MS;
}

/** Nothing has been written to it since it was inspected, and it is where it was. */
export function isSilent(old: PaneMemory, pane: Pane): boolean {
  return (
    isSamePlace(old.pane, pane) &&
    pane.windowActivity === old.pane.windowActivity &&
    // tmux gives activity in whole seconds, so more output within the same second does not change it.
    pane.windowActivity < Math.floor(old.inspectedAt / 1000)
  );
}

/** Whether a stale pane has only had output, and its processes were looked at lately enough. */
export function canWaitForScan(old: PaneMemory | undefined, pane: Pane, now: number): boolean {
  if (old === undefined || !isSamePlace(old.pane, pane)) return false;
  const { agent, inspectedAt, placeChangedAt } = old;
  const isKnown = agent?.process && agent.reading.verdict.state !== 'unknown';
  if (agent?.kind.isShell || (!isKnown && now - placeChangedAt < STARTING_MS)) return false;
  return Math.abs(now - inspectedAt) < OUTPUT_WAITS_MS[isKnown ? 'agent' : 'other'];
}

/** Whether it will still be stale in this sweep, if its scan has been put off. */
export function hadOutputLately({ pane, inspectedAt }: PaneMemory, now: number): boolean {
  return pane.windowActivity >= Math.floor(Math.min(inspectedAt, now - STARTING_MS) / 1000);
}

export function isSamePlace(a: Pane, b: Pane): boolean {
  const fields = ['pid', 'command', 'cwd', 'pinnedKind', 'size'] as const;
  return fields.every((field) => a[field] === b[field]) && !a.exit === !b.exit;
}

function isStillWorking({ agent, changedAt }: PaneMemory, screen: Capture, now: number): boolean {
  if (!agent?.process || agent.kind.isShell) return false;
  const moves = screen.text !== agent.screen.text || Math.abs(now - changedAt) < MOVING_MS;
  return moves && agent.reading.verdict.state === 'working';
}
