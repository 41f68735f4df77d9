// Which of an agent's variables and arguments may be stored. Pure.
import { builtInKind } from '../kinds';

export interface Variables {
  /** Stored, and unset for an agent that did not have them. */
  safe: string[];
  /** Stored too. */
  switches?: RegExp;
  /** They may restrict it, and may hold a secret as well. */
  limits?: RegExp;
  /** The kind's own. A person has to agree before it goes on without one. */
  own: RegExp;
}

/** Shells, terminals and launchers set these anew for each command. */
const AMBIENT =
  /^(?:_|(?:OLD)?PWD|SHLVL|SHELL|TERM\w*|COLOR\w*|TMUX(?:_PANE)?|PS\d|LINES|COLUMNS|npm_\w+|INIT_CWD|NODE|EDITOR)$/;
const CONFINES = /proxy$|sandbox|^(?:LD_PRELOAD|DYLD_INSERT_LIBRARIES)$/i;
/** These choose the account or the cluster that a tool acts on. */
const SELECTS_ACCOUNT = /_(?:PROFILE|CONTEXT|ACCOUNT|ROLE_ARN)$|^KUBECONFIG$/;
/** Each login has its own, and tmux gives a new pane those of the latest. */
const OF_LOGIN =
  /^(?:SSH_\w+|(?:WAYLAND_)?DISPLAY|XAUTHORITY|WINDOWID|KRB5CCNAME|DBUS_\w+|XDG_(?:SESSION|RUNTIME)_\w+|LANG|LC_\w+)$/;
// Codex's `env_key` and `env_http_headers` hold only the names of variables.
const SECRET_NAME = String.raw`(?:(?<!\benv_)key|token|secret|passw(?:or)?d|authorization|credentials?|cookie)`;
const NAMES_SECRET = new RegExp(String.raw`^[\w.-]*${SECRET_NAME}$`, 'i');
const SECRETS = [
  new RegExp(String.raw`${SECRET_NAME}\\?["']?\s*[=:]\s*\S`, 'i'),
  // A flag and its value within one word, as in a command or a list.
  new RegExp(String.raw`(?<![\w-])--?[\w-]*${SECRET_NAME}[\\"',\s]+\S`, 'i'),
  /\/\/[^/\s]+@|\bBearer |\b(?:sk-|gh[pousr]_|github_pat_|glpat-|xox\w-|AKIA|AIza|eyJ)[\w-]{8}/,
  /:\/\/[^\s"']*\?[^\s"']*=/,
  // Settings given as JSON or TOML can hold a secret among any variables, arguments or headers.
  /\b(?:env|args|(?!env_)\w*headers|shell_environment_policy\.set)(?:\.[\w"-]+)*\\?["']?\s*[=:]/,
];
const INSTRUCTIONS = /(?:prompt|instructions)"?\s*[=:]/i;

function variablesOf(kind: string): Variables | undefined {
  return builtInKind(kind)?.variables;
}

function safeNames(kind: string): string[] {
  return ['HOME', 'PATH', ...(variablesOf(kind)?.safe ?? [])];
}

export function isSafe(kind: string, name: string): boolean {
  return safeNames(kind).includes(name) || (variablesOf(kind)?.switches?.test(name) ?? false);
}

export function isAmbient(name: string): boolean {
  return AMBIENT.test(name);
}

export function isOfLogin(name: string): boolean {
  return OF_LOGIN.test(name);
}

/** Whether another value could give the agent other rights. */
export function affectsRights(kind: string, name: string): boolean {
  return lossOf(kind, name) !== 'harmless' || NAMES_SECRET.test(name);
}

/** How risky it is to start an agent again without this variable. */
export function lossOf(kind: string, name: string): 'unsafe' | 'doubtful' | 'harmless' {
  const { limits, own } = variablesOf(kind) ?? {};
  if (limits?.test(name)) return 'unsafe';
  const mayLimit = CONFINES.test(name) || SELECTS_ACCOUNT.test(name) || own?.test(name);
  return mayLimit && !NAMES_SECRET.test(name) ? 'doubtful' : 'harmless';
}

export function isSecret(word: string, before = ''): boolean {
  const isNamed = NAMES_SECRET.test(before) && /^(?:-|[A-Z_]+$)/.test(before) && word[0] !== '-';
  return isNamed || SECRETS.some((pattern) => pattern.test(word));
}

/** Whether the words hold a secret, instructions for the model, or a variable that is not safe. */
export function holdsPrivate(kind: string, words: string[]): boolean {
  return words.some((word, at) => {
    const name = /^([A-Z_][A-Z\d_]*)=/.exec(word)?.[1];
    const isVariable = name !== undefined && !isSafe(kind, name);
    return isVariable || isSecret(word, words[at - 1]) || INSTRUCTIONS.test(word);
  });
}
