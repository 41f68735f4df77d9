// Answers a dialog by keys in its pane.
import { isField, moveTo, type Move } from '../../agents/controls/choose-option';
import type { Request } from '../../model/verdict';
import { messageOf } from '../../model/wording';
import { withScrolledPart } from '../../monitor/evidence/scrolled-request';
import { ScreenChanged, type LiveAgent, type PaneSnapshot } from '../live-agent';
import { DialogKeys } from './dialog-keys';
import { fillForm } from './fill-form';
import { STALE, type Choice } from './resolve';

const MOVE_MS = 2000;
const CLOSE_MS = 5000;

/** Returns the reason for a denial if the dialog had no field for it. */
export async function answerByKeys(
  agent: LiveAgent,
  request: Request,
  choice: Choice,
  onAnswered: () => void,
): Promise<string | null> {
  const { forms } = agent.controls;
  const open = async (): Promise<DialogKeys> => {
    if (forms === undefined) throw new Error('This kind of agent takes that only in its pane.');
    return new DialogKeys(agent, await lookAt(agent, request));
  };
  if (choice.type === 'option') {
    await choose(agent, request, choice.index, onAnswered);
    await submitBareReview(agent);
  } else if (choice.type === 'form') {
    await fillForm(await open(), forms ?? {}, choice.answers, choice.questions);
    onAnswered();
  } else {
    const { index, label, reason } = choice;
    const isPermission = (await lookAt(agent, request)).verdict.dialog === 'permission';
    const hasField = isField(label) || (isPermission && forms?.takesReason && label === 'No');
    if (index !== null && reason !== undefined && hasField) {
      await denyInField(await open(), index, reason);
      onAnswered();
      return null;
    }
    if (index !== null && !isField(label)) {
      await choose(agent, request, index, onAnswered);
      if (await denyInBox(agent, request, reason)) return null;
    } else await (await open()).send({ keys: ['Escape'] }).then(onAnswered);
    return reason ?? null;
  }
  return null;
}

/** Where the page after a form's last question has no options, no further answer could submit it. */
async function submitBareReview(agent: LiveAgent): Promise<void> {
  const review = agent.controls.forms?.review;
  const look = review && (await agent.snapshot());
  if (!review || !look || look.verdict.dialog !== 'question') return;
  const keys = new DialogKeys(agent, look);
  if (look.verdict.question?.options.length === 0 && review.shows.test(keys.text)) {
    await keys.send({ keys: [review.key] });
  }
}

async function denyInField(keys: DialogKeys, index: number, reason: string): Promise<void> {
  try {
    await keys.openField(index + 1);
    await keys.fillField(reason);
    await keys.send({ keys: ['Enter'] });
  } catch (cause) {
    const outcome = keys.hasTyped ? 'It may not be denied. Look at the pane.' : 'Nothing was sent.';
    throw new Error(`${messageOf(cause)} ${outcome}`, { cause });
  }
}

/** Finishes a denial whose key has only opened a box for the reason. False if it opened none. */
async function denyInBox(
  agent: LiveAgent,
  request: Request,
  reason: string | undefined,
): Promise<boolean> {
  const box = agent.controls.denyBox;
  const look = box && (await agent.snapshot());
  if (!box || !look) return false;
  const keys = new DialogKeys(agent, look);
  // The next request may quote the box, and Enter would allow that one.
  const isOpen = (): boolean =>
    box.shows.test(keys.text) && keys.look.verdict.question?.options.length === 0;
  try {
    await keys.waitUntil(() => true);
    if (!isOpen()) return false;
    if (!box.empty.test(keys.text)) throw new Error('Its box for a reason does not look empty.');
    if (reason !== undefined) {
      await keys.send({ paste: reason }, () => isOpen() && !box.empty.test(keys.text));
    }
    await agent.press(keys.look, 'Enter');
    const last = await agent.watch(MOVE_MS, (next) => {
      keys.look = next;
      return !isOpen();
    });
    // If another subagent waits, the box stays open for its request. Escape goes back to that.
    if (last && isOpen()) await keys.send({ keys: ['Escape'] }, () => !isOpen());
    await confirmClosed(agent, request);
    return true;
  } catch (cause) {
    throw new Error(`It may not be denied. ${messageOf(cause)}`, { cause });
  }
}

/** Reads the pane. Throws unless it shows exactly this request, and keys would go to it. */
export async function lookAt(agent: LiveAgent, request: Request): Promise<PaneSnapshot> {
  const snapshot = await agent.snapshotForTyping();
  if (!(await showsWhole(agent, snapshot, request))) throw new Error(STALE);
  if (snapshot.box?.text) {
    throw new Error('A draft in its input box would take the key, so nothing was sent.');
  }
  return snapshot;
}

/**
 * Chooses the option at `index` (from 0), but only if the pane shows exactly this request.
 * `onAnswered` is called once the answering key is sent, whether or not the dialog is seen to
 * close.
 */
async function choose(
  agent: LiveAgent,
  request: Request,
  index: number,
  onAnswered: () => void,
): Promise<void> {
  const plan = ({ page, view, verdict }: PaneSnapshot): Move =>
    moveTo({ page, styled: view.styled, verdict, controls: agent.controls }, index);

  for (let steps = 0; steps <= request.options.length; steps++) {
    const snapshot = await lookAt(agent, request);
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
