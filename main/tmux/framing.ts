// Wraps commands in markers, to separate their output and status from those of the user's hooks. A
// hook runs in the client that fired it, so it prints there and its failure is reported as that
// client's. Pure.
import { newMarker, script, type Step } from './syntax';

export interface Framed {
  script: string;
  /** Null if the server did not reach the end of the script. */
  read(stdout: string): { output: string; succeeded: boolean } | null;
}

/** The type of the output between one marker and the next. */
type Part = 'format' | 'listed' | 'screen' | 'noise' | 'ok' | 'end';

/**
 * These commands take no format that could hold an end marker, so a hook's output may follow
 * theirs.
 */
const UNFORMATTED: Record<string, Part> = {
  'capture-pane': 'screen',
  'show-options': 'listed',
  'show-environment': 'listed',
  'list-keys': 'listed',
};
const VARIABLE = /#\{([@\w-]+)\}/g;
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', r: '\r', v: '\v' };
/** tmux 3.4 prints a backslash before a `$` that a letter follows. On macOS any letter counts. */
const DOLLARS = [
  { probe: '$a', added: /\\(?=\$[A-Za-z_{])/g },
  { probe: '$é', added: /\\(?=\$\P{ASCII})/gu },
];

/** With `checked`, each command reports its success. Without it, `succeeded` is meaningless. */
export function frame(commands: readonly Step[], checked: boolean): Framed {
  const marker = newMarker();
  const mark = (part: Part): string => `${marker}${part}:`;
  // `list-commands` is the only command that prints a format and fires no hook.
  const print = (text: string): string => script([['list-commands', '-F', text, 'list-commands']]);

  function line(command: Step): string {
    if ('line' in command) return command.line;
    if ('when' in command) {
      const branches = [command.then, command.otherwise ?? []].filter((one) => one.length > 0);
      const bodies = branches.map((branch) => branch.map(line).join(' ; '));
      return script([['if-shell', '-F', '-t', command.pane, command.when, ...bodies]]);
    }
    const part = UNFORMATTED[command[0] ?? ''];
    if (part) return `${print(mark(part))} ; ${script([command])}`;
    const at = formatIndex(command);
    if (at === null) return script([command]);
    // Quoted, because tmux 3.4 and 3.5 print control characters as escapes but do not escape `\`.
    const format = command[at]?.replace(VARIABLE, '#{q:$1}');
    return script([command.with(at, `${mark('format')}${format}${mark('noise')}`)]);
  }

  // A command that fails skips the rest of its line. A hook that fails does not.
  const lines = commands.map((one) => line(one) + (checked ? ` ; ${print(mark('ok'))}` : ''));
  const end = print(mark('end') + DOLLARS.map(({ probe }) => probe).join(''));
  return {
    script: [...lines, end].join('\n'),
    read(stdout) {
      const parts = stdout
        .split(marker)
        .slice(1)
        .map((part) => {
          const colon = part.indexOf(':');
          return { kind: part.slice(0, colon) as Part, text: part.slice(colon + 1) };
        });
      const last = parts.at(-1);
      if (last?.kind !== 'end') return null;
      const faults = DOLLARS.filter(({ probe }) => last.text.includes(`\\${probe}`));
      const mend = (text: string): string =>
        faults.reduce((mended, { added }) => mended.replace(added, ''), text);
      const output = parts.map(({ kind, text }) => {
        if (kind === 'format') return `${unquote(mend(text))}\n`;
        if (kind === 'listed') return mend(text.slice(1));
        return kind === 'screen' ? text.slice(1) : '';
      });
      const worked = parts.filter(({ kind }) => kind === 'ok').length;
      return { output: output.join(''), succeeded: worked === commands.length };
    },
  };
}

/** The index of the word that holds the format which the command prints, or null. */
function formatIndex(words: readonly string[]): number | null {
  const [name = '', flag] = words;
  if (name === 'display-message') return flag === '-p' ? words.length - 1 : null;
  const prints = name.startsWith('list-') || (/^(?:new|split)-/.test(name) && words.includes('-P'));
  return prints && words.includes('-F') ? words.indexOf('-F') + 1 : null;
}

function unquote(text: string): string {
  return text.replace(/\\([0-7]{3}|[^])/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (CONTROLS[code] ?? code),
  );
}

/** What `capture-pane` printed of a pane of that height, without what a hook printed after it. */
export function firstRows(output: string, height: number): string {
  let end = 0;
  for (let row = 0; row < height && end < output.length; row++) {
    end = output.indexOf('\n', end) + 1 || output.length;
  }
  return output.slice(0, end);
}
