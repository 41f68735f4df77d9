// The layout of Gemini CLI's screen, and the rules that give its state.
import type { Detector } from '../../definition';
import { AT_PROMPT, boxedInput, BRAILLE, CHOSEN_OPTION, HAS_INPUT } from '../common';
import { headless, PERMISSION, PLAN_APPROVAL, QUESTION, r, RULE_LINE, ruledInput } from '../common';
import { PASSWORD, YES_OR_NO } from '../generic';
import { geminiReaderScreen } from './reader-screen';

const PROMPT = '[>*!](?: |$)';
const SHADE = '[▀▄]{10}';
/** What leads the status line. With the spinner switched off, only its timer marks it. */
const SPINNER = r`(?:[ ]?${BRAILLE}[ ]|[ ]{0,2}(?=[^\s✦>].*\(esc to cancel, \d))`;
const NUMBERED = r`^ *(?:● *)?\d\. `;
const SILENT_COMMAND = r`\A ?! Shell awaiting input`;
/** The rest of a word that the line above had no room for. */
const BROKEN_WORD = r`(?<=\S[ ]│\n│[ ])\S*[ ]`;
/** All that stands above the input box at the start, where the banner is switched off. */
const ONLY_NOTICES = r`\A(?:\n|[⚠ℹ].*\n(?: {2,3}\S.*\n)*| {8,}\? for shortcuts\n)*${RULE_LINE}`;

