// The `controls` of a definition: how a kind is started, answered and typed into.
import type { Kind } from '../kind';
import { BUILT_IN, builtInKind } from '../kinds';

/** How a kind's questions take text and boxes. Set only where the real CLI was seen to. */
export interface FormControls {
  /** Matches a dialog whose empty text field has the keys, where the cursor's label does not tell. */
  emptyField?: RegExp;
  /** A list of boxes is left by Tab, or else by Enter on a button under it. */
  afterBoxes?: 'tab';
  /** The label of a box that the agent adds, to tick all the others. */
  selectAll?: string;
  /** The page that follows the last question, and the key that submits it. */
  review?: { shows: RegExp; key: string };
  /** Tab turns the option that denies a permission into a field for the reason. */
  takesReason?: boolean;
}

export interface Controls {
  forms?: FormControls;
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
    /** The mark that leads what is typed, where it can be other than the usual ones. */
    prompt?: RegExp;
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
  /** A box for the reason, which a denial may open. Nothing is denied until Enter is pressed there. */
  denyBox?: { shows: RegExp; empty: RegExp };
  /** Matches a screen on which a menu lies over the rest and takes the keys. */
  covered?: RegExp;
  /** Matches a prompt that a start-up dialog may be about to replace. */
  unsettled?: RegExp;
  /** Its turns run in a daemon and outlive it, unless this key ends them first. */
  endTurnKey?: string;
}

export function controlsOf(kind: string): Controls {
  return builtInKind(kind)?.controls ?? {};
}

/** A kind that borrows another's rules also takes that one's controls. */
export function screenControlsOf({ id, ruleSets: [{ detector }] }: Kind): Controls {
  const owners = BUILT_IN.filter(({ detectors }) => detectors[0] === detector);
  return controlsOf((owners.find((owner) => owner.id === id) ?? owners[0])?.id ?? id);
}
