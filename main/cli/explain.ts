import { explain } from '../agents';
import { HOLD_REASONS, planAlerts } from '../alerts/plan';
import type { State } from '../model/states';
import { oneLine } from '../model/text';
import type { RuleTrial, Verdict } from '../model/verdict';
import type { Station } from '../service/station';
import { subjectInFile, subjectInPane } from './explain-subject';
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
  question: { text: string; options: { label: string }[] } | null;
  /** Why the episode gets no alert now. */
  held: keyof typeof HOLD_REASONS | null;
  tried: RuleTrial[];
}

export function explainCommand(target: string | undefined, options: ExplainOptions): Promise<void> {
  const { file, kind, title, save, state, json } = options;
  if ((target === undefined) === (file === undefined)) {
    throw new UsageError('Give either a target or --file.');
  }
  if (title !== undefined && file === undefined) throw new UsageError('--title goes with --file.');
  if (state !== undefined && save === undefined) throw new UsageError('--state goes with --save.');

  return withStation(async (station) => {
    const { path, fault } = station.settingsFile;
    if (fault) console.error(`Your own rules are not in use, because ${path} is broken: ${fault}`);
    const subject =
      file === undefined
        ? await subjectInPane(station, target ?? '', kind)
        : await subjectInFile(station, file, kind, title);
    const { verdict, tried } = explain(subject.kind, subject.screen, subject.context);
    if (save !== undefined) saveRecording(save, subject, state ?? verdict.state);

    const { rule, evidence, reason, summary, activity, background, question } = verdict;
    const explanation: Explanation = {
      state: subject.agent?.state ?? (verdict.state === 'hidden' ? 'unknown' : verdict.state),
      ...{ rule, evidence, reason, summary, activity, background },
      kind: subject.kind.id,
      screenState: verdict.state,
      question: question && { ...question, options: question.options.map((label) => ({ label })) },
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
  const field = (name: string, lines: (string | null)[]): string[] =>
    lines
      .filter((line) => line !== null)
      .map((line, index) => `${(index === 0 ? name : '').padEnd(10)}${oneLine(line)}`);
  const differs = it.screenState !== it.state;
  return [
    ...field('state', [differs ? `${it.state} (the screen alone: ${it.screenState})` : it.state]),
    ...field('kind', [it.kind]),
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
