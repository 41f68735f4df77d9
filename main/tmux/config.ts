// Reads and changes global options and prefix keys, in the quoted form that tmux itself prints.
import type { TmuxServer } from './server';
import { newMarker, quote, type Command } from './syntax';

export interface Binding {
  /** The whole `bind-key` command, which leaves out the note. */
  line: string;
  note: string | null;
}

export interface Config {
  /** Each value as tmux quotes it. */
  options: Map<string, string>;
  bindings: Map<string, Binding>;
}

export async function readConfig(tmux: TmuxServer, optionNames: string[]): Promise<Config> {
  const marker = newMarker();
  const queries = [
    ['list-keys', '-T', 'prefix'],
    ['list-keys', '-N', '-P', '', '-T', 'prefix'],
    ...optionNames.map((name) => ['show-options', '-gq', name]),
  ];
  const { stdout } = await tmux.attempt(
    queries.flatMap((query) => [query, ['display-message', '-p', marker]]),
  );
  const [keys = '', notes = '', ...options] = stdout.split(marker);
  // If two lines have the same name, the first counts: the second was printed by a user's hook.
  const pairs = (text: string): Map<string, string> =>
    new Map(
      [...text.matchAll(/^ *(\S+) +(.*)$/gm)]
        .reverse()
        .map(([, key = '', rest = '']) => [key, rest]),
    );
  const noteOf = pairs(notes);
  const bindings = [...keys.matchAll(/^bind-key +(?:-r +)?-T prefix +(\S+) .*$/gm)].map(
    ([line, key = '']): [string, Binding] => [
      key,
      { line: readable(line), note: noteOf.get(key) ?? null },
    ],
  );
  const values = optionNames.flatMap((name, at): [string, string][] => {
    const value = pairs(options[at] ?? '').get(name);
    return value === undefined ? [] : [[name, readable(value)]];
  });
  return { options: new Map(values), bindings: new Map(bindings) };
}

/**
 * Fixes what tmux prints but cannot read back. It prints escapes inside single quotes, where it
 * does not interpret them. tmux 3.2 also leaves a word such as `%H:%M` unquoted, which it would
 * read as a directive.
 */
function readable(printed: string): string {
  const words = /\\.|"(?:\\.|[^"\\])*"|'([^']*)'|(?<=^| )%/g;
  return printed.replace(words, (word, single?: string) => {
    if (single !== undefined) return `"${single.replace(/"|^~/g, '\\$&')}"`;
    return word === '%' ? '\\%' : word;
  });
}

/** Puts a format in front of an option's value. */
export function prepend(name: string, format: string, quotedValue: string): Command[] {
  return [['set-option', '-g', name, format], { line: `set-option -ga ${name} ${quotedValue}` }];
}

/** Takes a format out of an option's value, wherever it now is. */
export function remove(name: string, format: string, quotedValue: string): Command {
  // At the start of a word, even in double quotes, tmux would expand `~`.
  const value = quotedValue.replaceAll(format, '').replace(/^"~/, '"\\~');
  return { line: `set-option -g ${name} ${value}` };
}

export function bind(key: string, note: string, command: readonly string[]): Command {
  return ['bind-key', '-N', note, '-T', 'prefix', key, ...command];
}

/** Restores a key's old binding, or unbinds the key if it had none. */
export function rebind(key: string, old: Binding | null): Command {
  if (old === null) return ['unbind-key', '-T', 'prefix', key];
  const note = old.note === null ? '' : ` -N ${quote(old.note)}`;
  return { line: `bind-key${note}${old.line.slice('bind-key'.length)}` };
}
