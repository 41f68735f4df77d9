// Gemini CLI in its screen-reader mode: no frames, and the footer stands above what is in progress.
import type { Detector } from '../../definition';
import { AT_PROMPT, HAS_INPUT, PERMISSION, PLAN_APPROVAL, QUESTION, r } from '../common';

const PROMPT = '[>*!] {2}';
const CHOSEN = r`\(checked\) `;
const QUESTION_LINE = r`Question \d+ of \d+: `;
const STATUS = r`responding |.*\(esc to cancel, \d`;
const CHOOSING = { region: 'dialog', pattern: `^${CHOSEN}` } as const;

export const geminiReaderScreen: Detector = {
  appliesTo: r`^(?:${PROMPT}|${CHOSEN}|${QUESTION_LINE}).*(?:\n(?![ ╰╭│─]).*){0,10}(?![^])`,
  layout: {
    inputs: [{ prompt: PROMPT, footerLines: 10 }],
    dialogSign: `${CHOSEN}|${QUESTION_LINE}`,
    dialogTop: r`\? (?!for shortcuts)|Answer Questions|Do you trust |Ready to start`,
    dialogNoise: r`^(?:\? +|Answer Questions|${QUESTION_LINE}|Allow execution of \[Shell\]\?)`,
    entry: r`(?:User|Model|Success): |[✕ℹ⚠⊶⊷] |${STATUS}`,
    request: 'User: ',
    reply: 'Model: +',
    aside: r`workspace \(/directory\)|\? for shortcuts|.*Shift\+Tab to |ℹ +This request failed`,
    spinner: STATUS,
  },
  rules: [
    { id: 'restarting', state: 'hidden', region: 'hints', pattern: 'Gemini CLI is restarting' },
    {
      id: 'permission',
      state: 'blocked',
      region: 'dialog',
      pattern: r`1\. Allow once`,
      and: [CHOOSING],
      ...PERMISSION,
    },
    {
      id: 'plan',
      state: 'blocked',
      region: 'dialog',
      pattern: 'Yes, automatically accept edits',
      ...PLAN_APPROVAL,
    },
    {
      id: 'question',
      state: 'blocked',
      region: 'dialog',
      pattern: `^${QUESTION_LINE}`,
      ...QUESTION,
    },
    { id: 'menu', state: 'idle', region: 'dialog', pattern: 'Esc to close' },
    { id: 'choice', state: 'blocked', ...CHOOSING, reason: 'Confirmation' },
    {
      id: 'retry',
      state: 'retrying',
      region: 'entry',
      pattern: r`\Aresponding (?:This is taking a bit|Trying to reach)`,
      reason: 'The model is not answering',
    },
    { id: 'spinner', state: 'working', region: 'entry', pattern: r`\A(?:${STATUS})` },
    {
      id: 'error',
      state: 'error',
      region: 'entry',
      pattern: r`\A✕ \[API Error: (?<reason>[^]*?)\]?\z`,
      and: [HAS_INPUT],
    },
    {
      id: 'interrupted',
      state: 'idle',
      region: 'entry',
      pattern: r`\Aℹ Request cancelled`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    {
      id: 'welcome',
      state: 'new',
      region: 'conversation',
      pattern: r`^You are currently in screen reader|Gemini CLI v\d`,
      and: [HAS_INPUT],
      unless: [{ region: 'conversation', pattern: '^(?:User|Model): ' }],
    },
    AT_PROMPT,
  ],
  isAnsweredInPane: true,
  signature: [{ region: 'screen', pattern: r`^workspace \(/directory\)$|^Allow execution of \[` }],
};
