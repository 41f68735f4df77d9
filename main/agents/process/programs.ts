// Works out which program a process really is, through interpreters and launchers.
import type { ProcessNode } from '../../model/process';

export interface Program {
  /** The names by which it may be known. */
  names: string[];
  /** The files that it may have been started from. */
  paths: string[];
  /** Its first operand, if that is the path of a JavaScript file. */
  script?: string | undefined;
  /** The package or module that a launcher was asked for. */
  package: string | null;
  args: string[];
}

const INTERPRETER = /^(?:node(?:js)?|bun|deno|tsx|(?:python|pypy)[\d.]*t?|(?:ba|z|da|k)?sh|fish)$/i;
const INLINE_CODE = /^(?:-[a-z]*c|-e|-p|--eval|--print)$/;
const TAKES_VALUE =
  /^(?:-[rWXo]|--(?:require|import|loader|env-file|package|from|with|python|spec|project|directory))$/;
const LAUNCHER =
  /^(?:npx|bunx|pnpx|uvx|(?:npm|pnpm|yarn|bun) (?:exec|dlx|x)|uv (?:tool )?run|pipx run)(?= )/;
const NIX_AFFIX = /^\.(.+?)(?:-(?:un)?wr?a?p?p?e?d?_*)*$/;
const RELEASE_SUFFIX = /-(?:v?\d+\.\d|aarch64|x86_64|arm64|x64|linux|darwin|macos).*$/;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The name without affixes such as those in `.codex-wrapped`, `grok-1.0.30-mac` or `x.exe`. */
function plainName(path: string): string {
  return baseName(path)
    .replace(/^-|\.exe$/g, '')
    .replace(NIX_AFFIX, '$1')
    .replace(RELEASE_SUFFIX, '');
}

/** A process that has retitled itself has its whole command line in one argument. */
export function wordsOf({ argv, name }: ProcessNode): string[] {
  const words = argv.filter(Boolean);
  const [first = name] = words;
  return words.length <= 1 && !first.startsWith('/') ? first.split(' ') : words;
}

/** The arguments from the first that is neither an option nor an option's value. */
function fromOperand(args: string[]): string[] {
  const index = args.findIndex(
    (arg, place) => !arg.startsWith('-') && !TAKES_VALUE.test(args[place - 1] ?? ''),
  );
  return index < 0 ? [] : args.slice(index);
}

function launched(words: string[]): Program | null {
  const [command = '', ...rest] = words;
  const launcher = LAUNCHER.exec([plainName(command), ...rest.slice(0, 3)].join(' '))?.[0];
  if (launcher === undefined) return null;
  const [target, ...args] = fromOperand(words.slice(launcher.split(' ').length));
  if (target === undefined) return null;
  const name = target.replace(/(?<=.)(?:@|==).*/, '');
  return { names: name.includes('/') ? [] : [name], paths: [], package: name, args };
}

function interpreted(args: string[]): Program | null {
  const operands = fromOperand(args[0] === 'run' ? args.slice(1) : args);
  const options = args.slice(0, args.length - operands.length);
  const [script, ...rest] = operands;
  if (script === undefined || options.some((option) => INLINE_CODE.test(option))) return null;
  if (options.at(-1) === '-m') return { names: [], paths: [], package: script, args: rest };
  const names = [baseName(script), plainName(script)];
  return launched(operands) ?? { names, paths: [script], package: null, args: rest };
}

/** The process itself, and then what it runs if it is an interpreter or a launcher. */
export function programsOf(process: ProcessNode): Program[] {
  const words = wordsOf(process);
  const [command = '', ...args] = words;
  const paths = [command, process.executable?.replace(/ \(deleted\)$/, '') ?? ''].filter(Boolean);
  const names = [process.name, ...paths].flatMap((path) => [baseName(path), plainName(path)]);
  const inner = launched(words) ?? (INTERPRETER.test(plainName(command)) && interpreted(args));
  // The kernel names a script's process after the script, whose arguments are the inner ones.
  const script = fromOperand(args)[0]?.match(/^\/.*\.js$/)?.[0];
  const own = { names, paths, script, package: null, args: inner ? inner.args : args };
  return inner ? [own, inner] : [own];
}
