// Pieces that many definitions share.
import type { Condition, Rule } from '../../model/definition';
import type { InputShape } from '../definition';

export const r = String.raw;

export const BRAILLE = r`[\u2801-\u28FF]`;
export const RULE_LINE = r`─{3}.*─$`;
/** A numbered option with the cursor on it. */
export const CHOSEN_OPTION = r`[ │┃]*[❯›>●→▶] *\d+\. `;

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
