// The `commandLine` of a definition: what each of a kind's flags and subcommands means.
import { controlsOf } from '../controls';
import { builtInKind } from '../kinds';

export type Role =
  /** It may take rights away, so the agent is never started again without it. */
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
  /** Without this it is left out, and the agent restarts with its usual interface. */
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
  /**
   * Whether its flags bypass its permission checks, where that has more spellings than the
   * `bypass` of its controls. `valuesOf` gives the values of the named flags in order, with `true`
   * or `false` for a switch.
   */
  isBypassed?: (valuesOf: (...names: string[]) => string[]) => boolean;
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

/** Without a `commandLine`, only the bypass flags and the flags common to all CLIs are known. */
export function grammarOf(kind: string): Grammar {
  const known = builtInKind(kind)?.commandLine;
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
