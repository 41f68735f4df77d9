import { randomUUID } from 'node:crypto';

/** One tmux command: its words, or a line that tmux itself printed. */
export type Command = readonly string[] | { line: string };

/** Nothing can happen in the server between the test of the format and the first command after it. */
export interface Conditional {
  pane: string;
  when: string;
  then: Step[];
  otherwise?: Step[];
}

export type Step = Command | Conditional;

/** A word that tmux's parser reads back unchanged, whatever it holds. */
export function quote(word: string): string {
  if (/^[\w@:.=/-]+$/.test(word)) return word;
  const escaped = word.replace(/[\\"$~]/g, '\\$&').replace(/[^ -~\u0080-\uffff]/g, (control) => {
    return `\\${control.charCodeAt(0).toString(8).padStart(3, '0')}`;
  });
  return `"${escaped}"`;
}

/** A command a line, so that one that fails, as on a pane just closed, does not stop the rest. */
export function script(commands: readonly Command[]): string {
  return commands
    .map((command) => ('line' in command ? command.line : command.map(quote).join(' ')))
    .join('\n');
}

/** Text that shows as it is inside a format or a status line. */
export function literal(text: string): string {
  return text.replaceAll('#', '##');
}

/** A separator that no screen, title or path can hold, since it is new for each call. */
export function newMarker(): string {
  return `<${randomUUID().slice(-12)}>`;
}
