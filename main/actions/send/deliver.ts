// Puts a message in an agent's input box and submits it, once.
import { holdsOnce, holdsOnly } from '../../agents/controls/input-box';
import { clip, oneLine } from '../../model/text';
import { messageOf } from '../../model/wording';
import { ShellEnded } from '../../hosts/shell';
import type { Input } from '../../tmux/keys';
import { TmuxError } from '../../tmux/server';
import { DialogHit, GONE, ScreenChanged, type LiveAgent, type PaneSnapshot } from '../live-agent';
import { readyForEnter } from './message';
import { lineLimit, typedAtPrompt } from './plain-prompt';

/** Fills and submits an input box, by keyboard or through an API. */
export interface MessageInput {
  type(look: PaneSnapshot, text: string): Promise<void>;
  submit(look: PaneSnapshot): Promise<void>;
}

export interface Receipt {
  /** The agent was at work already. */
  queued: boolean;
  sawWork: boolean;
  /** What it had last said. A change shows a turn that was too quick to be seen. */
  summary: string | null;
}

/** Something was typed, so the person has to see the pane before trying again. */
export class DeliveryFailure extends Error {}

/** It failed before any Enter, so another try cannot deliver it twice. */
export class Unsubmitted extends DeliveryFailure {}

/** Nothing was typed. */
export class Refusal extends Error {}

export const AT_DIALOG = 'It is showing a dialog, which Enter would answer.';

const ARRIVE_MS = 6000;
const SUBMIT_MS = [1500, 3000, 5000];
const TAKES_MESSAGES = ['idle', 'new', 'working', 'retrying', 'error'];
const UNSENT = 'The message was not submitted, and may be in the input box.';
const UNKNOWN = 'The message may have been submitted. Look at the pane before you try again.';
const TAKEN = 'A dialog may have opened just as Enter was pressed, and been answered by it.';
const HIDDEN = 'One is showing now, and may hide the message.';

export function keyboardOf(agent: LiveAgent): MessageInput {
  async function type(look: PaneSnapshot, input: Input): Promise<void> {
    const holds = (now: PaneSnapshot): boolean =>
      obstacle(agent, now) === null && now.box?.text === look.box?.text;
    try {
      await agent.type(look, input, holds);
    } catch (error) {
      if (error instanceof DialogHit) throw new DeliveryFailure(`${error.message} ${UNSENT}`);
      // A slow hook holds back tmux's answer, but not the input. The screen tells if that went in.
      const isLate = error instanceof TmuxError && error.code === 'tmux-hung';
      if (!isLate && !(error instanceof ShellEnded)) throw error;
    }
  }
  return {
    type: (look, paste) => type(look, { paste }),
    submit: (look) => type(look, { keys: ['Enter'] }),
  };
}

export function isAtWork({ verdict }: PaneSnapshot): boolean {
  return verdict.state === 'working' || verdict.state === 'retrying';
}

/** Why Enter would not submit a message now, or null if it would. */
export function obstacle(
  agent: LiveAgent,
  { verdict, box, view, page }: PaneSnapshot,
): string | null {
  if (verdict.state === 'blocked') return AT_DIALOG;
  const isCovered = agent.controls.covered?.test(page.lines.text) ?? false;
  const lacksBox = box === null && (agent.controls.box !== undefined || agent.process === null);
  if (isCovered || lacksBox || !TAKES_MESSAGES.includes(verdict.state)) {
    return 'Its prompt is not in view.';
  }
  if (box?.shellMode) return 'Its input box is in shell mode.';
  // With no process to go by, a shell may be waiting under the last screen of an agent.
  const isLeftOver = agent.process === null && box !== null && view.cursorLine >= box.end;
  return isLeftOver ? 'The cursor is not in its input box, so it may have exited.' : null;
}

export function checkMessage(message: string): void {
  if (message.trimStart().startsWith('!')) {
    throw new Refusal(
      'A message that starts with "!" could be run as a shell command. Nothing was sent.',
    );
  }
}

/** With `again`, a box that holds this very message is taken to be from the last try. */
export async function deliver(
  agent: LiveAgent,
  input: MessageInput,
  message: string,
  again = false,
): Promise<Receipt> {
  checkMessage(message);
  const before = await agent.snapshotForTyping();
  const isThere = again && holdsOnce(before.box?.text ?? '', message);
  const refusal =
    obstacle(agent, before) ??
    (isThere ? null : draftIn(before)) ??
    (before.box === null ? await lineLimit(agent, message) : null);
  if (refusal !== null) throw new Refusal(`${refusal} Nothing was sent.`);
  const filled = isThere
    ? before
    : await fill(agent, input, before, message).catch(failAsDelivery(UNSENT));
  const after = await submit(agent, input, filled).catch(failAsDelivery(UNKNOWN));
  return { queued: isAtWork(before), sawWork: isAtWork(after), summary: before.verdict.summary };
}

/** A lost connection or a frozen server says nothing of what had been typed by then. */
function failAsDelivery(outcome: string) {
  return (error: unknown): never => {
    if (error instanceof DeliveryFailure || error instanceof Refusal) throw error;
    throw new DeliveryFailure(`${messageOf(error)} ${outcome}`, { cause: error });
  };
}

