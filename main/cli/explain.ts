import { explain } from '../agents';
import { HOLD_REASONS, planAlerts } from '../alerts/plan';
import type { NativeStatus, ReportedState } from '../model/evidence';
import type { State } from '../model/states';
import type { RuleTrial, Verdict } from '../model/verdict';
import type { Decision } from '../monitor/state/decide';
import type { Station } from '../api/station';
import { subjectInFile, subjectInPane } from './explain-subject';
import { fieldsAt } from './field';
import { withStation } from './once';
import { saveRecording } from './save-recording';
import { UsageError } from './usage-error';

export interface ExplainOptions {
  kind?: string;
  file?: string;
  title?: string;
  save?: string;
  state?: string;
  json?: boolean;
}

/** The output of `explain --json`. */
interface Explanation extends Pick<
  Verdict,
  'rule' | 'evidence' | 'reason' | 'summary' | 'activity' | 'background'
> {
  state: State;
  kind: string;
  /** What this screen alone says, without what went before it. */
  screenState: Verdict['state'];
  /** Which evidence decided. Where it is not the screen, `rule` may be this word too. */
  decidedBy: Decision['by'];
  /** What the agent's own records say, and what a hook or a script last reported. */
  native: Pick<NativeStatus, 'state' | 'evidence' | 'sure'> | null;
  report: { state: ReportedState; at: string; overruled: boolean } | null;
  /** Why its own records could not be read. */
  nativeFault: string | null;
  question: { text: string; complete: boolean; options: { label: string }[] } | null;
  /** Why the episode gets no alert now. */
  held: keyof typeof HOLD_REASONS | null;
  tried: RuleTrial[];
}

const DECIDERS = { screen: 'its screen', native: 'its own records', report: 'a report' };

export function explainCommand(target: string | undefined, options: ExplainOptions): Promise<void> {
  const { file, kind, title, save, state, json } = options;
  if ((target === undefined) === (file === undefined)) {
    throw new UsageError('Give either a target or --file.');
  }
  if (title !== undefined && file === undefined) throw new UsageError('--title goes with --file.');
  if (state !== undefined && save === undefined) throw new UsageError('--state goes with --save.');

  return withStation(async (station) => {
    const { problem } = station.settingsFile;
    if (problem) console.error(problem.message);
    const subject =
      file === undefined
        ? await subjectInPane(station, target ?? '', kind)
        : await subjectInFile(station, file, kind, title);
    const { verdict, tried } = explain(subject.kind, subject.screen, subject.context);
    if (save !== undefined) saveRecording(save, subject, state ?? verdict.state);

    const witness = subject.agent && station.monitor.witnesses.of(subject.agent.id);
    const { by = 'screen', native = null, report = null, doubt } = witness?.decision ?? {};
    const decided = witness?.decision && by !== 'screen' ? witness.decision.verdict : verdict;
    const { rule, evidence, reason, summary, activity, background, question } = decided;
    const explanation: Explanation = {
      state: subject.agent?.state ?? (verdict.state === 'hidden' ? 'unknown' : verdict.state),
      ...{ rule, evidence, reason, summary, activity, background },
      kind: subject.kind.id,
      screenState: verdict.state,
      decidedBy: by,
      native: native && { state: native.state, evidence: native.evidence, sure: native.sure },
      report: report && {
        state: report.state,
        at: new Date(report.at).toISOString(),
        overruled: doubt?.overruled ?? false,
      },
      nativeFault: witness?.follower.fault ?? null,
      question: question && {
        text: question.text,
        complete: question.missing === null,
        options: question.options.map((label) => ({ label })),
      },
      held: subject.agent ? holdReason(station, subject.agent.id) : null,
      tried,
    };
    console.log(json ? JSON.stringify(explanation) : describe(explanation).join('\n'));
  });
}

function holdReason(station: Station, agent: string): Explanation['held'] {
  const { monitor, ledger, settingsFile, now } = station;
  const board = station.board();
  // One reading cannot tell a flicker, so that is never given as the reason.
  const needs = monitor.needs(board).map((need) => ({ ...need, steady: true }));
  const { settings } = settingsFile;
  const situation = {
    board,
    needs,
    ledger,
    settings,
    presence: monitor.presence,
    unheardOf: [],
    now: now(),
  };
  return planAlerts(situation).held.get(agent) ?? null;
}

function describe(it: Explanation): string[] {
  const field = fieldsAt(10);
  const differs = it.screenState !== it.state;
  return [
    ...field('state', [differs ? `${it.state} (the screen alone: ${it.screenState})` : it.state]),
    ...field('kind', [it.kind]),
    ...field('by', [it.native || it.report ? DECIDERS[it.decidedBy] : null]),
    ...field('native', [it.native?.evidence ?? it.nativeFault]),
    ...field('report', [
      it.report &&
        `${it.report.state} at ${it.report.at}${it.report.overruled ? ', overruled by the screen' : ''}`,
    ]),
    ...field('rule', [it.rule ?? 'none matched']),
    ...field('evidence', it.evidence),
    ...field('reason', [it.reason]),
    ...field('question', it.question?.text.split('\n') ?? []),
    ...field('options', it.question?.options.map(({ label }, at) => `${at + 1}. ${label}`) ?? []),
    ...field('summary', [it.summary]),
    ...field('no alert', [it.held && HOLD_REASONS[it.held]]),
    ...field(
      'tried',
      it.tried.map(({ matched, rule, state, note }) =>
        [matched ? '✓' : '·', rule, `(${state})`, note && `– ${note}`].filter(Boolean).join(' '),
      ),
    ),
  ];
}
