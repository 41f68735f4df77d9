// Pieces that many definitions share.
import type { Condition, Rule } from '../../model/definition';
import type { HookEvent, InputShape } from '../definition';

export const r = String.raw;

export const BRAILLE = r`[\u2801-\u28FF]`;
export const RULE_LINE = r`─{3}.*─$`;
/** The upper of two rules that enclose a dialog. */
export const UPPER_RULE = r` ?─{3}.*\n(?:.*\n)*? ?─{3}`;
/** The name of any key, such as `esc`, `f12` or `ctrl + c`, since people bind their own. */
export const KEY = r`[^\s()]+(?:[ ]\+[ ][^\s()]+)*`;
/** A numbered option with the cursor on it. */
export const CHOSEN_OPTION = r`[ │┃]*[❯›>●→▶] *\d+\. `;
/** An input box in which `!` has switched to running shell commands. */
export const SHELL_MODE_PROMPT = /^[ │]*!(?: |$)/m;

/** The hook events of a turn, which the kinds that have hooks name alike. */
export const TURN_HOOKS: HookEvent[] = [
  ['UserPromptSubmit', 'working'],
  ['PermissionRequest', 'blocked'],
  ['PostToolUse', 'working'],
  ['Stop', 'idle'],
  ['SessionEnd', 'ended'],
];

type DialogFields = Pick<Rule, 'dialog' | 'reason'>;

export const PERMISSION = { dialog: 'permission', reason: 'Permission' } as const;
export const QUESTION = { dialog: 'question', reason: 'Question' } as const;
export const PLAN_APPROVAL = { dialog: 'plan', reason: 'Plan approval' } as const;
/** For a rule that fits a question, but may fit an approval just as well. */
export const ANY_CHOICE = { dialog: 'other', reason: 'Question' } as const;

export const HAS_INPUT: Condition = { region: 'input', pattern: r`\S` };

export function ruledInput(prompt: string, footerLines?: number): InputShape {
  return { top: RULE_LINE, prompt, bottom: RULE_LINE, footerLines };
}

export function boxedInput(prompt: string, footerLines?: number): InputShape {
  return { top: ' *[╭┌]─', prompt: ` *│ +${prompt}`, bottom: ' *[╰└]─', footerLines };
}

/** The last rule of most kinds: the input box is there, and nothing says more. */
export const AT_PROMPT: Rule = { id: 'prompt', state: 'idle', ...HAS_INPUT };

/** A run with no interface works for as long as its process lives. */
export function headless(argument: string): Rule {
  return { id: 'headless', state: 'working', region: 'command', pattern: `^(?:${argument})$` };
}

/** For kinds whose input box is known only by report: the three ways in which most draw one. */
export const USUAL_INPUTS: InputShape[] = [
  boxedInput('[>❯›❭](?: |$)'),
  ruledInput(' ?[>❯›❭](?: |$)'),
  { prompt: ' ?[>❯›❭](?: |$)', footerLines: 3 },
];

/** Matches only in the last few lines of a region, where nothing answered long ago can be. */
export function atEnd(pattern: string, linesAfter: number): string {
  return r`(?:${pattern})(?=.*(?:\n.*){0,${linesAfter}}\z)`;
}

/** A dialog that has these words near its end. */
export function asking(id: string, type: DialogFields, pattern: string, linesAfter = 12): Rule {
  return { id, state: 'blocked', region: 'dialog', pattern: atEnd(pattern, linesAfter), ...type };
}

/** Work shown on the line above the input box, or in the footer under it. */
export function busy(pattern: string): Rule[] {
  return [
    { id: 'status-line', state: 'working', region: 'status', pattern },
    { id: 'busy-footer', state: 'working', region: 'footer', pattern },
  ];
}

/** The latest entry is an error message, which `pattern` begins after the `marker`. */
export function failing(marker: string, pattern: string): Rule {
  const entry = r`\A *${marker} *(?<reason>(?:${pattern})[^]{0,400})`;
  return { id: 'error', state: 'error', region: 'entry', pattern: entry };
}

/** The latest entry, which `pattern` begins, says that the person ended the turn. */
export function interruptedBy(pattern: string): Rule {
  const entry = r`\A *(?:${pattern})`;
  const rule = { id: 'interrupted', region: 'entry', pattern: entry } as const;
  return { ...rule, state: 'idle', and: [HAS_INPUT], interrupted: true };
}

/** The first screen's `banner` is in view, and no line that only a conversation has. */
export function welcome(banner: string, conversation: string): Rule {
  const rule = { id: 'welcome', state: 'new', region: 'screen', pattern: banner } as const;
  return { ...rule, and: [HAS_INPUT], unless: [{ region: 'conversation', pattern: conversation }] };
}

const VERBS = r`add(?:-[\w-]+)?|config|configure|defaults|delete|disable|enable|get|help|init|install|link|list|log(?:in|out|s)|marketplace|migrate|models|new|prune|remove|reset[\w-]*|search|set|setup|show|start|status|stop|uninstall|update|validate`;
const TARGET = r`(?:v?\d[\w.-]*|[\da-f-]{8,}|stable|latest|bash|zsh|fish)$`;

/**
 * For a kind whose first argument can also be a prompt. macOS does not tell `update the docs` in
 * one argument from three, so what follows the subcommand must not read as prose.
 */
export function chores(subcommands: string): string {
  return r`(?:${subcommands})(?:$| -\S+| (?:${VERBS})| ${TARGET})`;
}
