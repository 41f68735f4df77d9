import type { Alert } from '../../alerts/compose';
import type { Answer } from '../../model/answer';
import { indexOfEffect } from '../../model/options';
import { otherFolderOf } from '../../model/question';
import { HIDDEN_CHARACTER } from '../../model/text';

export interface QuickAnswer {
  button: string;
  request: { id: string; question: string; answer: Answer };
}

/** A banner shows about this much of its body, on macOS and on Windows. */
const MAX_BYTES = 160;
const MAX_ROWS = 4;
const ROW_BYTES = 40;
const BUTTONS: ['allow' | 'deny', string][] = [
  ['allow', 'Allow once'],
  ['deny', 'Deny'],
];

function fitsBanner(body: string): boolean {
  const rows = body.split('\n').map((line) => Math.ceil(Buffer.byteLength(line) / ROW_BYTES));
  return Buffer.byteLength(body) <= MAX_BYTES && rows.reduce((a, b) => a + b) <= MAX_ROWS;
}

/**
 * The answer buttons for a notification. There are none unless its body shows the whole request.
 */
export function quickAnswers({ body, needs }: Pick<Alert, 'body' | 'needs'>): QuickAnswer[] {
  const agent = needs.length === 1 ? needs[0]?.agent : undefined;
  if (agent?.state !== 'blocked' || needs[0]?.dialog !== 'permission' || !agent.question) return [];
  const { id: question, text, complete, options } = agent.question;
  const isAllThere = complete && otherFolderOf(agent.question, agent.cwd) === null;
  const isShown = fitsBanner(body) && body.includes(text) && !HIDDEN_CHARACTER.test(text);
  const canAnswer = agent.tmux !== null || agent.question.hasChannel;
  // A banner cannot ask for the confirmation that such a denial needs.
  if (!canAnswer || !isAllThere || !isShown || agent.question.deniesOthers) return [];
  if (BUTTONS.some(([effect]) => indexOfEffect(options, effect) === null)) return [];
  return BUTTONS.map(([effect, button]) => ({
    button,
    request: { id: agent.id, question, answer: { by: 'effect', effect } },
  }));
}
