// Every kind of answer, checked by what the model is then sent.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LONG_COMMAND, PLAN, type Kind } from '../kind';
import type { Exchange } from '../mock/exchange';
import type { ToolCall } from '../mock/wire';
import { writeFiles } from '../scratch';
import { until } from '../until';
import type { Bench } from './bench';

export type Check = [name: string, check: (bench: Bench) => Promise<void>];

/** Its first character and its line break would each answer a dialog, if they were keys. */
const TYPED = '1 is wrong; use "decimals"\ny compris les taxes';
const QUESTIONS = [
  { header: 'Store', question: 'Which store?', labels: ['Cents', 'Floats'] },
  { header: 'Checks', question: 'Which checks?', labels: ['Unit', 'Lint', 'Smoke', 'Load'] },
  { header: 'Name', question: 'Which name?', labels: ['Anna', 'Boris'] },
];
const FORM_TOOLS: Record<string, { name: string; extra: (multiple: boolean) => object }> = {
  claude: { name: 'AskUserQuestion', extra: (multiSelect) => ({ multiSelect }) },
  gemini: { name: 'ask_user', extra: (multiSelect) => ({ type: 'choice', multiSelect }) },
  opencode: { name: 'question', extra: (multiple) => ({ multiple }) },
  codex: { name: 'request_user_input', extra: () => ({}) },
};

/** opencode's records need SQLite. Without them only its screen tells, a question at a time. */
function hasRecords({ id }: Kind): boolean {
  return id !== 'opencode' || process.getBuiltinModule('node:sqlite') !== undefined;
}

function formCall({ id }: Kind, questions: typeof QUESTIONS): ToolCall {
  const { name, extra } = FORM_TOOLS[id]!;
  const asked = questions.map(({ header, question, labels }) => ({
    ...{ header, question, ...extra(header === 'Checks'), ...(id === 'codex' && { id: header }) },
    options: labels.map((label) => ({ label, description: 'One way' })),
  }));
  return { name, input: { questions: asked } };
}

async function prompt(bench: Bench): Promise<Exchange> {
  await bench.succeeds(['send', bench.session, 'go on', '--no-wait']);
  return bench.model.next();
}

/** The last things that the model was told, without escapes. */
function lastTurns({ body }: Exchange, entries: number): string {
  const { messages, input, contents } = body as Record<string, { role?: string }[] | undefined>;
  const turns = (messages ?? input ?? contents ?? []).filter(({ role }) => role !== 'system');
  return JSON.stringify(turns.slice(-entries)).replace(/\\+n/g, '\n').replace(/\\/g, '');
}

/** Answers, ends the turn, and gives what the model was told. */
async function told(bench: Bench, words: string[], entries = 1): Promise<string> {
  await bench.succeeds(['answer', bench.session, ...words]);
  const exchange = await bench.model.next();
  exchange.finish('That is done.');
  await bench.reaches('idle', 'done');
  return lastTurns(exchange, entries);
}

function assertTold(text: string, wanted: string[]): void {
  const all = [TYPED, ...QUESTIONS.flatMap(({ labels }) => labels)];
  const found = all.filter((one) => text.includes(one));
  assert.deepEqual(found, wanted, `It was told ${JSON.stringify(found)}: ${text.slice(-1500)}`);
}

async function ask(bench: Bench, questions: typeof QUESTIONS): Promise<void> {
  (await prompt(bench)).call(formCall(bench.kind, questions));
  await bench.dialog(questions[0]!.question);
  if (!hasRecords(bench.kind)) return;
  await until('the whole form', async () => (await bench.row())?.question?.body);
}

async function denyWithReason(bench: Bench): Promise<void> {
  const call = JSON.stringify(bench.kind.shell.call).replace(LONG_COMMAND, 'touch refused.txt');
  (await prompt(bench)).call(JSON.parse(call));
  await bench.dialog('touch refused.txt');
  assertTold(await told(bench, ['deny', '--text', TYPED], 3), [TYPED]);
  assert.ok(!existsSync(join(bench.scratch.project, 'refused.txt')));
}

