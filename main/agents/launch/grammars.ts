// The command lines of the kinds, from the `--help` of the releases that the rig pins.
import { controlsOf } from '../controls/kinds';

export type Role =
  /** It may take rights away, so the agent never comes back without it. */
  | 'limit'
  /** It only adds rights. */
  | 'grant'
  | 'plain'
  /** Its value is free text or a password, which is never stored. */
  | 'text'
  /** It gives a first prompt, or part of one. */
  | 'prompt'
  /** Its value names the conversation to go on with. */
  | 'conversation'
  /** It picks or makes a conversation in another way. */
  | 'picks'
  /** It is for the first start, or for a run with no interface. */
  | 'once'
  | 'worktree'
  /** The work is not on this machine, and the flag would start it anew. */
  | 'elsewhere';

interface Subcommand {
  /** How many operands come before a prompt. */
  operands: number;
  /** Without this it is left out, and the agent comes back with its usual interface. */
  kept?: 'alone' | 'with-conversation';
  /** Its operand names the conversation. */
  resumes?: true;
}

export interface Grammar {
  /** A flag ends in `=` if it takes a value, in `?` if it may, and in `*` if it takes a list. */
  flags: Partial<Record<Role, string>>;
  subcommands?: Record<string, Subcommand>;
  /** What an operand is. A `value` is never a prompt. Left out, that is not known. */
  operand?: 'prompt' | 'folder' | 'value';
  /** As in yargs, a flag with no value takes a following `true` or `false`. */
  takesBooleans?: true;
  /** Comes before a conversation's id. */
  resume?: string;
  /** The mode in which it changes nothing unasked. */
  cautious?: string[];
  /** The modes that a key can put it in, other than those that allow everything. */
  modes?: {
    flag: string;
    /** By the flag's value, fewest rights first: what its input box or footer then shows. */
    shows: Record<string, RegExp>;
    /** Matches any other mode. A hint can hide the mode for a while, and that is no change. */
    others: RegExp;
    overruledBy?: string[];
  };
}

const claude: Grammar = {
  operand: 'prompt',
  resume: '--resume',
  cautious: ['--permission-mode', 'plan'],
  modes: {
    flag: '--permission-mode',
    shows: {
      plan: /⏸ plan mode on/,
      dontAsk: /⏵⏵ don.t ask on/,
      // A mode that is new, or whose name is cut off, is not taken for a bypass.
      default: /⏸ manual mode on|⏵⏵ (?!don.t ask on|accept edits on|auto mode on|bypass)/,
      acceptEdits: /⏵⏵ accept edits on/,
      auto: /⏵⏵ auto mode on/,
    },
    others: /⏵⏵ bypass/,
    overruledBy: ['--dangerously-skip-permissions'],
  },
  subcommands: { attach: { operands: 1, kept: 'alone' }, agents: { operands: 0, kept: 'alone' } },
  flags: {
    limit: `--permission-mode= --disallowedTools* --disallowed-tools* --tools* --agent= --agents=
      --settings= --setting-sources= --strict-mcp-config --restricted --safe-mode --bare
      --disable-slash-commands --no-chrome --plugin-dir= --plugin-url= --system-prompt-file=
      --append-system-prompt-file= --plan-mode-required`,
    grant: `--dangerously-skip-permissions --allow-dangerously-skip-permissions --allowedTools*
      --allowed-tools* --add-dir* --mcp-config* --chrome --remote-control?`,
    plain: `--model= --fallback-model= --effort= --autocompact= --betas* --brief --ide --verbose
      -d? --debug? --debug-file= --ax-screen-reader --exclude-dynamic-system-prompt-sections
      --prompt-suggestions? --remote-control-session-name-prefix= --system-prompt-snapshot=
      --teammate-mode= -n= --name=`,
    text: '--system-prompt= --append-system-prompt=',
    conversation: '-r? --resume?',
    picks: '-c --continue --fork-session --session-id= --from-pr? --teleport?',
    once: `-p --print --output-format= --input-format= --json-schema= --max-budget-usd= --max-turns=
      --include-hook-events --include-partial-messages --forward-subagent-text --file* --tmux
      --replay-user-messages --no-session-persistence --permission-prompts= --allow-account-switch
      --permission-prompt-tool= --bg --background`,
    worktree: '-w? --worktree?',
    elsewhere: '--cloud? --environment= --desktop',
  },
};

