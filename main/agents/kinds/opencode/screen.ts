// The layout of opencode's screen, and the rules that give its state.
import type { Condition } from '../../../model/definition';
import type { Detector, PermissionShape } from '../../definition';
import { AT_PROMPT, atEnd, BRAILLE, HAS_INPUT, headless, KEY } from '../common';
import { PERMISSION, QUESTION, r } from '../common';

/** The line that closes a turn, when it has no duration. */
const UNFINISHED = r` +▣ +[^·\n]+·[^·\n]+\z`;
const BLOCK_START = r`(?<=\n\n|(?<![^])) *┃`;
const INTERRUPT_HINT = r`(?:^| {2}|\] )${KEY} (?:again to )?interrupt(?: {2}|$)|esc (?:again to )?interrupt`;
const PALETTE: Condition = { region: 'screen', pattern: r` {5}esc\n.*\n.*Search` };

/** The last line of `--mini` starts with the name of the agent in use, in capitals. */
const MINI_BAR = r` (?:BUILD\b|PLAN\b|[A-Z][A-Z\d_-]+(?: {2}|$))`;
const IS_MINI: Condition = { region: 'input', pattern: r`\A[ ][A-Z]` };

const ROW = r`(?: *┃.*\n)`;
const BUTTONS = r`(?: *┃\n){2} *┃ +Allow once`;
/** The calls that wait stand above the dialog, with the part of a command that it leaves out. */
const PENDING = r`(?<=(?<echo>(?:^(?: {5}[$→←⚙] .*| {7}.*)?\n)*) +▣ .*\n+ *┃\n)`;
const HEADING = r` *┃ {2}△ Permission required\n`;

function permission(title: string, cut: string): PermissionShape {
  return {
    pattern: r`^(?=${HEADING})(?:${PENDING}|)${HEADING}(?<above> *┃ {4}${title}.*\n) *┃\n(?<body>${ROW}+)${BUTTONS}.*`,
    frame: '^ *┃ {0,2}| +[█▀▄]$',
    margin: 5,
    cut,
  };
}

const PERMISSIONS = [
  // A diff has a box of fixed height, with blank rows under a short one.
  permission('→ Edit ', r`[█▀▄]$|[^┃\n]\n${BUTTONS}`),
  // All else is cut with no sign after 7 rows, or 5 where the hints need rows of their own.
  // The arguments of an MCP tool are never shown.
  permission('', r`⚙ Call tool|${ROW}{10}${BUTTONS}|${ROW}{8}${BUTTONS}.*Reject$`),
];

