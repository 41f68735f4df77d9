// The layout of Codex's screen, and the rules that give its state.
import type { Condition } from '../../../model/definition';
import type { Detector } from '../../definition';
import {
  AT_PROMPT,
  atEnd,
  BRAILLE,
  CHOSEN_OPTION,
  HAS_INPUT,
  headless,
  KEY,
  PERMISSION,
  PLAN_APPROVAL,
  QUESTION,
  r,
  ruledInput,
} from '../common';

const TIMER = r`\((?:\d+[hm] )*\d+s(?: [•·] (?:esc|[Cc]trl|${KEY} to |.{0,12}…)|.{0,2}…|(?<=Working \([\dhms ]+)\))`;
/** `• Working (3s • esc to interrupt)`. A narrow pane cuts it, and without animations it has no bullet. */
const STATUS = r`(?:▌ • | {0,2}${BRAILLE} |[^\s›»■▌]).*${TIMER}`;
/** The mark changes with the reasoning effort. */
const PROMPT = '[›»]';
const CONFIRM_KEYS = r`Press ${KEY} to confirm or ${KEY} to cancel`;
const OPTIONS: Condition = { region: 'dialog', pattern: r`^ *(?:[›>] *)?\d\. ` };
const APPROVAL: Condition = {
  region: 'dialog',
  pattern: atEnd(r`^ *${CONFIRM_KEYS}|^ *Allow command\?`, 3),
};
const SUBMIT_KEY: Condition = { region: 'hints', pattern: r`enter submit|\bto submit\b` };
const ASKS_TO_RUN = r` {2}Would you like to run\s+the\s+following\s+command\?`;
const INDENTED = r`(?:\n(?:[ ].*)?)*`;
/** A row of the list that opens over the input box while a command is typed. */
const COMMAND_LIST = r`(?:›|[ ])[ ]/[\w-]+ {2,}\S.*(?:\n[› ].*)*\n+─`;
const LOADING: Condition = { region: 'conversation', pattern: r`^ *\w+ing session…` };

