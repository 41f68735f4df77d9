// Recognises shells by their command lines.
import { baseName } from '../process/programs';

const SHELL = /^-?(?:(?:ba|z|fi|da|a|k|mk|c|tc|pw|xon|elvi)?sh|nu)$/;
const TAKES_VALUE = /^(?:[-+][oOC]|--(?:rcfile|init-file|init-command|config))$/;

/** The first argument that makes a shell run something: `-c`, or a script. Null for no shell. */
function commandArgumentOf([program = '', ...args]: string[]): string | undefined | null {
  if (!SHELL.test(baseName(program))) return null;
  return args.find(
    (word, at) => /^(?:[^-+]|-\w*c)/.test(word) && !TAKES_VALUE.test(args[at - 1] ?? ''),
  );
}

/** A shell that was started for a person to type in. */
export function isPersonsShell(argv: string[]): boolean {
  return commandArgumentOf(argv) === undefined;
}

/** Given SIGINT while it waits for a command, it runs no more of that command line. */
export function dropsLineOnInterrupt([program = '']: string[]): boolean {
  return /^-?(?:ba|z|fi|da)?sh$/.test(baseName(program));
}

/** A shell that runs the text of its `-c`. */
export function isInlineShell(argv: string[]): boolean {
  return commandArgumentOf(argv)?.startsWith('-') ?? false;
}