export const opencodeScreen: Detector = {
  layout: {
    inputs: [
      { prompt: ' *┃', bottom: ' *╹', footerLines: 16 },
      { prompt: 'Ask anything', footerLines: 3 },
      { prompt: MINI_BAR, footerLines: 2 },
    ],
    dialogSign: r` *┃| +▣ |› |(?<=\n\n) *[■⬝]{8}|.*(?:⇆|↑↓) (?:select|tab)`,
    dialogTop: r`${BLOCK_START}| {0,2}△ `,
    dialogNoise: r`^(?:△ Permission required|# Shell command|[△←→] |.* {3}Confirm$)`,
    entry: r`${BLOCK_START}| +▣ |› | {5}[$→←⚙✱%] | *─+ Compaction|(?<=(?:┃|^ +(?:[▣$→←⚙✱%]|\+ Thought|─+ Compaction).*(?:\n {7}.*)*)\n\n) {5}\S`,
    request: ' *┃|› ',
    reply: r` {5}(?![▣$→←⚙✱%+]|${BRAILLE})`,
    turnEnd: ' +▣ ',
    margin: '(?<= )[█▀▄]',
    marginEnd: r`${HEADING}(?![^]*^ *╹)`,
    sidebar: r`.{60,}(?=• Open ?Code \d)`,
  },
  rules: [
    {
      id: 'covered-dialog',
      state: 'blocked',
      region: 'last-line',
      pattern: '^ *┃$',
      and: [{ region: 'hints', pattern: '⇆ select|esc dismiss' }, PALETTE],
      reason: 'A dialog is waiting behind a menu',
      guess: true,
    },
    {
      id: 'permission',
      state: 'blocked',
      region: 'dialog',
      pattern: atEnd(
        '^ *(?<options>Allow once +(?:Allow always|Always allow) +Reject|Confirm {3}Cancel)',
        4,
      ),
      ...PERMISSION,
    },
    {
      id: 'question',
      state: 'blocked',
      region: 'hints',
      pattern: r`esc dismiss|\bdismiss\z`,
      ...QUESTION,
    },
    {
      id: 'confirmation',
      state: 'blocked',
      region: 'hints',
      pattern: '⇆ select|enter confirm',
      ...PERMISSION,
    },
    // In a low pane its buttons are below the last row. A long reason pushes its hints there too.
    {
      id: 'clipped-permission',
      state: 'blocked',
      region: 'dialog',
      pattern: r`\A\s*△ (?:Permission required|Reject permission)$`,
      and: [{ region: 'last-line', pattern: '^ *┃' }],
      ...PERMISSION,
    },
    {
      id: 'retry',
      state: 'retrying',
      region: 'footer',
      pattern: r`retrying in|attempt #\d`,
      and: [{ region: 'footer', pattern: r`\A[ ■⬝]*(?<reason>[^\[\n]*)` }],
    },
    {
      id: 'busy-footer',
      state: 'working',
      region: 'footer',
      pattern: r`[■⬝]{3}|${INTERRUPT_HINT}`,
    },
    {
      id: 'busy-line',
      state: 'working',
      region: 'hints',
      pattern: atEnd(r`^ *[■⬝]{8}|esc (?:to )?interrupt`, 1),
    },
    {
      id: 'mini-busy',
      state: 'working',
      region: 'input',
      pattern: r`\A[ ]\S+ +(?:[■⬝]{3}|.*\binterrupt\b)`,
    },
    // After a resize the bar can lose its signs of work. Every turn ends with a line of its own.
    {
      id: 'mini-open-turn',
      state: 'working',
      region: 'conversation',
      pattern: r`^› (?![^]*^▣ )|\A(?![^]*^(?:▣ |█|▀))(?:.*\n){12}`,
      and: [IS_MINI],
    },
    // An error looks like a reply, but is printed again under the line that ends the turn.
    {
      id: 'mini-error',
      state: 'error',
      region: 'conversation',
      pattern: r`^(?<reason>\S.*(?:\n.+)*)\n\n▣ .*\n\n\k<reason>\z`,
      and: [IS_MINI],
    },
    // A refused call is called completed too, but no reply follows it.
    {
      id: 'mini-rejected',
      state: 'idle',
      region: 'conversation',
      pattern: r`^\w+ completed · .*\n\n▣ .*\z`,
      and: [IS_MINI],
      interrupted: true,
    },
    { id: 'subagent-view', state: 'hidden', region: 'dialog', pattern: r`Parent(?: up)? +Prev` },
    {
      id: 'interrupted',
      state: 'idle',
      region: 'conversation',
      pattern: r`^ +▣ .* · interrupted(?:\n(?: *┃.*)?)*\z|^Aborted\n\n▣ .*\z`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    // It is drawn like a prompt. A box that opens a turn is the prompt, left by Esc in a retry.
    {
      id: 'error',
      state: 'error',
      region: 'conversation',
      pattern: r`^(?= *┃\n)(?<!^ *┃[^┃\n]*\n|^ +▣ .*\n(?:(?:[ ]*[^ ┃\n].*)?\n)*|\A\n{0,2}) *┃\n *┃ {2}(?![$#←→]|${BRAILLE})(?<reason>\S.*(?:\n *┃.+)*)\n *┃\n\n${UNFINISHED}`,
      and: [HAS_INPUT],
    },
    {
      id: 'rejected',
      state: 'idle',
      region: 'status',
      pattern: `^${UNFINISHED}`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    { id: 'welcome', state: 'new', region: 'input', pattern: r`^[ ┃]*Ask anything(?:…|\.\.\.)` },
    AT_PROMPT,
    { id: 'menu', state: 'idle', ...PALETTE, guess: true },
    headless('run'),
  ],
  permissions: PERMISSIONS,
  signature: [
    { region: 'title', pattern: r`^(?:OpenCode$|OC \| )` },
    { region: 'footer', pattern: r`ctrl\+p commands` },
    { region: 'input', pattern: r`\A[ ](?:BUILD|PLAN)(?: {2}|$)|\A[ ][A-Z].* cmd$` },
    { region: 'dialog', pattern: '△ Permission required' },
  ],
  executing: {
    region: 'conversation',
    pattern: r`^[ ┃]+${BRAILLE}[ ](?!Thi)(?<summary>\S+(?:[ ]\S+)*)`,
  },
  title: { region: 'title', pattern: r`^OC \| (.+)` },
  version: { region: 'last-line', pattern: r` {2}(\d+\.\d+\.\d+)$` },
};
