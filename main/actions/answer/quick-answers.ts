import type { Alert } from '../../alerts/compose';
import { roleOf, type OptionRole } from '../../model/actions';

export interface QuickAnswer {
  button: string;
  request: { id: string; question: string; option: number; label: string };
}

/** macOS cuts a banner's body at 256 bytes and shows about this many of its lines. */
const MAX_BYTES = 160;
const MAX_LINES = 3;
const BUTTONS: [OptionRole, string][] = [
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
  if (!complete || !fits || !body.includes(text)) return [];
  const answers = BUTTONS.flatMap(([role, button]) => {
    const [only, ...others] = options.filter(({ label }) => roleOf(label) === role);
    if (only === undefined || others.length > 0) return [];
    const option = options.indexOf(only) + 1;
    return { button, request: { id: agent.id, question, option, label: only.label } };
  });
  return answers.length === BUTTONS.length ? answers : [];
}
