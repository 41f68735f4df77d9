// Types that explain how an agent's state was decided.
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
  /** The state according to this screen alone, ignoring earlier screens. */
  screenState: Verdict['state'];
  /** Which evidence decided the state. If it was not the screen, `rule` may hold the same value. */
  decidedBy: 'screen' | 'native' | 'report';
  /** What the agent's own records say, and what a hook or a script last reported. */
  native: Pick<NativeStatus, 'state' | 'evidence' | 'sure'> | null;
  report: { state: ReportedState; at: string; overruled: boolean } | null;
  /** Why the agent's own records could not be read. */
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
  /** What `explain --save` stores, together with the agent's `version`. */
  screen: Screen;
  version: string | null;
  /** Broken settings may be why a rule is missing. */
  settingsProblem: string | null;
}

/** How one open pane is classified by rules that are being edited. */
export interface PaneTrial {
  /** An opaque key to pass to `pinPane`. */
  pane: string;
  location: string;
  command: string;
  /** The kind that Panelight currently detects in the pane. */
  kind: string | null;
  pinned: boolean;
  screen: string;
  verdict: Verdict;
  tried: RuleTrial[];
}
