import type { Alert } from '../../alerts/compose';
import type { Answer } from '../../model/answer';
import { indexOfEffect } from '../../model/options';

export interface QuickAnswer {
  button: string;
  request: { id: string; question: string; answer: Answer };
}

/** macOS cuts a banner's body at 256 bytes and shows about this many of its lines. */
const MAX_BYTES = 160;
const MAX_LINES = 3;
const BUTTONS: ['allow' | 'deny', string][] = [
  ['allow', 'Allow once'],
  ['deny', 'Deny'],
];

/**
 * The answer buttons for a notification. There are none unless its body shows the whole request.
 */
export function quickAnswers({ body, needs }: Pick<Alert, 'body' | 'needs'>): QuickAnswer[] {
  const agent = needs.length === 1 ? needs[0]?.agent : undefined;
  if (agent?.state !== 'blocked' || needs[0]?.dialog !== 'permission' || !agent.question) return [];
  const { id: question, text, complete, options } = agent.question;
  const fits = Buffer.byteLength(body) <= MAX_BYTES && body.split('\n').length <= MAX_LINES;
  const canAnswer = agent.tmux !== null || agent.question.hasChannel;
  if (!canAnswer || !complete || !fits || !body.includes(text)) return [];
  if (BUTTONS.some(([effect]) => indexOfEffect(options, effect) === null)) return [];
  return BUTTONS.map(([effect, button]) => ({
    button,
    request: { id: agent.id, question, answer: { by: 'effect', effect } },
  }));
}
