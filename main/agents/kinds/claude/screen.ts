// The layout of Claude Code's screen, and the rules that give its state.
import type { Condition } from '../../../model/definition';
import type { Detector } from '../../definition';
import { AT_PROMPT, boxedInput, BRAILLE, CHOSEN_OPTION, HAS_INPUT } from '../common';
import { headless, KEY, PERMISSION, PLAN_APPROVAL, QUESTION, r, RULE_LINE } from '../common';
import { AGENT_VIEW_RULES } from './agent-view-screen';
import { PERMISSIONS } from './permission-shapes';
import { claudeReaderScreen } from './reader-screen';

const STAR = '[·✢✳✶✻✽*]';
/** With reduced motion the spinner has a reply's bullet, so it needs a timer or a lone verb. */
const STILL_SPINNER = r`●[ ](?:\S+…$|.*…[ ]\(\d+[hms])`;
const SPINNER = r`(?:${STAR} [^\n]*(?:…|\.\.\.)|${STILL_SPINNER})`;
const NOTICE = r`(?:^∷|^ {0,2}⎿)`;
const ERROR = r`API Error|Invalid API key|Credit balance|Not logged in|OAuth token|Request timed out|Prompt is too long|Context limit reached|There's an issue with the selected model|You['’](?:ve|re) (?:hit|reached|out of)|[\w -]{0,24}limit reached`;
const SCROLLED = r`(?:Jump to bottom|new messages?) \(\S+\) ↓\z`;
/** To the end of the paragraph, but for a notice at the right edge. */
const REST = r`.*(?:\n {2,5}\S.*)*`;

const OPTIONS: Condition = { region: 'dialog', pattern: r`^ *(?:❯ *)?1\. [^]*^ *(?:❯ *)?2\. ` };
const DIALOG_KEYS: Condition = {
  region: 'hints',
  pattern: r`esc to (?:cancel|reject|disable|exit|skip|decline)|enter to (?:select|confirm|continue)|(?:^ *|· )${KEY} to (?:confirm|cancel)(?: ·|$)`,
};
const PLAN_LINES = r`(?:(?![ │]*Ready to code\?).*\n)*`;
const PLAN: Condition = {
  region: 'screen',
  pattern: r`(?:^[ │]*Ready to code\?.*\n(?:[ │]*Here is Claude's plan:.*\n)?(?<detail>${PLAN_LINES})|\A(?<tail>${PLAN_LINES}))[ │]*Would you like to proceed\?|\z`,
};
/** The full-screen renderer draws what the person opens as a sheet over the prompt. */
const SHEET: Condition = { region: 'screen', pattern: r`^▔{3}.*(?:\n(?:[ ].*)?)*\z` };
const MENU: Condition = {
  region: 'dialog',
  pattern: r`\A\s*(?:Select (?:model|a )|Settings {2}|Help {2}|Rewind$|Resume |Background |Manage |Permissions:? |Hooks|Theme$|Memory$|Agents$|Plugins|Export |Add directory|Output style|Status {2}|Usage {2})|to use this session only|←/→ to adjust`,
};

