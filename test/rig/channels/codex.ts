import assert from 'node:assert/strict';
import { appendFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Daemon } from '../../../main/agents/kinds/codex/records/daemon';
import { socketIn } from '../../../main/agents/kinds/codex/records/daemon-link';
import type { Details } from '../../../main/model/details';
import { QUESTION, TICKET } from '../kind';
import { until } from '../until';
import { commonChecks, type Calls } from './common';
import type { Checks, Driver } from './driver';

/** The daemon unloads a thread a minute after its last subscriber has left. */
const UNLOAD_MS = 150_000;

const calls: Calls = {
  shell: (cmd) => ({
    name: 'exec_command',
    input: { cmd, sandbox_permissions: 'require_escalated', justification: 'May I?' },
  }),
  create: (file, lines) => ({
    name: 'apply_patch',
    input: `*** Begin Patch\n*** Add File: ${file}\n+${lines.join('\n+')}\n*** End Patch\n`,
  }),
};

export function codexChecks(driver: Driver): Checks {
  const { bench } = driver;
  const { pane, stage, scratch, kind } = bench;
  const common = commonChecks(driver, calls);

  async function startNew(): Promise<void> {
    await driver.slash('/new');
    await pane.waitFor('Use current Git worktree');
    await bench.approve({ shows: 'Use current Git worktree', keys: ['Enter'] });
  }

  async function rewind(): Promise<void> {
    const { conversation } = await driver.finish(await bench.prompt('kept prompt'), 'Kept.');
    await driver.finish(await bench.prompt('undone prompt'), 'To be undone.');
    await until('the transcript', async () => {
      await pane.press('Escape');
      return until('it', () => pane.shows('rewind'), 1000).catch(() => false);
    });
    await stage.enter('the rewind', () => pane.shows('Conversation reverted'));
    await stage.submit();
    const row = await driver.finish(await bench.request(), 'Said again.');
    assert.equal(row.conversation, conversation);
    await until('the messages from before and after the rewind', async () => {
      const details: Details = await bench.json('show', driver.id);
      const said = JSON.stringify(details);
      return (
        said.includes('Kept.') && said.includes('Said again.') && !said.includes('To be undone')
      );
    });
  }

  return {
    core: [
      ['starts', () => driver.launch('codex', kind.startup)],
      ['a long command and a long patch are whole', () => common.longRequests('a.js', true)],
      [
        'of parallel calls, an answer reaches only its own',
        async () => {
          const names = ['one', 'two'];
          (await bench.prompt('do both')).call(
            ...names.map((name) => calls.shell(`touch ${name}`)),
          );
          const first = await driver.asked('touch');
          const [denied, allowed] = first.text.includes('touch one') ? names : names.toReversed();
          await driver.answer(first, 'deny', '--text', 'Not that one');
          const second = await driver.asked(`touch ${allowed}`);
          await assert.rejects(driver.answer(first, 'allow'));
          await driver.answer(second, 'allow');
          await driver.finish(await driver.modelReads('Not that one'), 'One of two.');
          assert.deepEqual([driver.has(denied!), driver.has(allowed!)], [false, true]);
        },
      ],
      common.watching,
    ],
    more: [
      common.denial,
      [
        'a bare denial ends the turn',
        async () => {
          (await bench.prompt('try it')).call(calls.shell('touch refused'));
          await driver.answer(await driver.asked('touch refused'), 'deny');
          await driver.row('the end of the turn', ({ state }) => state === 'idle');
          assert(!driver.has('refused'));
        },
      ],
      [
        'a call of an MCP tool',
        async () => {
          const call = { name: 'create_ticket', namespace: 'mcp__tickets', input: TICKET };
          (await bench.prompt('file it')).call(call);
          await driver.answer(await driver.asked('tickets.create_ticket'), 'allow');
          await driver.finish(await bench.request(), 'Filed.');
        },
      ],
      [
        "a subagent's request",
        async () => {
          const spawn = {
            name: 'spawn_agent',
            namespace: 'multi_agent_v1',
            input: { message: 'child task' },
          };
          (await bench.prompt('delegate')).call(spawn);
          const both = [await bench.request(), await bench.request()];
          const parent = both.find(({ body }) => JSON.stringify(body).includes('"delegate"'))!;
          await driver.row('the subagent', ({ subagents }) => subagents === 1);
          await stage.finish(parent, 'Delegated.');
          both.find((one) => one !== parent)!.call(calls.shell('touch child'));
          await driver.answer(await driver.asked('touch child'), 'allow');
          await driver.made('child');
          (await bench.request()).finish('The child is done.');
          await driver.row(
            'no subagent at work',
            (row) => row.subagents === 0 && row.state === 'done',
          );
        },
      ],
      common.reply,
      [
        'the quota, without a window that has passed',
        async () => {
          const now = Math.floor(Date.now() / 1000);
          const window = (name: string, used: number, minutes: number, resetsAt: number) => ({
            [`x-codex-${name}-used-percent`]: String(used),
            [`x-codex-${name}-window-minutes`]: String(minutes),
            [`x-codex-${name}-reset-at`]: String(resetsAt),
          });
          const exchange = await bench.prompt('count');
          exchange.setHeaders({
            ...window('primary', 82, 300, now + 7200),
            ...window('secondary', 17, 10_080, now - 60),
          });
          await driver.finish(exchange, 'Counted.');
          await driver.row('the size of the context', ({ context }) => context?.limit);
          await until('the quota', () => bench.board.usage.length > 0);
          assert.match(await bench.cli('usage'), /^codex +5h +82% used, resets in \dh \d\dm$/);
        },
      ],
      [
        'a message leaves it in plan mode, where a question and the plan are whole',
        async () => {
          await stage.press(['BTab', { shows: 'Plan mode' }]);
          await bench.cli('send', driver.id, 'plan the rounding', '--no-wait');
          const questions = [{ id: 'q', ...QUESTION }];
          (await bench.request()).call({ name: 'request_user_input', input: { questions } });
          await driver.answer(await driver.asked(QUESTION.question), '2');
          const plan = Array.from({ length: 40 }, (_, n) => `- Round part ${n}`).join('\n');
          const chosen = `[\\"${QUESTION.options[1]!.label}\\"]`;
          (await driver.modelReads(chosen)).finish(`<proposed_plan>\n${plan}\n</proposed_plan>`);
          await driver.asked('Round part 0');
          await bench.approve({ shows: 'Implement this plan?', keys: ['1'] });
          await driver.finish(await bench.request(), 'Carried out.');
        },
      ],
      ['/new', () => common.newConversation(startNew)],
      ['Esc-Esc', rewind],
      [
        'the quota outlives the agent, and its threads are not kept loaded',
        async () => {
          await driver.quit();
          assert.equal((await bench.json('usage')).length, 1);
          const daemon = await Daemon.open(socketIn(join(scratch.home, '.codex')));
          const unloaded = until('no loaded thread', () => daemon.threads.length === 0, UNLOAD_MS);
          await unloaded.finally(() => daemon.close());
        },
      ],
      [
        '-C',
        async () => {
          const other = join(scratch.home, 'other');
          await mkdir(other);
          const trust = `\n[projects."${other}"]\ntrust_level = "trusted"\n`;
          await appendFile(join(scratch.home, '.codex/config.toml'), trust);
          await driver.launch('codex -C ../other');
          assert((await driver.finish(await bench.prompt('look'), 'Looked.')).conversation);
          await driver.quit();
        },
      ],
      [
        'outside the daemon, long requests are whole from the rollout',
        async () => {
          await driver.launch('codex --no-daemon');
          await common.longRequests('b.js', false);
        },
      ],
      ['outside the daemon, /new', () => common.newConversation(startNew)],
      ['outside the daemon, Esc-Esc', rewind],
      ['twins with no screen', () => common.twinsWithoutScreens((prompt) => `codex ${prompt}`)],
    ],
  };
}
