// Restart and resume, judged by what the real CLI then sends to the model.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Agent } from '../../../main/model/board';
import type { Kind } from '../kind';
import type { Exchange } from '../mock/exchange';
import { until } from '../until';
import type { Bench } from './bench';
import type { Check } from './checks';

const WRAPPER = '#!/bin/sh\necho "$MARK" >>"$HOME/wrapped"\n"$@"\nexit\n';

export function offersShell({ shell }: Kind, { body }: Exchange): boolean {
  return new RegExp(`"name":"${shell.call.name}","description"`).test(JSON.stringify(body));
}

export function relaunchChecks(
  bench: Bench,
  launch: (command: string) => Promise<string>,
  ready: (pane: string) => Promise<Agent>,
): Check[] {
  const { kind, way, pane, stage, scratch } = bench;
  const wrapped = () => readFile(join(scratch.home, 'wrapped'), 'utf8');
  let agent: Agent;

  const next = (what: string, state: string): Promise<Agent> =>
    bench.row(what, (one) => {
      const isThere = one.tmux?.pane === agent.tmux!.pane && one.closedAt === null;
      return isThere && one.state === state && one.conversation;
    });

  /** The first request after it came back is this prompt's, with the old turn and the old limit. */
  async function goesOn(prompt: string): Promise<void> {
    const { conversation } = agent;
    await until('the history', () => pane.shows('Nine cups.'));
    await ready(agent.tmux!.pane);
    const exchange = await bench.prompt(prompt);
    const body = JSON.stringify(exchange.body);
    assert.match(body, new RegExp(`count the cups[^]*Nine cups\\.[^]*${prompt}`));
    assert.doesNotMatch(body, /Nine cups\.[^]*count the cups/);
    assert.ok(!offersShell(kind, exchange), 'it has a shell tool again');
    await next('its turn', 'working');
    await stage.finish(exchange, `Done: ${prompt}.`);
    agent = await next('its answer', 'done');
    assert.equal(agent.conversation, conversation);
  }

  const planMode: Check = [
    'restarts in plan mode once it was switched to that',
    async () => {
      await stage.press(kind.plan!.mode);
      const { shows } = kind.plan!.mode.at(-1) as { shows: string };
      await bench.cli('restart', agent.id, '--yes');
      await pane.waitFor('Done: and the spoons.');
      await pane.waitFor(shows);
    },
  ];

  return [
    [
      'restarts under its wrapper, with its limits, variables and history, and no first prompt',
      async () => {
        await writeFile(join(scratch.root, 'bin/boxed'), WRAPPER, { mode: 0o755 });
        bench.title = 'Cups in stock';
        await bench.newWindow();
        const id = await launch(`MARK='a b' boxed ${way.limited}`);
        const exchange = await bench.request();
        assert.ok(!offersShell(kind, exchange), 'the limit has no effect');
        agent = await bench.row(
          'its turn',
          (one) => one.tmux?.pane === id && one.state === 'working',
        );
        await stage.finish(exchange, 'Nine cups.');
        agent = await next('its answer', 'done');
        await bench.cli('restart', agent.id, '--yes');
        await goesOn('and the plates');
        assert.equal(await wrapped(), 'a b\na b\n');
      },
    ],
    [
      'is silent about a stop in mid-turn, and resumes under the same wrapper and limits',
      async () => {
        await bench.prompt('and the forks');
        await next('its turn', 'working');
        await bench.cli('stop', agent.id, '--yes');
        const closed = await bench.row('its end', (one) => one.id === agent.id && one.closedAt);
        assert.equal(closed.state, 'closed');
        // A stopped Codex leaves its screen over the prompt, and so gets a new window.
        // Its key is never stored, so that shell has to set it, as a person's profile does.
        for (const entry of Object.entries(bench.agentEnv)) {
          await bench.tmux('set-environment', '-g', ...entry);
        }
        const id = await bench.cli('resume', agent.id, '--yes');
        await bench.tmux('select-window', '-t', id);
        agent = { ...agent, tmux: { ...agent.tmux!, pane: id } };
        await goesOn('and the spoons');
        assert.equal(await wrapped(), 'a b\na b\n\n');
      },
    ],
    ...(kind.plan ? [planMode] : []),
  ];
}
