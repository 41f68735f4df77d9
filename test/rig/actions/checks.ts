import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LONG_COMMAND, type Kind } from '../kind';
import type { Exchange } from '../mock/exchange';
import { writeFiles } from '../scratch';
import { until } from '../until';
import { answerChecks, type Check } from './answers';
import { sharedServer } from './attach';
import type { Bench } from './bench';

const AWKWARD = [
  `"double" 'single' \`ticks\` $(touch hacked) \${HOME} #{pane_id} #(date) %1 ~ \\n \\;`,
  '',
  '  indented; 😀 👩‍👩‍👧 日本語 Привет مرحبا e\u0301',
  ...Array.from({ length: 2600 }, (_, line) => `Line ${line} of a very long report, in full.`),
  'and a semicolon at the end;',
].join('\n');

const GOES_ON = /^(?:Yes|Trust folder|Trust and continue|Use existing model)/;

/** How often a text stands in what the model was sent. */
function timesIn({ body }: Exchange, text: string): number {
  return JSON.stringify(body).split(JSON.stringify(text).slice(1, -1)).length - 1;
}

async function finish(bench: Bench, exchange: Exchange): Promise<void> {
  exchange.finish('That is done.');
  await bench.reaches('idle', 'done');
}

async function arrivesOnce(bench: Bench, text: string): Promise<void> {
  const before = bench.model.requests;
  await bench.succeeds(['send', bench.session, '-', '--no-wait'], text);
  const exchange = await bench.model.next();
  assert.equal(timesIn(exchange, text), 1, 'times that the message reached the model intact');
  await finish(bench, exchange);
  assert.equal(bench.model.requests - before, 1, 'turns that the message started');
}

async function askToRun(bench: Bench, command: string): Promise<void> {
  await bench.succeeds(['send', bench.session, 'run the next step', '--no-wait']);
  const call = JSON.stringify(bench.kind.shell.call).replace(LONG_COMMAND, command);
  (await bench.model.next()).call(JSON.parse(call));
}

function exists({ scratch }: Bench, name: string): boolean {
  return existsSync(join(scratch.project, name));
}

async function start(bench: Bench): Promise<void> {
  const { pane, kind } = bench;
  await pane.waitFor('dev:~/shop$');
  await pane.paste(kind.command);
  await pane.press('Enter');
  for (const { shows } of kind.startup ?? []) {
    await pane.waitFor(shows);
    await bench.choose(await bench.dialog(''), (label) => GOES_ON.test(label));
  }
  await pane.waitFor(kind.ready);
  await bench.reaches('new');
}

async function makeRepository(bench: Bench): Promise<void> {
  const library = join(bench.scratch.root, 'library');
  await writeFiles(library, { 'money.js': 'export const cents = 100;\n' });
  const commit = 'git add -A && git commit -qm Start';
  for (const [folder, line] of [
    [library, `git init -q && ${commit}`],
    [bench.scratch.project, `git submodule -q add ${library} library && ${commit}`],
  ] as const) {
    const { exitCode, stderr } = await bench.run('sh', ['-c', line], '', folder);
    assert.equal(exitCode, 0, stderr);
  }
}

async function newAgent(bench: Bench): Promise<void> {
  await makeRepository(bench);
  const task = 'Add a "gift wrap" option';
  bench.session = 'add-a-gift-wrap-option';
  let isOver = false;
  const running = bench.panelight(['new', task, '--kind', bench.kind.id, '--json']);
  void running.then(() => (isOver = true));
  const answered = new Set<string>();
  // As the person would, for the dialog about trusting the new folder.
  const takesPart = async () => {
    const question = (await bench.row())?.question;
    if (question?.options.length && !answered.has(question.id)) {
      answered.add(question.id);
      await bench.choose(question, (label) => GOES_ON.test(label));
    }
    return isOver;
  };
  await until('`new` to end', takesPart, 120_000);
  const { exitCode, stdout, stderr } = await running;
  assert.equal(exitCode, 0, stderr);
  const { branch, worktree, agent } = JSON.parse(stdout);
  assert.equal(branch, `feature/${bench.session}`);
  assert.equal(worktree, join(bench.scratch.home, bench.session));
  assert.ok(existsSync(join(worktree, 'library/money.js')), 'the submodule is checked out');
  const exchange = await bench.model.next();
  assert.equal(timesIn(exchange, task), 1, 'times that the task reached the model');
  const row = await bench.reaches('working');
  assert.deepEqual([row.id, row.cwd, row.bypass], [agent, worktree, false]);

  await bench.succeeds(['stop', bench.session, '--yes']);
  await until('the stopped agent to hang up', () => exchange.closed);
  assert.equal(await bench.row(), undefined);
}

