// Decides an agent's state from its screen, its own status and the latest report. Pure.
import { withLastReply } from '../../agents/records/last-reply';
import type { ConversationStatus } from '../../agents/records/reader';
import { withNativeRequest } from '../../agents/records/tie-request';
import type { NativeStatus, Report } from '../../model/evidence';
import { clip, oneLine } from '../../model/text';
import type { Verdict } from '../../model/verdict';

/** Since when the screen has contradicted the report that was made at `reportAt`. */
export interface ReportConflict {
  reportAt: number;
  since: number | null;
  /** Contradicted for long enough. It never counts again. */
  overruled: boolean;
}

export interface Evidence {
  screen: Verdict;
  native: NativeStatus | null;
  report: Report | null;
  conversation?: ConversationStatus | null;
  /** Its own records show that it has been given nothing yet. */
  unprompted: boolean;
  /** Its conversation is as an earlier process left it, so how that ended is no news. */
  isReopened?: boolean | undefined;
  /** The state that was last decided for it. */
  previous: Verdict['state'];
}

export interface Decision {
  verdict: Verdict;
  by: 'screen' | 'native' | 'report';
  native: NativeStatus | null;
  report: Report | null;
  conflict: ReportConflict | null;
}

type Claim = Pick<
  NativeStatus,
  'state' | 'reason' | 'dialog' | 'evidence' | 'background' | 'interrupted'
>;

/** Agents fire no hook on Esc, on a denial or when killed. */
const OVERRULE_MS = 2000;

/** For each state that a source can claim, the screens that do not contradict it. */
const AGREES: Record<Claim['state'], Verdict['state'][]> = {
  blocked: ['blocked'],
  error: ['error'],
  retrying: ['retrying'],
  working: ['working', 'retrying'],
  idle: ['idle', 'new', 'error'],
};

export function decide(evidence: Evidence, before: ReportConflict | null, now: number): Decision {
  const { screen, native, conversation } = evidence;
  const decision = decideState(evidence, before, now);
  let verdict = withNativeRequest(decision.verdict, native);
  if (conversation && saysNothing(screen)) {
    const activity = conversation.hasOpenCall ? 'executing' : verdict.activity;
    verdict = { ...verdict, summary: conversation.summary, activity };
  }
  // While the records are behind the screen, their last reply is not the end of the turn.
  const isUpToDate = native === null || native.state === 'idle';
  if (conversation && isUpToDate) verdict = withLastReply(verdict, conversation);
  // Drawing the old conversation can look like a turn.
  if (evidence.isReopened && verdict.state === 'idle') verdict = { ...verdict, interrupted: true };
  return { ...decision, verdict };
}

function decideState(evidence: Evidence, before: ReportConflict | null, now: number): Decision {
  const { screen, native, report } = evidence;
  const conflict = report && conflictOf(report, screen, before, now);
  const common = { native, report, conflict };
  const alone: Decision = { ...common, verdict: screen, by: 'screen' };
  const weigh = (by: 'native' | 'report', claim: Claim): Decision => ({
    ...common,
    by,
    verdict: refine(by, claim, evidence),
  });

  if (screen.state === 'blocked') return alone;
  // A failure stays in the record after the person has cleared it from the screen.
  const cleared = native?.state === 'error' && AGREES.idle.includes(screen.state);
  // An agent is at its prompt after a failed turn too, and only its conversation tells the two apart.
  const failure = isUnread(screen) && native?.state === 'idle' && evidence.conversation?.failure;
  if (native?.sure && failure && !evidence.isReopened)
    return weigh('native', { ...native, state: 'error', reason: failure });
  if (native?.sure) return cleared ? alone : weigh('native', native);
  if (report && !conflict?.overruled) {
    const reason = report.reason ? clip(oneLine(report.reason), 300) : null;
    // A report does not say what is asked, so it is never taken for a permission.
    return weigh('report', {
      ...report,
      reason,
      dialog: 'question',
      evidence: `reported ${report.state}`,
    });
  }
  // A record that is matched only by title cannot tell a dialog from a running tool, so it does not
  // decide while an overlay hides the screen.
  return native && !native.mayBeBlocked && isUnread(screen) ? weigh('native', native) : alone;
}

function isUnread(screen: Verdict): boolean {
  return saysNothing(screen) && screen.state !== 'hidden';
}

/** The `headless` rule reads the command line, and knows only that the process lives. */
function saysNothing({ state, rule }: Verdict): boolean {
  return state === 'unknown' || state === 'hidden' || rule === 'headless';
}

function conflictOf(
  report: Report,
  screen: Verdict,
  before: ReportConflict | null,
  now: number,
): ReportConflict {
  const known = before?.reportAt === report.at ? before : null;
  if (known?.overruled) return known;
  if (saysNothing(screen) || AGREES[report.state].includes(screen.state)) {
    return { reportAt: report.at, since: null, overruled: false };
  }
  // With no earlier look, the screen may have been like this ever since the report.
  const since = known ? (known.since ?? now) : report.at;
  return { reportAt: report.at, since, overruled: Math.abs(now - since) >= OVERRULE_MS };
}

function refine(by: string, claim: Claim, { screen, previous, unprompted }: Evidence): Verdict {
  const background = screen.background || claim.background === true;
  const interrupted = screen.interrupted || claim.interrupted === true;
  const agreeing = AGREES[claim.state];
  const kept = screen.state === 'hidden' && agreeing.includes(previous);
  if (kept || agreeing.includes(screen.state)) return { ...screen, background, interrupted };
  return {
    ...screen,
    state: claim.state === 'idle' && unprompted ? 'new' : claim.state,
    rule: by,
    evidence: [claim.evidence],
    reason: claim.reason,
    dialog: claim.state === 'blocked' ? (claim.dialog ?? 'other') : null,
    asks: null,
    limit: null,
    background,
    interrupted,
  };
}
