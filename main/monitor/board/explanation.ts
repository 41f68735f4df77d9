// Says how an agent's state came about: its rules, and the evidence that decided. Pure.
import { explain, type Context, type Kind } from '../../agents';
import type { Explanation } from '../../model/explanation';
import type { State } from '../../model/states';
import type { Screen } from '../../model/verdict';
import type { Running } from '../state/agent-list';

/** For a screen that is read as the board reads it. */
export interface OnBoard {
  row: Running;
  state: State;
}

export function explanationOf(
  kind: Kind,
  screen: Screen,
  context: Context | undefined,
  onBoard: OnBoard | undefined,
): Omit<Explanation, 'held'> {
  const { verdict, tried } = explain(kind, screen, context);
  const { decision, records } = onBoard?.row ?? {};
  const { by = 'screen', native = null, report = null, conflict } = decision ?? {};
  const decided = decision && by !== 'screen' ? decision.verdict : verdict;
  const { rule, evidence, reason, summary, activity, background, question } = decided;
  return {
    state: onBoard?.state ?? (verdict.state === 'hidden' ? 'unknown' : verdict.state),
    ...{ rule, evidence, reason, summary, activity, background },
    kind: kind.id,
    screenState: verdict.state,
    decidedBy: by,
    native: native && { state: native.state, evidence: native.evidence, sure: native.sure },
    report: report && {
      state: report.state,
      at: new Date(report.at).toISOString(),
      overruled: conflict?.overruled ?? false,
    },
    nativeFault: records?.fault ?? null,
    question: question && {
      text: question.text,
      complete: question.missing === null,
      options: question.options.map((label) => ({ label })),
    },
    tried,
  };
}
