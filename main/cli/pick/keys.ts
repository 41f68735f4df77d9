// What each key does, and when it is too early for it. Pure.
import { MAX_MESSAGE_LENGTH } from '../../model/actions';
import type { Agent } from '../../model/board';
import { canDismiss } from '../../model/dismiss';
import { canJump } from '../../model/places';
import { allow, choose, deny, fillIn, submit, type Asking, type Next } from './answering';
import type { Input } from './keyboard';
import {
  draftKeyOf,
  selectedAgent,
  withTyped,
  type Action,
  type PickState,
  type Typing,
} from './state';

/** How long something must have been on screen, unchanged, before a key acts on it. */
export const READING_MS = 800;
/** A key this soon after another is a repeat, or a part of a word that was meant for a text box. */
const REPEAT_MS = 500;
const TOO_EARLY = 'That came too soon after a change or another key. Look, and press it again.';

/** What the last drawing found out. */
export interface Drawn {
  /** How many lines of the open row's text fit, and how many do not. */
  room: number;
  overflow: number;
}

export interface Outcome {
  state: PickState;
  action?: Action;
}

const MOVES: Record<string, number> = { up: -1, k: -1, down: 1, j: 1 };
const PAGES: Record<string, number> = { pageup: -1, pagedown: 1 };

export function onInput(before: PickState, input: Input, drawn: Drawn, now: number): Outcome {
  const key = input.type === 'key' ? input.name : '';
  if (key === 'ctrl+c') return { state: before, action: { type: 'quit' } };
  if (before.isBusy) return { state: { ...before, lastKeyAt: now } };
  const state = { ...before, notice: null };
  const { step } = state;

  const page = PAGES[key] ?? (key === ' ' && step?.type !== 'typing' ? 1 : 0);
  if (page !== 0) {
    const scroll = Math.max(0, Math.min(drawn.overflow, state.scroll + page * drawn.room));
    return { state: { ...state, scroll, lastKeyAt: now } };
  }
  const move = step === null ? MOVES[key] : undefined;
  if (move !== undefined) return { state: moved(state, move, now) };

  const pressed = { ...state, lastKeyAt: now };
  if (step?.type === 'typing') return onTyping(pressed, step, input, now);
  if (input.type === 'text')
    return { state: { ...pressed, notice: 'Pasted text is ignored here.' } };
  if (step === null) return follow(pressed, withDraft(state, inList(state, key, drawn, now)), now);
  if (key !== 'y') return { state: { ...pressed, step: step.back } };
  return follow(pressed, isReadyToAnswer(state, now) ? step.action : TOO_EARLY, now);
}

function moved(state: PickState, by: number, now: number): PickState {
  const next = state.rows[state.rows.findIndex(({ id }) => id === state.selected) + by];
  return next
    ? { ...state, selected: next.id, scroll: 0, openedAt: now }
    : { ...state, openedAt: now };
}

function follow(state: PickState, next: Next | null, now: number): Outcome {
  if (next === null) return { state };
  if (typeof next === 'string') return { state: { ...state, notice: next } };
  if (next.type === 'typing' || next.type === 'confirm') {
    return { state: { ...state, step: next, openedAt: now } };
  }
  return { state: { ...state, isBusy: true }, action: next };
}

/** A text box opens with what was left in it. A form begins afresh, since its draft spans pages. */
function withDraft({ drafts }: PickState, next: Next | null): Next | null {
  if (typeof next === 'string' || next?.type !== 'typing' || next.purpose.type === 'form')
    return next;
  return { ...next, text: drafts[draftKeyOf(next)] ?? '' };
}

function isSteady({ shown }: PickState, id: string | null, now: number): boolean {
  return now - (shown.get(id ?? '')?.since ?? now) >= READING_MS;
}

function isReadyToAnswer(state: PickState, now: number): boolean {
  const hasBeenRead = now - state.openedAt >= READING_MS && now - state.lastKeyAt >= REPEAT_MS;
  return hasBeenRead && isSteady(state, state.selected, now);
}

export function hasDialog(agent: Agent): agent is Asking {
  return agent.state === 'blocked' && agent.question !== null;
}

function inList(state: PickState, key: string, { overflow }: Drawn, now: number): Next | null {
  if (key === 'q' || key === 'escape') return { type: 'quit' };
  const agent = selectedAgent(state);
  if (agent === undefined) return null;
  const { id } = agent;

  if (/^[adD1-9]$/.test(key)) {
    if (!hasDialog(agent)) return 'It shows no dialog.';
    if (!isReadyToAnswer(state, now)) return TOO_EARLY;
    if (key === 'a') return allow(agent, overflow > 0);
    if (key === 'd' || key === 'D') return deny(agent, key === 'D');
    return choose(agent, Number(key), overflow > 0);
  }
  if (!['return', 'r', 'x', 'X'].includes(key)) return null;
  const isRepeat = key !== 'r' && now - state.lastKeyAt < REPEAT_MS;
  if (isRepeat || !isSteady(state, id, now)) return TOO_EARLY;
  if (key === 'return') return canJump(agent) ? { type: 'jump', id } : 'It has no window to go to.';
  if (key === 'r') {
    if (!hasDialog(agent)) return { type: 'typing', agent, purpose: { type: 'reply' }, text: '' };
    return agent.question.type === 'question' ? fillIn(agent) : 'Answer its dialog first.';
  }
  if (key === 'x')
    return canDismiss(agent) ? { type: 'dismiss', ids: [id] } : 'It cannot be dismissed.';
  return { type: 'dismiss', ids: state.board.queue.filter((one) => isSteady(state, one, now)) };
}

function onTyping(state: PickState, step: Typing, input: Input, now: number): Outcome {
  const key = input.type === 'key' ? input.name : '';
  if (key === 'return') return follow(state, submit(withLatestCount(state, step)), now);
  if (key === 'escape') {
    return { state: { ...state, step: null, openedAt: now, drafts: withTyped(state) } };
  }
  const text = input.type === 'text' ? step.text + input.text : edited(step.text, key);
  if (text.length > MAX_MESSAGE_LENGTH) return { state: { ...state, notice: 'That is too long.' } };
  return { state: { ...state, step: { ...step, text } } };
}

/** The agent may have asked for more while the reason for a denial was typed. */
function withLatestCount({ rows }: PickState, step: Typing): Typing {
  const { agent, purpose } = step;
  const latest = rows.find(({ id }) => id === agent.id)?.question;
  if (purpose.type !== 'answer' || latest?.id !== purpose.question.id) return step;
  const question = { ...purpose.question, deniesOthers: latest.deniesOthers };
  return { ...step, purpose: { ...purpose, question } };
}

function edited(text: string, key: string): string {
  if (key === 'backspace') return text.replace(/.$/su, '');
  if (key === 'ctrl+w') return text.slice(0, text.trimEnd().lastIndexOf(' ') + 1);
  if (key === 'ctrl+u') return '';
  return [...key].length === 1 ? text + key : text;
}
