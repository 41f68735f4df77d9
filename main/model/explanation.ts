// Why a screen was read as it was.
import type { NativeStatus, ReportedState } from './evidence';
import type { State } from './states';
import type { RuleTrial, Screen, Verdict } from './verdict';

/** The output of `explain --json`. */
export interface Explanation extends Pick<
  Verdict,
  'rule' | 'evidence' | 'reason' | 'summary' | 'activity' | 'background'
> {
  state: State;
  kind: string;
  /** What this screen alone says, without what went before it. */
  screenState: Verdict['state'];
  /** Which evidence decided. Where it is not the screen, `rule` may be this word too. */
  decidedBy: 'screen' | 'native' | 'report';
  /** What the agent's own records say, and what a hook or a script last reported. */
  native: Pick<NativeStatus, 'state' | 'evidence' | 'sure'> | null;
  report: { state: ReportedState; at: string; overruled: boolean } | null;
  /** Why its own records could not be read. */
  nativeFault: string | null;
  question: { text: string; complete: boolean; options: { label: string }[] } | null;
  /** Why the episode gets no alert now. */
  held: string | null;
  tried: RuleTrial[];
}

export interface Explained {
  explanation: Explanation;
  /** `held`, in words. */
  whyHeld: string | null;
  /** What `explain --save` stores: the screen, its own state, and the agent's version. */
  screen: Screen;
  version: string | null;
  /** Broken settings may be why a rule is missing. */
  settingsProblem: string | null;
}

/** One open pane, read by rules that are being edited. */
export interface PaneTrial {
  /** Opaque: what `pinPane` takes. */
  pane: string;
  location: string;
  command: string;
  /** The kind that Panelight takes it for now. */
  kind: string | null;
  pinned: boolean;
  screen: string;
  verdict: Verdict;
  tried: RuleTrial[];
}