async function overHttp(bench: Bench): Promise<void> {
  const { pane, kind } = bench;
  await bench.succeeds(['stop', bench.session, '--yes']);
  await pane.paste('clear; opencode --port 0');
  await pane.press('Enter');
  await pane.waitFor(kind.ready);
  await bench.reaches('new');
  // A paste would have to leave copy mode.
  await bench.run('tmux', ['copy-mode']);
  await arrivesOnce(bench, AWKWARD);
  assert.equal(await pane.format('#{pane_in_mode}'), '1');
}

const OPENCODE: Check[] = [
  ['one that listens gets it over HTTP', overHttp],
  ['of two terminals on one server, one gets it', (bench) => sharedServer(bench, arrivesOnce)],
];

export function checksOf(kind: Kind, onlyAnswers = false): Check[] {
  let firstQuestion = '';
  const startup = kind.startup ? 'start-up dialogs are answered' : 'it starts';
  if (onlyAnswers) return [[startup, start], ...answerChecks(kind)];
  return [
    [startup, start],
    ['100 KB of awkward text arrives once and intact', (bench) => arrivesOnce(bench, AWKWARD)],
    [
      'a message taller than the input box arrives, and one that ends in a backslash',
      async (bench) => {
        await arrivesOnce(bench, Array.from({ length: 30 }, (_, n) => `${n + 1}. item`).join('\n'));
        await arrivesOnce(bench, 'Rename the folder to C:\\shop\\');
      },
    ],
    [
      'a message is refused at a dialog, and approves nothing',
      async (bench) => {
        await askToRun(bench, 'touch allowed.txt');
        firstQuestion = (await bench.dialog('touch allowed.txt')).id;
        await bench.refuses(['send', bench.session, 'yes'], /dialog/);
        await bench.dialog('touch allowed.txt');
        assert.ok(!exists(bench, 'allowed.txt'));
      },
    ],
    [
      'allow runs the tool',
      async (bench) => {
        const question = await bench.dialog('touch allowed.txt');
        await bench.succeeds(['answer', bench.session, 'allow', '--question', question.id]);
        await finish(bench, await bench.model.next());
        assert.ok(exists(bench, 'allowed.txt'));
      },
    ],
    [
      'a stale answer sends no key',
      async (bench) => {
        await askToRun(bench, 'touch denied.txt');
        await bench.dialog('touch denied.txt');
        await bench.refuses(
          ['answer', bench.session, '1', '--question', firstQuestion],
          /no longer/,
        );
        await bench.dialog('touch denied.txt');
        assert.ok(!exists(bench, 'denied.txt'));
      },
    ],
    [
      'deny does not run the tool',
      async (bench) => {
        const question = await bench.dialog('touch denied.txt');
        await bench.succeeds(['answer', bench.session, 'deny', '--question', question.id]);
        await bench.reaches('idle', 'done');
        await arrivesOnce(bench, 'Leave that file alone, then.');
        assert.ok(!exists(bench, 'denied.txt'));
      },
    ],
    [
      'a draft is neither merged nor lost',
      async (bench) => {
        await bench.pane.paste('half a thought');
        await bench.pane.waitFor('half a thought');
        await bench.refuses(['send', bench.session, 'something else'], /draft, "half a thought"/);
        assert.ok(await bench.pane.shows('half a thought'));
      },
    ],
    [
      'restart gives a new process in the same pane',
      async (bench) => {
        const before = await bench.reaches('idle', 'done');
        await bench.succeeds(['restart', bench.session, '--yes']);
        const after = await bench.reaches('new', 'idle', 'blocked');
        assert.notEqual(after.id, before.id);
        assert.equal(after.tmux?.pane, before.tmux?.pane);
      },
    ],
    ...(kind.id === 'opencode' ? OPENCODE : []),
    ['new, with a submodule, ends with the agent on its task; stop ends it', newAgent],
  ];
}