/** There the key that denies only opens a box for the reason. */
async function denySubagent(bench: Bench): Promise<void> {
  const input = { description: 'Audit', prompt: 'Audit the prices', subagent_type: 'general' };
  const touch = (file: string): ToolCall => ({ name: 'bash', input: { command: `touch ${file}` } });
  (await prompt(bench)).call({ name: 'task', input });
  (await bench.model.next()).call(touch('first.txt'));
  await bench.dialog('touch first.txt');
  await bench.succeeds(['answer', bench.session, 'deny', '--text', TYPED]);
  const subagent = await bench.model.next();
  assertTold(lastTurns(subagent, 1), [TYPED]);
  subagent.call(touch('second.txt'));
  await bench.dialog('touch second.txt');
  assert.match(await told(bench, ['3']), /The user rejected permission/);
  for (const file of ['first.txt', 'second.txt']) {
    assert.ok(!existsSync(join(bench.scratch.project, file)));
  }
}

async function planMode({ pane, kind }: Bench): Promise<void> {
  for (const key of kind.plan?.mode ?? ['BTab', { shows: 'Plan mode' }]) {
    await (typeof key === 'string' ? pane.press(key) : pane.waitFor(key.shows));
  }
}

async function planFeedback(bench: Bench): Promise<void> {
  const { plan } = bench.kind;
  let exchange = await prompt(bench);
  if (plan?.first) {
    exchange.call(plan.first);
    exchange = await bench.model.next();
  }
  const file = plan?.file?.(JSON.stringify(exchange.body));
  if (file) await writeFiles(bench.scratch.home, { [file]: PLAN });
  if (plan) exchange.call(plan.call(bench.scratch));
  else exchange.finish(`<proposed_plan>\n${PLAN}</proposed_plan>`);
  await bench.dialog('');
  assertTold(await told(bench, ['deny', '--text', TYPED], 3), [TYPED]);
  assert.match(await bench.pane.screen(), /plan mode|Plan ·|Shift\+Tab to manual/i);
}

async function print(bench: Bench): Promise<void> {
  for (const reply of ['Ten tests pass.\n\nNone fail.', 'Now eleven do.']) {
    bench.model.answerAtOnce(reply);
    const printed = await bench.succeeds(['send', bench.session, 'test it', '--print']);
    assert.equal(hasRecords(bench.kind) ? printed : printed.replace(/^ +/gm, ''), reply);
  }
}

export function answerChecks(kind: Kind): Check[] {
  const hasBoxes = kind.id !== 'codex';
  const form: Check = [
    'a form gets a typed answer, boxes and an option',
    async (bench) => {
      await ask(bench, QUESTIONS);
      const words = [`text:${TYPED}`, hasBoxes ? '1,4' : '4', '2'];
      for (const word of hasRecords(kind) ? [] : words.splice(0, 2)) {
        await bench.succeeds(['answer', bench.session, word]);
      }
      const text = await told(bench, words);
      assertTold(text, [TYPED, ...(hasBoxes ? ['Unit'] : []), 'Load', 'Boris']);
    },
  ];
  const boxes: Check = [
    'a number ticks a box, and a list sets them all and submits',
    async (bench) => {
      await ask(bench, QUESTIONS.slice(1, 2));
      await bench.succeeds(['answer', bench.session, '1']);
      assertTold(await told(bench, ['2,3', '--text', TYPED]), [TYPED, 'Lint', 'Smoke']);
    },
  ];
  const subagent: Check = ['a subagent is denied, with a reason and without', denySubagent];
  return [
    ['a denial carries its reason', denyWithReason],
    ...(kind.id === 'opencode' ? [subagent] : []),
    ['--print gives the reply of a turn that ends at once', print],
    ...(hasBoxes ? [form, boxes] : []),
    ['it turns to planning', planMode],
    // Codex asks questions only in plan mode.
    ...(hasBoxes ? [] : [form]),
    ['a plan gets feedback, and is not approved', planFeedback],
  ];
}