export const geminiScreen: Detector = {
  modes: [geminiReaderScreen],
  layout: {
    inputs: [
      { top: RULE_LINE, prompt: ` ${PROMPT}`, footerLines: 20 },
      { top: SHADE, prompt: ` ${PROMPT}`, bottom: SHADE, footerLines: 14 },
      ruledInput(` ?${PROMPT}`, 14),
      boxedInput(PROMPT, 14),
    ],
    dialogSign: r`${CHOSEN_OPTION}| ?╰─`,
    dialogNoise: r`^(?:Action Required|Answer Questions|← .*→|\? +Shell (?!.*\[).*|\? +Shell +|\? +|Allow execution of \[Shell\]\?|MCP Tool Details:|\(press Ctrl\+O.*|> Enter your response)| {2,}\d+ of \d+$`,
    entry: r`[✦✕ℹ⚠╭]| ?> | ?${BRAILLE} | ! Shell|.*\(esc to cancel, (?<!  .*)| {2}\S.*\(esc to cancel, \d+[ms][^)]*\)(?=.*\n+[─▄▀])|Tip: .*\n─`,
    request: ' ?> ',
    reply: '✦ ',
    aside: r` {8,}\? for shortcuts$| {1,2}Executing Hook| ?(?:Using:? |- )?\d+ (?:GEMINI\.md|MCP|open|context) | {2}Queued \(|ℹ This request failed| ?Press Ctrl\+O to show|${SHADE}`,
    // The scroll bar of the alternate buffer.
    margin: '(?<=[ │╮╯])[█▄▀]',
    spinner: r` ?${BRAILLE} |.*\(esc to cancel, `,
  },
  rules: [
    {
      // The dialog about trust stays on screen after it has been answered.
      id: 'restarting',
      state: 'hidden',
      region: 'screen',
      pattern: r`╯ Gemini CLI is restarting[^╯]*\z`,
      unless: [{ region: 'input', pattern: r`\S` }],
    },
    {
      id: 'edit-permission',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *Apply this change\?`,
      and: [
        {
          region: 'dialog',
          pattern: r`^ *\? +(?<question>\w+ +[^\s:]+(?:[ ][^\s:]+)*).*\n(?<detail>[^]*)^ *Apply this change\?|\z`,
        },
      ],
      ...PERMISSION,
    },
    {
      id: 'permission',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?:● *)?1\. (?:Yes, )?allow once`,
      ...PERMISSION,
    },
    {
      id: 'plan',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?:● *)?1\. Yes, automatically accept edits`,
      and: [
        {
          region: 'dialog',
          pattern: r`(?<question>Ready to start implementation\?)(?<detail>[^]*)^ *(?:● *)?1\. +Yes, auto|\z`,
        },
      ],
      ...PLAN_APPROVAL,
    },
    {
      id: 'question',
      state: 'blocked',
      region: 'hints',
      pattern: r`^ *Enter to (?:select|submit) ·`,
      ...QUESTION,
    },
    {
      id: 'usage-limit',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?<question>(?:Usage limit reached|We are currently experiencing)[^/]*)`,
      and: [{ region: 'dialog', pattern: NUMBERED }],
      reason: 'Usage limit',
    },
    {
      id: 'start-up',
      state: 'blocked',
      region: 'dialog',
      pattern: r`Do you trust |Trust folder|How would you like to authenticate|Enter Gemini API Key|clear stored key|Terms of Services|Waiting for auth`,
      and: [{ region: 'last-line', pattern: '^ *╰' }],
      reason: 'Start-up',
    },
    {
      id: 'retry',
      state: 'retrying',
      region: 'entry',
      pattern: r`\A(?:${SPINNER}(?:This is taking a bit|Trying to reach)|\? for shortcuts.*bit longer)`,
      reason: 'The model is not answering',
    },
    // Gemini says this of any silent command. One that asks leaves no empty line under its question.
    {
      id: 'command-question',
      state: 'blocked',
      region: 'entry',
      pattern: SILENT_COMMAND,
      and: [
        {
          region: 'conversation',
          pattern: r`^│[ ](?:${BROKEN_WORD})?(?<question>.*(?:${YES_OR_NO}|${PASSWORD}|\?))[ :?]*│\n╰[^╭]*\z`,
        },
      ],
      reason: 'Input',
    },
    {
      id: 'silent-command',
      state: 'working',
      region: 'entry',
      pattern: SILENT_COMMAND,
      activity: 'executing',
    },
    // Loading a conversation is no turn, though it has a spinner.
    {
      id: 'resuming',
      state: 'idle',
      region: 'screen',
      pattern: r`^(?:${BRAILLE}|[ ])?[ ]?Resuming session\.\.\.(?![^]*^(?:✦| >[ ]\S|.*\(esc to cancel))`,
    },
    {
      id: 'spinner',
      state: 'working',
      region: 'entry',
      pattern: r`\A${SPINNER}(?:Thinking\.\.\.|(?<summary>[^(\n]+))`,
      unless: [{ region: 'entry', pattern: 'Waiting for user confirmation' }],
    },
    // A tip is shown only during work, and can be drawn over the status line.
    { id: 'tip', state: 'working', region: 'entry', pattern: r`\ATip: .*\z`, and: [HAS_INPUT] },
    { id: 'menu', state: 'idle', region: 'dialog', pattern: r`Esc to close` },
    {
      id: 'choice',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *● *\d\. `,
      reason: 'Confirmation',
    },
    {
      id: 'title-action',
      state: 'blocked',
      region: 'title',
      pattern: '^✋ +(?<question>Action Required)',
      unless: [HAS_INPUT],
      reason: 'Confirmation',
    },
    { id: 'title-working', state: 'working', region: 'title', pattern: '^[✦⏲] ' },
    {
      id: 'error',
      state: 'error',
      region: 'entry',
      pattern: r`\A✕ \[API Error: (?<reason>[^]*?)\]?\z`,
      and: [HAS_INPUT],
    },
    {
      id: 'failed-request',
      state: 'error',
      region: 'conversation',
      pattern: r`^ℹ This request failed.*(?:\n(?: {2}.*)?)*\z`,
      and: [HAS_INPUT],
      reason: 'The request failed',
    },
    {
      id: 'interrupted',
      state: 'idle',
      region: 'entry',
      pattern: r`\A(?:ℹ Request cancelled|╭.*\n│ - )`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    {
      id: 'welcome',
      state: 'new',
      region: 'screen',
      pattern: r`Gemini CLI (?:v\d|is restarting)|^Tips for getting started|${ONLY_NOTICES}`,
      and: [HAS_INPUT],
      unless: [{ region: 'conversation', pattern: r`^(?: ?> |[✦✕]|│ [✓x-] |ℹ Request)` }],
    },
    AT_PROMPT,
    headless('-p|--prompt'),
  ],
  permissions: [
    {
      pattern: r`(?<header>(?:^│ (?!╭).*\n)*)^│ ╭─+╮ │\n(?<body>(?:│ │.*│ │\n)+)│ ╰─+╯ │\n(?<below>(?:│ .*\n)*?│ Allow execution of .*\n)(?![^]*^╭)`,
      frame: '^│ │ | *│ │$',
      margin: 6,
      cut: r`^│ │ \.\.\. .*hidden`,
    },
  ],
  signature: [
    { region: 'title', pattern: r`^(?:◇ +Ready|✦ +Working…|✋ +Action Required|Gemini CLI) \(` },
    { region: 'footer', pattern: r`workspace \(/directory\)|\bgemini-\d.* /model|no sandbox` },
    { region: 'dialog', pattern: r`Allow execution of \[|Gemini (?:CLI|API)` },
  ],
  executing: { region: 'conversation', pattern: r`^│[ ][⊶⊷] +(?<summary>\S+(?:[ ]\S+)*)` },
  version: { region: 'screen', pattern: r`Gemini CLI v(\d+\.\d+\.\d+)` },
};