export const claudeScreen: Detector = {
  modes: [claudeReaderScreen],
  layout: {
    // The conversation's name, which can fill the line, is in the rule above the input box or under
    // a dialog, so that rule is never the box's lower one.
    inputs: [
      { top: r`${RULE_LINE}|─* .* ─$`, prompt: '[❯>!#](?: |$)', bottom: '─{4,}$', footerLines: 30 },
      boxedInput('[>!#] ', 20),
    ],
    dialogSign: r`${CHOSEN_OPTION}|▔{3}|[●⏺✻∷❯] [^\s/]|.*\b[Ee]sc to cancel$`,
    dialogTop: r`▔{3}|─{3}(?!.*\n.*Chat about this)`,
    dialogNoise: r`^(?:Bash command(?! \().*|Do you want to proceed\?|Ask(?: ·| {2}).*|[←☐☒].*)| ?Learn more(?:: https://code\.claude\S+)?$`,
    entry: r`(?:[●⏺∷∴!]|${STAR}|[❯>](?! +\d+\. | Accept)) +\S`,
    request: '[❯>!] ',
    reply: r`[●⏺] (?![\w:.-]+(?: - .*)?\(|.*(?:…| · \d+s)$|.*\n  ⎿|(?:Agent|Task) ")`,
    aside: r` {12,}(?:[◐◑○●◉] \w+ · /effort|ctrl\+.*)$| {2}(?:⎿ +Tip: |\d+/\d+ tasks done|tmux .* · )|❯ .*\n {2}⎿ +Queued|● How is Claude doing|※ `,
    spinner: SPINNER,
    footerProgress: ' {2}[◯○●] ',
    // The diff, which opens by itself in a wide pane after an edit.
    panel: '.{40,}(?=│[^│\\n]*✕$)',
  },
  rules: [
    {
      id: 'transcript-dialog',
      state: 'blocked',
      region: 'last-line',
      pattern: '^ *dialog waiting ·',
      reason: 'A dialog is waiting behind the transcript view',
      guess: true,
    },
    { id: 'transcript-working', state: 'working', region: 'last-line', pattern: '^ *working · S' },
    {
      id: 'transcript',
      state: 'idle',
      region: 'last-line',
      pattern: '^ *Showing detailed transcript',
      guess: true,
    },
    {
      id: 'scrolled-dialog',
      state: 'blocked',
      region: 'last-line',
      pattern: r`Waiting for your \w+ \(ctrl\+end\)`,
      reason: 'A dialog is waiting below the scrolled view',
      guess: true,
    },
    {
      id: 'scrolled',
      state: 'hidden',
      region: 'hints',
      pattern: SCROLLED,
    },
    ...AGENT_VIEW_RULES,
    {
      id: 'dialog-over-draft',
      state: 'blocked',
      region: 'entry',
      pattern: r`^ +\d\. .*\n(?:.*\n){0,3} +Send or clear your message to answer`,
      and: [{ region: 'input', pattern: r`^❯ +\S` }],
      ...PERMISSION,
    },
    {
      id: 'plan',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?<question>Would you like to proceed\?|Exit plan mode\?)\s+(?:.*\s+)?(?:❯ *)?1\. `,
      and: [OPTIONS, PLAN],
      ...PLAN_APPROVAL,
    },
    {
      id: 'edit-permission',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?<question>Do you want to (?:make this edit|create|overwrite) [^?]+\?)\s+(?:❯ *)?1\. `,
      and: [{ region: 'dialog', pattern: r`\A(?<detail>[^]*)^ *Do you want to ` }],
      ...PERMISSION,
    },
    {
      id: 'permission',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *Do you want to [^?]+\?\s+(?:❯ *)?1\. `,
      ...PERMISSION,
    },
    {
      id: 'mcp-form',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?<question>MCP server .* requests your input(?:\n *[^\s❯].*)*)`,
      and: [{ region: 'dialog', pattern: r`(?<options>Accept +(?:❯ *)?Decline)|\z` }, DIALOG_KEYS],
      dialog: 'question',
      reason: 'Form',
    },
    {
      id: 'question',
      state: 'blocked',
      region: 'dialog',
      pattern: r`\A\s*(?:Ask(?: ·| {2})|[←☐☒] )|^ *(?:❯ *)?\d\. (?:\[.\] )?Type something`,
      and: [OPTIONS],
      ...QUESTION,
    },
    {
      id: 'usage-limit',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *(?:❯ *)?\d\. Stop and wait for limit`,
      reason: 'Usage limit',
    },
    {
      id: 'retry',
      state: 'retrying',
      region: 'entry',
      pattern: r`\A${STAR} (?<reason>[^]{1,300}?) · retrying in \d`,
    },
    {
      id: 'retry-notice',
      state: 'retrying',
      region: 'conversation',
      pattern: r`^ {2}⎿ +(?<reason>.*) Retrying in \d+ seconds?… \(attempt \d+/\d+\)\s+${STAR} .*\z`,
      and: [{ region: 'entry', pattern: r`\A${SPINNER}` }],
    },
    {
      id: 'spinner',
      state: 'working',
      region: 'entry',
      pattern: r`\A${STAR}[ ](?:\S+|(?<summary>.+?))(?:…|\.\.\.)(?: \(|$)`,
    },
    {
      id: 'wrapped-spinner',
      state: 'working',
      region: 'entry',
      pattern: r`\A${STAR}[ ](?<summary>.+\n {2}.+?)… \((?:\d|esc)`,
    },
    // It takes the spinner's place once the model has been silent for a while.
    {
      id: 'slow-answer',
      state: 'working',
      region: 'entry',
      pattern: r`\A${STAR} Waiting for API response`,
    },
    { id: 'still-spinner', state: 'working', region: 'entry', pattern: r`\A${STILL_SPINNER}` },
    {
      id: 'interrupt-hint',
      state: 'working',
      region: 'footer',
      pattern: r`(?:esc|ctrl\+c) to int|(?:^ *|· )${KEY} to interrupt`,
    },
    // What stands above the input box is not the latest entry.
    { id: 'scrolled-prompt', state: 'idle', region: 'status', pattern: SCROLLED, guess: true },
    {
      id: 'background-agents',
      state: 'working',
      region: 'entry',
      pattern: r`\A${STAR} (?<summary>Waiting for \d+ background \w+)`,
      activity: 'executing',
    },
    {
      id: 'running-tool',
      state: 'working',
      region: 'entry',
      pattern: r`^ {5}\(ctrl\+b [^)]*to run in background\)`,
      unless: [{ region: 'entry', pattern: '⎿ +Interrupted' }],
    },
    {
      id: 'tool-behind-commands',
      state: 'working',
      region: 'entry',
      pattern: r`\A● (?!Agent ).* · (?:\d+m )?\d+s$`,
      and: [{ region: 'input', pattern: '^❯ /' }],
      activity: 'executing',
    },
    {
      id: 'tip-over-menu',
      state: 'working',
      region: 'hints',
      pattern: 'esc to',
      and: [{ region: 'conversation', pattern: r`\A\s*⎿ +Tip: ${REST}\z` }],
    },
    { id: 'menu', state: 'idle', ...SHEET, and: [{ region: 'entry', pattern: r`\A✻ \S+ for \d` }] },
    { id: 'covering-menu', state: 'idle', ...SHEET, guess: true },
    { id: 'inline-menu', state: 'idle', ...MENU, guess: true },
    {
      id: 'other-menu',
      state: 'idle',
      region: 'hints',
      pattern: 'esc to (?:close|go back|clear)|↓$',
      guess: true,
    },
    {
      id: 'first-run',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ ?(?<question>Choose the text style|Select login method|Paste code here if prompted)`,
      reason: 'Start-up',
    },
    { id: 'dialog', state: 'blocked', ...DIALOG_KEYS, reason: 'Confirmation' },
    {
      id: 'choice',
      state: 'blocked',
      region: 'hints',
      pattern: r`^ *❯ *\d\. `,
      and: [OPTIONS],
      reason: 'Confirmation',
    },
    { id: 'title-spinner', state: 'working', region: 'title', pattern: `^(?:${BRAILLE}|[◐◑◒◓]) ` },
    {
      id: 'interrupted',
      state: 'idle',
      region: 'entry',
      pattern: r`${NOTICE} +(?:Interrupted|(?:User )?Rejected )|^● (?:User )?Declined to answer`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    {
      id: 'error',
      state: 'error',
      region: 'entry',
      pattern: r`(?:\A∷|\A[❯>] .*(?:\n {2}[^⎿\n]*)*\n {2}⎿|\A[●⏺](?= API Error)|^ {2}⎿(?= +API Error)) +(?<reason>(?:${ERROR})${REST})`,
      and: [HAS_INPUT],
    },
    {
      id: 'error-placeholder',
      state: 'error',
      region: 'input',
      pattern: '^❯ (?:Send a message to try again|Once fixed, send a message)$',
      and: [{ region: 'entry', pattern: r`${NOTICE} +(?<reason>${REST})` }],
    },
    {
      id: 'welcome',
      state: 'new',
      region: 'conversation',
      pattern: r`Claude Code v\d|Welcome to Claude Code`,
      and: [HAS_INPUT],
      unless: [{ region: 'entry', pattern: r`\A[●⏺∷❯>!✻] (?!Welcome)` }],
    },
    // While text streams there is no spinner, and a draft hides the footer's hint.
    {
      id: 'draft-under-reply',
      state: 'idle',
      region: 'entry',
      pattern: r`\A● `,
      and: [
        { region: 'input', pattern: r`^❯ +\S` },
        { region: 'footer', pattern: '(?:manual|auto) mode on$' },
      ],
      guess: true,
    },
    // Vim mode hides that hint too, so only the line that closes a turn tells that it is over.
    {
      id: 'open-reply',
      state: 'working',
      region: 'entry',
      pattern: r`\A● `,
      and: [{ region: 'footer', pattern: '^ *-- [A-Z ]+ --' }],
      guess: true,
    },
    AT_PROMPT,
    headless('-p|--print'),
  ],
  permissions: PERMISSIONS,
  restoredPrompt: { region: 'input', pattern: r`^❯ +\S` },
  signature: [
    { region: 'footer', pattern: r`^ *(?:-- [A-Z ]+ -- )?(?:⏵⏵|⏸) [\w ]+ on\b` },
    { region: 'hints', pattern: 'tab to amend' },
    {
      region: 'dialog',
      pattern: r`\A\s*Ask · |tell Claude what|Claude Code|code\.claude\.com|ANTHROPIC_API_KEY|/\.claude/|Use this MCP server|Yes, I trust this folder`,
    },
    { region: 'title', pattern: '^✳ (?!Qwen - )' },
  ],
  background: [
    { region: 'footer', pattern: r`\b\d+ (?:shells?|bash(?:es)?|monitors?|background tasks?)\b` },
    { region: 'entry', pattern: r`\A✻ [^]* still running` },
  ],
  executing: {
    region: 'conversation',
    pattern: r`^[●⏺ ][ ](?<summary>\S.*?)(?: · [\dms ]+)?\n {2}⎿(?: +(?:\$|Running)|(?:.*\n {5})+?\(?ctrl\+b.*run in background\))(?:.*\n(?:[ ].*\n)*)\n*(?:❯.*\n {2}⎿.*\n+)?${SPINNER}[^●⏺]*\z`,
  },
  title: {
    region: 'title',
    pattern: `^(?:${BRAILLE}|[✳◐◑◒◓]) (?!Claude Code$)(.+)`,
  },
  version: { region: 'screen', pattern: r`Claude Code v(\d+\.\d+\.\d+)` },
};