function draftIn(look: PaneSnapshot): string | null {
  const draft = look.box?.text ?? typedAtPrompt(look);
  if (draft === '') return null;
  return `Its input box holds a draft, "${clip(oneLine(draft), 40)}". Send or clear that first.`;
}

/** What a paste or an Enter changes: the box, or for a kind that draws none, the screen. */
function contents(look: PaneSnapshot, hasBox: boolean): string | undefined {
  return hasBox ? look.box?.text : look.view.text;
}

async function fill(
  agent: LiveAgent,
  input: MessageInput,
  start: PaneSnapshot,
  message: string,
): Promise<PaneSnapshot> {
  const hasBox = start.box !== null;
  const empty = contents(start, hasBox);
  let look = start;
  for (const isWhole of [holdsOnly, holdsOnce]) {
    const [Failure, outcome] =
      look === start ? [Refusal, 'Nothing was sent.'] : [Unsubmitted, UNSENT];
    await input
      .type(look, readyForEnter(message))
      .catch(explainScreenChange(agent, Failure, outcome));
    // Waits for two equal captures, which also gives the pause that Gemini CLI needs before Enter.
    let previous = empty;
    await agent.watch(ARRIVE_MS + message.length / 50, (next) => {
      const shown = contents(next, hasBox);
      const isSteady = shown === previous || !hasBox;
      previous = shown;
      return (
        next.verdict.state === 'blocked' || (shown !== undefined && shown !== empty && isSteady)
      );
    });
    look = await lookAfterPaste(agent);
    if (contents(look, hasBox) === empty) {
      if (!hasBox) break;
      if (look.box?.shown === start.box?.shown) continue;
      throw new DeliveryFailure(`Its input box changed, but looks like a placeholder. ${UNSENT}`);
    }
    if (look.box === null || isWhole(look.box.text, message)) return look;
    throw new DeliveryFailure(`Its input box holds more than the message. ${UNSENT}`);
  }
  throw new Unsubmitted('The message did not show in its input box, and was not submitted.');
}

/** `filled` is the screen as just captured. It is captured again before each further Enter. */
async function submit(
  agent: LiveAgent,
  input: MessageInput,
  filled: PaneSnapshot,
): Promise<PaneSnapshot> {
  const hasBox = filled.box !== null;
  const isWaiting = (look: PaneSnapshot): boolean =>
    contents(look, hasBox) === contents(filled, hasBox);
  // An agent can open a dialog, and take a key for it, before tmux has been sent that screen.
  let mayHaveAsked = isAtWork(filled);
  let look = filled;
  for (const limitMs of hasBox ? SUBMIT_MS : SUBMIT_MS.slice(-1)) {
    if (look === filled || !mayHaveAsked) {
      const Failure = look === filled ? Unsubmitted : DeliveryFailure;
      await input.submit(look).catch(explainScreenChange(agent, Failure, UNSENT));
    }
    const next = await agent.watch(limitMs, (each) => {
      mayHaveAsked ||= isWaiting(each) && (isAtWork(each) || hasSaidMore(filled, each));
      return hasBox ? each.box?.text === '' || each.verdict.state === 'blocked' : !isWaiting(each);
    });
    if (next === null) throw new DeliveryFailure('The agent exited as the message was submitted.');
    if (isWaiting(next)) {
      look = requireNoObstacle(agent, next, DeliveryFailure);
      continue;
    }
    if (hasBox && next.box?.text) {
      throw new DeliveryFailure(`Enter changed the text in its input box. ${UNSENT}`);
    }
    if (next.box === null && next.verdict.state === 'blocked' && mayHaveAsked) {
      throw new DeliveryFailure(`${TAKEN} ${HIDDEN}`);
    }
    return next;
  }
  throw new DeliveryFailure(
    `${mayHaveAsked ? TAKEN : 'The agent does not react to Enter.'} ${UNSENT}`,
  );
}

/** Whether the conversation has a line that it did not have. */
function hasSaidMore(before: PaneSnapshot, now: PaneSnapshot): boolean {
  const linesOf = ({ page }: PaneSnapshot): string[] => page.text('conversation').split('\n');
  const known = new Set(['', ...linesOf(before)]);
  return linesOf(now).some((line) => !known.has(line));
}

/** Says what was in the way, if nothing was typed because the screen had changed. */
function explainScreenChange(agent: LiveAgent, Failure: typeof Refusal, outcome: string) {
  return async (error: unknown): Promise<never> => {
    if (!(error instanceof ScreenChanged)) throw error;
    const look = await agent.snapshot();
    throw new Failure(`${(look && obstacle(agent, look)) ?? error.message} ${outcome}`);
  };
}

async function lookAfterPaste(agent: LiveAgent): Promise<PaneSnapshot> {
  const look = await agent.snapshot();
  if (look === null) throw new Unsubmitted(`${GONE} The message was not submitted.`);
  return requireNoObstacle(agent, look, Unsubmitted);
}

function requireNoObstacle(
  agent: LiveAgent,
  look: PaneSnapshot,
  Failure: typeof DeliveryFailure,
): PaneSnapshot {
  const reason = obstacle(agent, look);
  if (reason === null) return look;
  throw new Failure(`After the paste: ${reason} ${UNSENT}`);
}
