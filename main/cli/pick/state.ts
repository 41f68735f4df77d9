// What `pick` shows, and how a new board changes that. Pure.
import type { Answer } from '../../model/answer';
import { queuedAgents, type Agent, type Board, type Question } from '../../model/board';
import type { FormQuestion } from '../../model/request';

/** Something to do through the API. */
export type Action =
  | { type: 'quit' }
  | { type: 'jump'; id: string }
  | { type: 'dismiss'; ids: string[] }
  | { type: 'send'; id: string; text: string; confirmed: boolean }
  | { type: 'answer'; id: string; question: string; answer: Answer; confirmed: boolean };

export type FormAnswer = Extract<Answer, { by: 'form' }>['answers'][number];

/** What the text that is being typed is for. */
export type Purpose =
  | { type: 'reply' }
  | { type: 'answer'; question: Question; answer: Exclude<Answer, { by: 'form' }> }
  | { type: 'form'; question: Question; form: FormQuestion[]; answers: FormAnswer[] };

export type Typing = { type: 'typing'; agent: Agent; purpose: Purpose; text: string };

/** A step holds the agent as it was when the step began, and acts on that. */
export type Step =
  Typing | { type: 'confirm'; agent: Agent; warning: string; action: Action; back: Typing | null };

export interface PickState {
  board: Board;
  /** The queue first, then the rest. */
  rows: Agent[];
  /** For each row: what it showed, and since when. */
  shown: Map<string, { look: string; since: number }>;
  selected: string | null;
  /** When the open row, or the step, last became another. */
  openedAt: number;
  lastKeyAt: number;
  step: Step | null;
  /** Texts that were begun and left, by `draftKeyOf`. */
  drafts: Record<string, string>;
  lastReply: { turn: string; text: string } | null;
  scroll: number;
  notice: string | null;
  isBusy: boolean;
}

export function initialState(board: Board, now: number): PickState {
  const empty = { rows: [], shown: new Map(), selected: null, step: null, drafts: {} };
  const rest = { lastReply: null, scroll: 0, notice: null, isBusy: false };
  return withBoard({ board, ...empty, ...rest, openedAt: now, lastKeyAt: -Infinity }, board, now);
}

export function selectedAgent({ rows, selected }: PickState): Agent | undefined {
  return rows.find(({ id }) => id === selected);
}

export function draftKeyOf({ agent, purpose }: Typing): string {
  return purpose.type === 'reply' ? agent.id : `${agent.id} ${purpose.question.id} ${purpose.type}`;
}

/** The text box that is open, or that a warning leads back to. */
export function typingIn({ step }: PickState): Typing | null {
  return step?.type === 'confirm' ? step.back : step;
}

/** The drafts, with all that the open text box and the earlier pages of its form hold. */
export function withTyped(state: PickState): PickState['drafts'] {
  const step = typingIn(state);
  if (step === null) return state.drafts;
  const earlier = step.purpose.type === 'form' ? step.purpose.answers.map(({ text }) => text) : [];
  return {
    ...state.drafts,
    [draftKeyOf(step)]: [...earlier, step.text].filter(Boolean).join('\n'),
  };
}

/** Names the present turn or request of an agent. */
export function turnOf({ id, state, since, question }: Agent): string {
  const asked = [question?.id, question?.text, question?.options, question?.deniesOthers];
  return JSON.stringify([id, state, since, ...asked]);
}

/** Typing is never broken off, since the rest of the text would then be taken for keys. */
export function withBoard(state: PickState, board: Board, now: number): PickState {
  const others = board.agents.filter(({ id }) => !board.queue.includes(id));
  const rows = [...queuedAgents(board), ...others];
  const before = selectedAgent(state);
  const hasLeftQueue = (id: string): boolean =>
    state.step === null && state.board.queue.includes(id) && !board.queue.includes(id);
  const kept = rows.find(({ id }) => id === before?.id && !hasLeftQueue(id));
  const open = kept ?? rows[0];
  const isSame = open !== undefined && before !== undefined && turnOf(open) === turnOf(before);

  const shown: PickState['shown'] = new Map();
  rows.forEach((agent, index) => {
    const [look, old] = [`${index} ${turnOf(agent)}`, state.shown.get(agent.id)];
    const isChosenForThem = agent === open && kept === undefined;
    shown.set(agent.id, old?.look === look && !isChosenForThem ? old : { look, since: now });
  });
  const next = { ...state, board, rows, shown, selected: open?.id ?? null };
  if (isSame || state.step?.type === 'typing') return next;
  const step = state.step?.back ?? null;
  const notice = state.step ? 'That has changed, so nothing was sent.' : state.notice;
  return { ...next, step, notice, scroll: 0, openedAt: now };
}