const codex: Grammar = {
  operand: 'prompt',
  resume: 'resume',
  cautious: ['--sandbox', 'read-only'],
  subcommands: {
    resume: { operands: 1, resumes: true },
    fork: { operands: 1 },
    exec: { operands: 0 },
    e: { operands: 0 },
    review: { operands: 0 },
    agents: { operands: 0, kept: 'alone' },
  },
  flags: {
    limit: `-s= --sandbox= -a= --ask-for-approval= -c= --config= -p= --profile= --enable= --disable=
      -C= --cd= --remote= --cloud --env= --oss --local-provider= --ignore-user-config --ignore-rules
      --approve-for-me --full-auto`,
    grant: `--dangerously-bypass-approvals-and-sandbox --yolo --dangerously-bypass-hook-trust
      --add-dir= --search`,
    plain: '-m= --model= --no-alt-screen --no-daemon --strict-config --remote-auth-token-env=',
    prompt: '-i* --image*',
    picks: '--last --all --include-non-interactive',
    once: `--json --color= -o= --output-last-message= --output-schema= --skip-git-repo-check --trust
      --ephemeral --thread-source= --cyber-access-program= --uncommitted --base= --commit= --title=`,
    worktree: '--worktree',
  },
};

const opencode: Grammar = {
  operand: 'folder',
  takesBooleans: true,
  resume: '--session',
  cautious: ['--agent', 'plan'],
  modes: { flag: '--agent', shows: { plan: /┃ +Plan(?: auto)? · / }, others: /┃ +[\w -]+ · / },
  subcommands: {
    attach: { operands: 1, kept: 'with-conversation' },
    run: { operands: 0 },
    pr: { operands: 1 },
  },
  flags: {
    limit: '--agent= --pure --hostname= --dir=',
    grant: '--auto --mdns --cors*',
    plain: `-m= --model= --port= --mdns-domain= --print-logs --log-level= --mini --no-replay
      --replay-limit= -u= --username=`,
    text: '-p= --password=',
    prompt: '--prompt= --command= -f* --file*',
    conversation: '-s= --session=',
    picks: '-c --continue --fork',
    once: '--format= --title= --variant= --thinking -i --interactive',
    elsewhere: '--attach=',
  },
};

const gemini: Grammar = {
  operand: 'prompt',
  takesBooleans: true,
  resume: '--resume',
  modes: {
    flag: '--approval-mode',
    shows: {
      plan: /^ *plan +Shift\+Tab to /m,
      default: /^ *Shift\+Tab to accept edits/m,
      auto_edit: /^ *auto-accept edits +Shift\+Tab to /m,
    },
    others: /^ *YOLO\b/m,
    overruledBy: ['-y', '--yolo'],
  },
  flags: {
    limit: `-s --sandbox --approval-mode= --policy= --admin-policy= --allowed-mcp-server-names=
      -e= --extensions=`,
    grant: '-y --yolo --skip-trust --allowed-tools= --include-directories=',
    plain: '-m= --model= -d --debug --screen-reader --raw-output --accept-raw-output-risk',
    prompt: '-p= --prompt= -i= --prompt-interactive= --promptInteractive=',
    conversation: '-r? --resume?',
    picks: '--session-id= --session-file=',
    once: '-o= --output-format=',
    worktree: '-w? --worktree?',
  },
};

// Of these two, only the flags that give a task or change rights are listed.
const aider: Grammar = {
  operand: 'value',
  flags: {
    grant: '--yes-always --yes',
    plain: '--model=',
    prompt: '-m= --msg= --message= -f= --message-file=',
    once: '--load= --apply= --apply-clipboard-edits --commit --lint --test --exit',
  },
};

const copilot: Grammar = {
  operand: 'value',
  flags: {
    limit: '--deny-tool* --deny-url* --available-tools* --excluded-tools*',
    grant: `--yolo --allow-all --allow-all-tools --allow-all-paths --allow-all-urls --allow-tool*
      --allow-url* --add-dir=`,
    plain: '--model= --resume?',
    prompt: '-p= --prompt= -i= --interactive=',
  },
};

const GRAMMARS = new Map<string, Grammar>([
  ...Object.entries({ claude, codex, opencode, gemini, aider, copilot }),
  ['kilo', { ...opencode, modes: undefined }],
  ['qwen', { ...gemini, modes: undefined }],
]);

/** Of any other kind, only its bypass flags and the names that all CLIs use alike are known. */
export function grammarOf(kind: string): Grammar {
  const known = GRAMMARS.get(kind);
  if (known) return known;
  const { bypass = [], command = '' } = controlsOf(kind);
  const [, subcommand] = command.split(' ');
  return {
    flags: {
      grant: bypass.filter((flag) => !flag.includes(' ')).join(' '),
      plain: '--model=',
      prompt: '--prompt= --prompt-interactive= --message=',
    },
    subcommands: subcommand ? { [subcommand]: { operands: 0, kept: 'alone' } } : {},
  };
}
