import { moveTo, type Move } from '../../agents/controls/choose-option';
import type { Request } from '../../model/verdict';
import { withScrolledPart } from '../../monitor/evidence/scrolled-request';
import { ScreenChanged, type LiveAgent, type PaneSnapshot } from '../live-agent';

const MOVE_MS = 2000;
const CLOSE_MS = 5000;

export const STALE = 'That dialog is no longer showing, so nothing was sent.';

/**
 * Chooses the option at `index` (from 0), but only if the pane shows exactly this request.
 * `onAnswered` is called once the answering key is sent, whether or not the dialog is seen to
 * close.
 */
export async function answer(
  agent: LiveAgent,
  request: Request,
  index: number,
  onAnswered: () => void,
): Promise<void> {
  const plan = ({ page, view, verdict }: PaneSnapshot): Move =>
    moveTo({ page, styled: view.styled, verdict, controls: agent.controls }, index);

  for (let steps = 0; steps <= request.options.length; steps++) {
    const snapshot = await agent.snapshotForTyping();
    if (!(await showsWhole(agent, snapshot, request))) throw new Error(STALE);
    if (snapshot.box?.text) {
      throw new Error('A draft in its input box would take the key, so nothing was sent.');
    }
    const move = plan(snapshot);
    if ('refusal' in move) throw new Error(`${move.refusal} Nothing was sent.`);
    const holds = (next: PaneSnapshot): boolean =>
      shows(next, request) &&
      next.verdict.question?.identity === snapshot.verdict.question?.identity &&
      !next.box?.text &&
      JSON.stringify(plan(next)) === JSON.stringify(move);
    const keys = 'answer' in move ? move.answer : [move.step];
    await agent.type(snapshot, { keys }, holds).catch((error: unknown) => {
      throw error instanceof ScreenChanged ? new Error(STALE, { cause: error }) : error;
    });
    if ('answer' in move) {
      if (move.ticks) return confirmTick(agent, snapshot);
      return confirmClosed(agent, request).finally(onAnswered);
    }
    const hasMoved = (next: PaneSnapshot): boolean => {
      const nextMove = plan(next);
      return 'answer' in nextMove || ('step' in nextMove && nextMove.from !== move.from);
    };
    const moved = await agent.watch(MOVE_MS, hasMoved);
    if (moved !== null && shows(moved, request) && !hasMoved(moved)) break;
  }
  throw new Error('The selection did not reach that option, so the dialog was not answered.');
}

function dialogIn({ verdict }: PaneSnapshot): Request | null {
  return verdict.state === 'blocked' ? verdict.question : null;
}

function shows(snapshot: PaneSnapshot, { text, options }: Request): boolean {
  const shown = dialogIn(snapshot);
  return shown?.text === text && shown.options.join('\n') === options.join('\n');
}

/** Like `shows`, but also compares the part of the request that has scrolled off the screen. */
async function showsWhole(
  agent: LiveAgent,
  snapshot: PaneSnapshot,
  request: Request,
): Promise<boolean> {
  if (!shows(snapshot, request)) return false;
  const { kind, tmux, pane } = agent;
  const where = { kind, tmux, screen: snapshot.view, pane: pane.id };
  return (await withScrolledPart(snapshot.verdict, where)).question?.identity === request.identity;
}

async function confirmClosed(agent: LiveAgent, request: Request): Promise<void> {
  let absent = 0;
  const last = await agent.watch(CLOSE_MS, (snapshot) => {
    // Options are not compared: a key that landed in an option's text field changes that label.
    absent = dialogIn(snapshot)?.text === request.text ? 0 : absent + 1;
    // A redraw can blank the dialog for a moment.
    return absent >= (snapshot.verdict.state === 'unknown' ? 2 : 1);
  });
  if (last !== null && absent === 0) {
    throw new Error('The key was sent once, but the same dialog is showing. Look at the pane.');
  }
}

async function confirmTick(agent: LiveAgent, before: PaneSnapshot): Promise<void> {
  const hasChanged = (snapshot: PaneSnapshot): boolean =>
    snapshot.page.text('dialog') !== before.page.text('dialog');
  const last = await agent.watch(CLOSE_MS, hasChanged);
  if (last !== null && !hasChanged(last)) {
    throw new Error('The key was sent once, but the box was not ticked. Look at the pane.');
  }
}
