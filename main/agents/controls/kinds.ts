// How each kind is started and worked. Reading its state is the business of ../kinds/.
import type { Kind } from '../kind';
import { BUILT_IN } from '../kinds';

export interface Controls {
  /** Without one, the kind's first process name starts it. */
  command?: string;
  /** The words that make it run without asking. The first is the one that Panelight adds. */
  bypass?: string[];
  /** Matches its input box or footer while it runs that way. */
  bypassShows?: RegExp;
  /** Set where the real CLI was seen to always draw its input box when it takes a message. */
  box?: {
    /** What it shows while empty. On a screen with colours, it also has to be faint or grey. */
    placeholder?: RegExp;
    /** Its last line names the mode and the model. */
    modeLine?: boolean;
    /** Nothing marks its end, so a draft runs on under the prompt. */
    runsOn?: boolean;
    /** Matches it while what is typed runs as a shell command. */
    shellMode: RegExp;
  };
  /** Matches its footer while the text in the box is only a suggestion. */
  suggests?: RegExp;
  /** The rules of dialogs in which a digit does not answer. */
  noDigits?: string[];
  /** Matches a dialog in which a text field takes the keys. */
  typing?: RegExp;
  /** The rules of dialogs whose last option is a text field while the cursor is on it. */
  endsInField?: string[];
  /** Refuses a permission, where that option has no digit or its digit opens a text field. */
  denyKey?: string;
  /** Matches a screen on which a menu lies over the rest and takes the keys. */
  covered?: RegExp;
  /** Matches a screen on which a dialog has been answered, but is still drawn. */
  answered?: RegExp;
  /** Matches a prompt that a start-up dialog may be about to replace. */
  unsettled?: RegExp;
  /** Its turns run in a daemon and outlive it, unless this key ends them first. */
  endTurnKey?: string;
}

const BANG = /^[ │]*!(?: |$)/m;
const YOLO: Controls = { bypass: ['--yolo'] };

const opencode: Controls = {
  bypass: ['--auto'],
  bypassShows: /┃ +\w+ auto · /,
  box: { placeholder: /^Ask anything(?:…|\.\.\.)/, modeLine: true, shellMode: /┃ +Shell\b.*\n *╹/ },
  denyKey: 'Escape',
  typing: /^ *\d+\. (?:\[.\] )?Type your own answer\n +\S/m,
  covered: / {4}[A-Z][\w ]+ {8,}esc(?: {2}|$)/m,
};

const CONTROLS: Record<string, Controls> = {
  claude: {
    bypass: ['--dangerously-skip-permissions', '--permission-mode bypassPermissions'],
    bypassShows: /⏵⏵ bypass permissions on/,
    // During a turn, the inline renderer leaves the input box drawn under a menu.
    covered:
      /^❯ describe a task for a new session|(?:^─{3,}\n(?:(?: .*)?\n)* .*|·\s+)\besc\s+to\s+(?:cancel|close|go\s+back)\n+─{3}.*\n❯/m,
    // Tab turns a bare Yes or No into a field.
    typing: /^ *Do you want to [^?]+\?\s+(?:❯ 1\. Yes,|1\. Yes[^]*❯ \d\. No,(?![^]*\(esc\)))/m,
    endsInField: ['question', 'plan'],
    box: {
      placeholder:
        /^(?:Try "[^"]*"?|Press up to edit queued messages|Send a message to try again|Once fixed, send a message)$/,
      shellMode: BANG,
    },
  },
  codex: {
    bypass: ['--dangerously-bypass-approvals-and-sandbox', '--yolo'],
    box: { placeholder: /^Ask Codex to do anything$/, shellMode: BANG },
    noDigits: ['start-up'],
    typing: /\besc to clear notes/,
    endTurnKey: 'Escape',
  },
  gemini: {
    bypass: ['--yolo', '-y', '--approval-mode yolo'],
    bypassShows: /^ *YOLO\b/m,
    endsInField: ['question', 'plan'],
    unsettled: /\buntrusted\b/,
    answered: /╯\s+Gemini CLI is restarting[^╯]*$/,
    box: { placeholder: /^Type your message or @/, runsOn: true, shellMode: BANG },
  },
  opencode,
  kilo: { ...opencode, bypass: undefined },
  qwen: { bypass: ['--yolo', '-y', '--approval-mode yolo'] },
  grok: {
    bypass: ['--always-approve', '--yolo'],
    suggests: /^(?![^]*Enter:)[^]*:accept suggestion/,
  },
  copilot: { bypass: ['--yolo', '--allow-all'], denyKey: 'Escape' },
  cursor: { ...YOLO, command: 'cursor-agent' },
  amp: { bypass: ['--dangerously-allow-all'] },
  kimi: YOLO,
  kiro: { command: 'kiro-cli chat', bypass: ['--trust-all-tools'] },
  omp: { bypass: ['--auto-approve'] },
  agy: { bypass: ['--dangerously-skip-permissions'] },
  devin: { bypass: ['--permission-mode bypass'] },
  hermes: YOLO,
  qodercli: YOLO,
  maki: YOLO,
  aider: { bypass: ['--yes-always'] },
  goose: { command: 'goose session' },
  crush: YOLO,
};

export function controlsOf(kind: string): Controls {
  return Object.hasOwn(CONTROLS, kind) ? (CONTROLS[kind] ?? {}) : {};
}

/** A kind that borrows another's rules is worked as that one is. */
export function screenControlsOf({ id, ruleSets: [{ detector }] }: Kind): Controls {
  const owners = BUILT_IN.filter(({ detectors }) => detectors[0] === detector);
  return controlsOf((owners.find((owner) => owner.id === id) ?? owners[0])?.id ?? id);
}
