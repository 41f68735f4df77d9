import { randomUUID } from 'node:crypto';

/** One tmux command: its words, or a line that tmux itself printed. */
export type Command = readonly string[] | { line: string };

/**
 * Runs `then` if the format `when` is true. Nothing can happen between the test and the first
 * command.
 */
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

/**
 * One command on each line, so that a failure, as on a pane that just closed, does not stop the
 * rest.
 */
export function script(commands: readonly Command[]): string {
  return commands
    .map((command) => ('line' in command ? command.line : command.map(quote).join(' ')))
    .join('\n');
}

/** Escapes text so that it shows unchanged inside a format or a status line. */
export function literal(text: string): string {
  return text.replaceAll('#', '##');
}

/** A random separator, new for each call, so that no screen, title or path can contain it. */
export function newMarker(): string {
  return `<${randomUUID().slice(-12)}>`;
}
