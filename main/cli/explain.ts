import type { Explained } from '../model/explanation';
import { connect, targetOf } from './connect';
import { fieldsAt } from './field-lines';
import { readScreenFile, saveRecording } from './screen-file';
import { UsageError } from './usage-error';

export interface ExplainOptions {
  kind?: string;
  file?: string;
  title?: string;
  save?: string;
  state?: string;
  json?: boolean;
}

const DECIDERS = { screen: 'its screen', native: 'its own records', report: 'a report' };

export function explainCommand(target: string | undefined, options: ExplainOptions): Promise<void> {
  const { file, kind, title, save, state, json } = options;
  if ((target === undefined) === (file === undefined)) {
    throw new UsageError('Give either a target or --file.');
  }
  if (title !== undefined && file === undefined) throw new UsageError('--title goes with --file.');
  if (state !== undefined && save === undefined) throw new UsageError('--state goes with --save.');

  return connect({}, async (call) => {
    const explained =
      file === undefined
        ? await call('explainAgent', { ...targetOf(target ?? ''), kind })
        : await call('explainScreen', await readScreenFile(file, { kind, title }));
    if (explained.settingsProblem) console.error(explained.settingsProblem);
    if (save !== undefined) saveRecording(save, explained, state);
    console.log(json ? JSON.stringify(explained.explanation) : describe(explained).join('\n'));
  });
}

function describe({ explanation: it, whyHeld }: Explained): string[] {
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
    ...field('no alert', [whyHeld]),
    ...field(
      'tried',
      it.tried.map(({ matched, rule, state, note }) =>
        [matched ? '✓' : '·', rule, `(${state})`, note && `– ${note}`].filter(Boolean).join(' '),
      ),
    ),
  ];
}
