import assert from 'node:assert/strict';
import { join } from 'node:path';
import { localHost } from '../../../main/hosts/local';
import { QUESTION, TICKET } from '../kind';
import { until } from '../until';
import { commonChecks, type Calls } from './common';
import type { Checks, Driver } from './driver';

export function opencodeChecks(driver: Driver): Checks {
  const { bench } = driver;
  const calls: Calls = {
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    create: (file, lines) => ({
      name: 'write',
      input: { filePath: join(bench.scratch.project, file), content: `${lines.join('\n')}\n` },
    }),
  };
  const common = commonChecks(driver, calls);
  const startNew = () => driver.slash('/new');

  async function untilOpen(count: number): Promise<void> {
    const { pid } = await driver.row('its process', (row) => row.pid);
    const [port] = await localHost(bench.scratch.env).inspector.listeningPorts(pid!);
    await until(`${count} open requests`, async () => {
      const open = await (await fetch(`http://127.0.0.1:${port}/permission`)).json();
      return (open as unknown[]).length === count;
    });
  }

  return {
    core: [
      ['starts', () => driver.launch('opencode --port 0')],
      ['a long command and a long patch are whole', () => common.longRequests('a.js', true)],
      [
        'a message leaves it in plan mode',
        async () => {
          await bench.stage.press(['Tab', { shows: 'Plan · Coder' }]);
          await bench.cli('send', driver.id, 'plan the rounding', '--no-wait');
          const exchange = await driver.modelReads('plan the rounding');
          assert.match(JSON.stringify(exchange.body), /plan mode is active/i);
          await driver.finish(exchange, 'Planned.');
          await bench.stage.press(['Tab', { shows: 'Build · Coder' }]);
        },
      ],
    ],
    more: [
      [
        'of parallel calls, an answer reaches only its own',
        async () => {
          const names = ['one', 'two'];
          (await bench.prompt('do both')).call(
            ...names.map((name) => calls.shell(`touch ${name}`)),
          );
          const first = await driver.asked('touch');
          const [allowed, denied] = first.text.includes('touch one') ? names : names.toReversed();
          await driver.answer(first, 'allow');
          const second = await driver.asked(`touch ${denied}`);
          await assert.rejects(driver.answer(first, 'allow'));
          await driver.answer(second, 'deny', '--text', 'Not that one');
          await driver.finish(await driver.modelReads('Not that one'), 'One of two.');
          assert.deepEqual([driver.has(denied!), driver.has(allowed!)], [false, true]);
        },
      ],
      [
        'a denial that would take other requests with it must be confirmed',
        async () => {
          (await bench.prompt('do these')).call(calls.shell('touch x'), calls.shell('touch y'));
          const first = await driver.asked('touch');
          await untilOpen(2);
          await driver.row('the count', ({ question }) => question?.deniesOthers === 1);
          await assert.rejects(driver.answer(first, 'deny'), /1 other open request/);
          await driver.answer(first, 'deny', '--yes');
          await driver.row('no request', ({ state }) => state === 'idle' || state === 'done');
          assert.deepEqual([driver.has('x'), driver.has('y')], [false, false]);
        },
      ],
      common.denial,
      common.watching,
      [
        'an MCP tool, a file outside the project, and a question',
        async () => {
          (await bench.prompt('file it')).call({ name: 'tickets_create_ticket', input: TICKET });
          await driver.answer(await driver.asked(TICKET.title), 'allow');
          const filePath = join(bench.scratch.root, 'outside/prices.txt');
          (await bench.request()).call({ name: 'read', input: { filePath } });
          await driver.answer(await driver.asked('prices.txt'), 'allow');
          (await driver.modelReads('tea 3')).call({
            name: 'question',
            input: { questions: [QUESTION] },
          });
          await driver.answer(await driver.asked(QUESTION.question), '2');
          await driver.finish(
            await driver.modelReads(`=\\"${QUESTION.options[1]!.label}`),
            'Filed.',
          );
        },
      ],
      common.reply,
      ['/new', () => common.newConversation(startNew)],
      [
        'with no port, long requests are whole from the database',
        async () => {
          await driver.quit();
          bench.title = 'With no port';
          await driver.launch('opencode');
          await common.longRequests('b.js', false);
        },
      ],
      [`with no port, ${common.reply[0]}`, common.reply[1]],
      ['with no port, /new', () => common.newConversation(startNew)],
      [
        'twins with no screen',
        () => common.twinsWithoutScreens((prompt) => `opencode --port 0 --prompt ${prompt}`),
      ],
      [
        'with no screen and no port, the row says what would help',
        async () => {
          await driver.launchOutsideTmux('opencode');
          await driver.row(
            'the hint',
            (row) => row.state === 'unknown' && row.reason?.includes('--port'),
          );
        },
      ],
    ],
  };
}
