// The checks that are the same for both kinds.
import assert from 'node:assert/strict';
import type { ToolCall } from '../mock/wire';
import { LONG_COMMAND, LONG_FILE, LONG_REPLY, type Check, type Driver } from './driver';

export interface Calls {
  shell(command: string): ToolCall;
  create(file: string, lines: string[]): ToolCall;
}

export function commonChecks(driver: Driver, calls: Calls) {
  const { bench } = driver;

  /** Both are approved, and so both files are made. */
  async function longRequests(file: string, hasChannel: boolean): Promise<void> {
    (await bench.prompt(`build ${file}`)).call(calls.shell(LONG_COMMAND));
    const command = await driver.asked('touch long');
    assert.equal(command.body?.form === 'command' && command.body.command, LONG_COMMAND);
    assert.equal(command.hasChannel ?? false, hasChannel);
    await driver.answer(command, 'allow');
    (await driver.modelReads('step 45')).call(calls.create(file, LONG_FILE));
    const patch = await driver.asked('price140');
    const [edit] = patch.body?.form === 'edit' ? patch.body.files : [];
    assert.deepEqual(
      edit?.diff.split('\n').slice(1),
      LONG_FILE.map((line) => `+${line}`),
    );
    await driver.answer(patch, 'allow');
    await driver.made(file);
    await driver.finish(await bench.request(), `Built ${file}.`);
  }

  const denial: Check = [
    'a denial gives the model its reason, and runs nothing',
    async () => {
      (await bench.prompt('clean up')).call(calls.shell('touch denied'));
      await driver.answer(await driver.asked('touch denied'), 'deny', '--text', 'Use the bin');
      await driver.finish(await driver.modelReads('Use the bin'), 'I will use the bin.');
      assert(!driver.has('denied'));
    },
  ];

  const watching: Check = [
    'watching answers nothing, also when Panelight quits or is killed',
    async () => {
      (await bench.prompt('wait for me')).call(calls.shell('touch watched'));
      const sent = bench.model.requests;
      for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
        await driver.asked('touch watched');
        await bench.stopWatch(signal);
        bench.agents = [];
        const { agents } = await bench.json('status');
        assert.equal(
          agents.find(({ id }: { id: string }) => id === driver.id).question.hasChannel,
          true,
        );
        bench.startWatch();
      }
      await driver.asked('touch watched');
      assert.deepEqual([bench.model.requests, driver.has('watched')], [sent, false]);
      await bench.approve(bench.kind.shell.asks!);
      await driver.made('watched');
      await driver.finish(await bench.request(), 'You approved it.');
    },
  ];

  const reply: Check = [
    'the whole last reply, and the context',
    async () => {
      await driver.finish(await bench.prompt('report'), LONG_REPLY);
      assert.equal((await bench.json('last', driver.id)).text, LONG_REPLY);
      await driver.row('the tokens of the mock', ({ context }) => context?.used === 940);
    },
  ];

  /** Each of two agents that start in one folder with no screen gets its own request. */
  async function twinsWithoutScreens(command: (prompt: string) => string): Promise<void> {
    const twins = [];
    for (const name of ['twin-a', 'twin-b']) {
      await driver.launchOutsideTmux(command(name));
      const exchange = await driver.modelReads(name);
      await driver.row('its work', ({ state, tmux }) => state === 'working' && tmux === null);
      exchange.call(calls.shell(`touch ${name}`));
      twins.push({ name, id: driver.id, question: await driver.asked(`touch ${name}`) });
    }
    for (const { name, id, question } of twins) {
      driver.id = id;
      assert(!driver.has(name));
      await driver.answer(question, 'allow');
      await driver.made(name);
      await driver.finish(await driver.modelReads(name), `Made ${name}.`);
    }
  }

  /** `start` types `/new`. */
  async function newConversation(start: () => Promise<void>): Promise<void> {
    const old = (await driver.row('a title', ({ title }) => title)).conversation;
    await start();
    await driver.row('no old title or id', (row) => row.title === null && row.conversation !== old);
    bench.title += ' anew';
    await driver.finish(await bench.prompt('start over'), 'Started over.');
    await driver.row(
      'the new title and id',
      ({ title, conversation }) => title === bench.title && conversation && conversation !== old,
    );
  }

  return { longRequests, denial, watching, reply, twinsWithoutScreens, newConversation };
}