export const codexScreen: Detector = {
  layout: {
    inputs: [ruledInput(r`[^\s\w](?: |$)`, 12), { prompt: `${PROMPT}(?: |$)`, footerLines: 4 }],
    dialogSign: r`${CHOSEN_OPTION}|[ ▌]*(?:[Pp]ress [Ee]nter to|${CONFIRM_KEYS}|enter (?:select|continue|submit))|.*\b(?:enter to submit|to submit (?:answer|all))|.*\besc (?:back|dismiss)| *${KEY} select · `,
    dialogTop: r` {2}(?:Would you like to|Question \d+/|Field \d+/|Implement this plan|Folder access|Update available|Welcome to Codex|Meet GPT)|• Queued follow-up|(?<=\n\n\n) {2}[^\s\d]`,
    dialogNoise: r`^(?:(?:Question|Field) \d+/\d+.*|Environment: local|Reason: |• Queued follow-up inputs|Description: Apply proposed file edits|Would you like to run the following command\?)`,
    entry: r`(?:[•◦■▸✔✗?⚠$]|›(?! +\d+\. | {3})|─ Worked|Worked for |${STATUS}) ?`,
    request: '› ',
    reply: r`• (?!(?:Ran|Running|Edited|Added|Deleted|Explored|Called|Started|Completed|You ran|Context compacted|Model changed)\b|.*\(.*\ds\b)`,
    aside: r`• (?:Queued follow-up|Messages to be submitted)| {2}(?:Worked for \S+(?: \d+s)? • |\d+ background terminals? running|└ Tip: )|─ Worked for|${COMMAND_LIST}`,
    spinner: STATUS,
    diffPreviewEnd: r` *\+ Show details$`,
  },
  rules: [
    {
      id: 'patch-approval',
      state: 'blocked',
      ...APPROVAL,
      and: [
        { region: 'dialog', pattern: r`\A\s*Would you like to make\s` },
        // The diff is the entry above the dialog. If it is not there, its tail is a blank line.
        {
          region: 'screen',
          pattern: r`(?:^[•◦](?<detail> (?:Edited|Added|Deleted) .*${INDENTED})|(?:\A(?:› .*$)?|(?=\n\n {2}Would))(?<tail>(?:[ ].*)?${INDENTED}))\n {2}Would you like to make\s|\z`,
        },
      ],
      ...PERMISSION,
    },
    { id: 'approval', state: 'blocked', ...APPROVAL, ...PERMISSION },
    {
      id: 'mcp-approval',
      state: 'blocked',
      region: 'dialog',
      pattern: r`\A\s*Field \d+/\d+.*\s+Allow [^?]+ to run tool `,
      and: [OPTIONS, SUBMIT_KEY],
      ...PERMISSION,
    },
    {
      id: 'question',
      state: 'blocked',
      ...SUBMIT_KEY,
      and: [OPTIONS],
      ...QUESTION,
    },
    {
      id: 'plan',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^ *Implement this plan\?\s+(?:› *)?1\. `,
      and: [
        {
          region: 'screen',
          pattern: r`(?:^• Proposed Plan(?<detail>${INDENTED}?)|\A(?:› .*$)?(?<tail>(?:[ ].*)?${INDENTED}?))(?:\n {2}Worked for .*\n*)?\n {2}Implement this plan\?|\z`,
        },
      ],
      ...PLAN_APPROVAL,
    },
    {
      id: 'open-question',
      state: 'blocked',
      region: 'conversation',
      pattern: r`^• Queued follow-up inputs\n(?:[ ].*\n)* {2}\? \d+ questions?(?:\n[ ].*)*\z`,
      and: [
        { region: 'conversation', pattern: r`^\? (?<question>.+(?:\n {2}\S.*)*)(?![^]*^\? )|\z` },
        HAS_INPUT,
      ],
      ...QUESTION,
    },
    {
      id: 'start-up',
      state: 'blocked',
      region: 'hints',
      pattern: r`Press ${KEY} to continue|^ *(?:enter(?:/esc)? (?:continue|confirm)\b|${KEY} (?:continue|confirm) ·)`,
      reason: 'Start-up',
    },
    {
      id: 'choice',
      state: 'blocked',
      region: 'dialog',
      pattern: r`(?:Do you trust|Would you like to)[^]*^ *› *\d\. `,
      and: [{ region: 'last-line', pattern: r`^ *(?:› *)?\d\. ` }],
      reason: 'Confirmation',
    },
    // A menu that the person opens has a title. One that Codex opens by itself asks a question.
    {
      id: 'offer',
      state: 'blocked',
      region: 'dialog',
      pattern: r`\?\n+(?:›|[ ]) *1\. `,
      and: [{ region: 'hints', pattern: r`^ *${KEY} select ·` }],
      unless: [{ region: 'dialog', pattern: r`\A\s*(?:Enable|Archive|Delete|How was|Upload) ` }],
      reason: 'Confirmation',
    },
    {
      id: 'title-action',
      state: 'blocked',
      region: 'title',
      pattern: r`^(?:\[ . \] )?Action Required`,
      unless: [HAS_INPUT],
      reason: 'Action required',
      guess: true,
    },
    {
      id: 'retry',
      state: 'retrying',
      region: 'entry',
      pattern: r`\A(?:[•◦] )?(?:Reconnecting\.\.\.|.*waiting for network).*(?:\n +└ (?<reason>[^]*))?`,
      and: [{ region: 'entry', pattern: r`\A.*(?:\(.*\ds|…$)` }],
    },
    // It shows signs of work while its MCP servers start, with nothing under its header.
    {
      id: 'starting',
      state: 'new',
      region: 'conversation',
      pattern: r`^ +>_ OpenAI Codex.*${INDENTED}(?:\n\W*(?:Booting|Starting) MCP.*${INDENTED})?\z`,
      and: [HAS_INPUT, { region: 'screen', pattern: r`\A\s*>_ ` }],
      unless: [LOADING],
    },
    {
      id: 'status-line',
      state: 'working',
      region: 'entry',
      pattern: r`\A(?=${STATUS})\W*(?:Working|(?<summary>.*?)) \(\d`,
      // A reply has the same bullet as the status line.
      unless: [{ region: 'conversation', pattern: r`^(?: {2}|─ )Worked for .*\z` }],
    },
    {
      id: 'interrupt-hint',
      state: 'working',
      region: 'footer',
      pattern: r`(?:^ *|· )${KEY} to interrupt.*\z`,
    },
    { id: 'title-spinner', state: 'working', region: 'title', pattern: `(?:^| )${BRAILLE}(?: |$)` },
    {
      id: 'interrupted',
      state: 'idle',
      region: 'entry',
      pattern: r`\A(?:■ (?:Conversation|Model) interrupted|✗ You )`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    {
      id: 'error',
      state: 'error',
      region: 'entry',
      pattern: r`\A■ (?<reason>.+(?:\n.+)*)`,
      and: [HAS_INPUT],
    },
    {
      id: 'menu',
      state: 'idle',
      region: 'hints',
      pattern: r`\besc (?:back|dismiss|(?:start )?new|to go back)|^ *${KEY} (?:select|resume)(?: ·| {2})`,
    },
    { id: 'pager', state: 'hidden', region: 'hints', pattern: r`\bq (?:close|to quit)` },
    {
      id: 'welcome',
      state: 'new',
      region: 'conversation',
      pattern: r`>_ (?:You are using )?OpenAI Codex|^OpenAI Codex \(v`,
      and: [HAS_INPUT],
      unless: [{ region: 'conversation', pattern: r`^[›•■▸✔✗?$─] |^Worked for ` }, LOADING],
    },
    // While text streams, only the title and the interrupt key show work, and both can be turned off.
    // A prompt on the first row is pinned there, and the line that closed its turn may be out of view.
    {
      id: 'open-turn',
      state: 'working',
      region: 'conversation',
      pattern: r`\n› [^/](?![^]*^(?:[›■✗] |\W*Worked for ))`,
      and: [
        { region: 'entry', pattern: r`\A• ` },
        { region: 'input', pattern: r`\A─` },
      ],
      guess: true,
    },
    AT_PROMPT,
    headless('exec|e|review'),
  ],
  permissions: [
    // From the topmost heading, since a command can hold a line that looks like one.
    {
      pattern: r`^${ASKS_TO_RUN}(?<above>${INDENTED}?)\n(?<body> {2}\$ .*${INDENTED})\n[› ] 1\. (?![^]*^[•■])`,
      frame: '^ {2}',
      margin: 2,
      cut: r`^ {2}\[… \d+ lines?\]|\n {2}Would you like to `,
    },
  ],
  signature: [
    { region: 'input', pattern: r`^\S Ask Codex` },
    { region: 'footer', pattern: r`^ *(?:gpt-\S+ \w+ · |\d+% context left)` },
    {
      region: 'hints',
      pattern: `${CONFIRM_KEYS}|to submit (?:answer|all)`,
    },
    {
      region: 'dialog',
      pattern: r`Codex (?:can|what)|Welcome to Codex|openai/codex|Yes, implement this plan`,
    },
    { region: 'title', pattern: r`^\[ . \] Action Required` },
  ],
  background: [
    { region: 'conversation', pattern: r`^ {2}\d+ background terminals? running.*(?:\n.+)?\z` },
  ],
  executing: {
    region: 'conversation',
    pattern: r`^(?: +▸[ ].*|•[ ])(?<summary>(?:Running|Calling|Waiting)\b.*)\n+${STATUS}.*\z`,
  },
  title: {
    region: 'title',
    pattern: r`^(?:${BRAILLE} |\[ . \] Action Required \| )?([^|\[\u2801-\u28FF][^|]*) \| [^|]+$`,
  },
  version: { region: 'screen', pattern: r`OpenAI Codex \(v(\d+\.\d+\.\d+)` },
};
