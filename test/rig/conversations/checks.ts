import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Agent } from '../../../main/model/board';
import type { Details } from '../../../main/model/details';
import { descendants, killAll, listProcesses } from '../processes';
import { writeFiles } from '../scratch';
import { until } from '../until';
import type { Bench } from './bench';
import { offersShell, relaunchChecks } from './relaunch';

export type Check = [name: string, run: () => Promise<void>];

/** What the mock reports for every response. */
const SERVED = { input: 900, output: 40 };
const START_MS = 90_000;
const USERS_FILE =
  '{\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}],\r\n\t\t"SessionEnd": []}\r\n}';

export function checksOf(bench: Bench): Check[] {
  const { kind, way, pane, stage, scratch } = bench;
  const hookFile = join(scratch.home, way.hookFile ?? '');
  const withHooks = (check: Check) => (way.hookFile ? [check] : []);
  const reaches = ({ id }: Agent, state: string) =>
    bench.row(`${id} to be ${state}`, (agent) => agent.id === id && agent.state === state);
  let first: Agent;
  let second: Agent;

  async function launch(command: string): Promise<string> {
    await pane.waitFor('dev:~/shop$');
    await pane.paste(`clear; ${command}`);
    await pane.press('Enter');
    return pane.format('#{pane_id}');
  }

  /** Each comes once, at the first start, in an order that differs between releases. */
  async function passDialogs(): Promise<void> {
    const left = new Set([...(kind.startup ?? []), ...(way.hookDialog ? [way.hookDialog] : [])]);
    const answer = async () => {
      for (const dialog of left) {
        if ((await pane.shows(dialog.shows)) && left.delete(dialog)) await bench.approve(dialog);
      }
      return left.size === 0;
    };
    await until('the start-up dialogs', answer, START_MS);
  }

  async function ready(id: string): Promise<Agent> {
    const isReady = ({ tmux, state }: Agent) =>
      tmux?.pane === id && ['new', 'idle'].includes(state);
    const probe = async () => (await pane.shows(kind.ready)) && bench.agents.find(isReady);
    return until('the agent to be ready', probe, START_MS);
  }

  /** An agent writes its record a moment after it has drawn the answer. */
  async function expectDetails(
    { id }: Agent,
    responses: number,
    prompts: string[],
    show = bench.json,
  ) {
    const tokens = {
      input: SERVED.input * responses,
      cached: 0,
      output: SERVED.output * responses,
    };
    let details!: Details;
    await until('the tokens', async () => {
      details = await show.call(bench, 'show', id);
      return details.tokens?.output === tokens.output;
    }).catch(() => undefined);
    assert.deepEqual(details.tokens ?? details.missing, tokens);
    const said = details.messages.filter(({ role }) => role === 'user');
    assert.deepEqual(
      said.map(({ preview }) => preview),
      prompts,
    );
    assert.equal(details.messageCount, prompts.length + responses);
    return details;
  }

  return [
    ...withHooks([
      'installs hooks beside the hooks of the user',
      async () => {
        await writeFiles(scratch.home, { [way.hookFile!]: USERS_FILE });
        await bench.cli('hooks', 'install', kind.id, '--yes');
        assert.equal(JSON.parse(await readFile(hookFile, 'utf8')).hooks.Stop.length, 2);
      },
    ]),
    [
      'counts the tokens that the mock served, and the file that was written',
      async () => {
        // The files of the details are all that differ from the last commit.
        const git =
          'git add -A && git -c user.name=dev -c user.email=dev@localhost commit -qm start';
        await execa('sh', ['-c', git], {
          cwd: scratch.project,
          env: scratch.env,
          extendEnv: false,
        });
        const id = await launch(kind.command);
        await passDialogs();
        first = await ready(id);
        const dialog = kind.dialogs!.find(({ name }) => name === way.write)!;
        const exchange = await bench.prompt('write the cart');
        exchange.say('I will write it.');
        exchange.call(dialog.call(scratch));
        await pane.waitFor(dialog.shows);
        await reaches(first, 'blocked');
        await bench.approve(dialog);
        const reply = await bench.request();
        await reaches(first, 'working');
        await stage.finish(reply, 'The cart is written.');
        first = await reaches(first, 'done');
        const details = await expectDetails(first, 2, ['write the cart']);
        assert.deepEqual(details.files, [{ path: 'cart.js', additions: 1, deletions: 0 }]);
        assert.equal(details.title, bench.title);
        assert.ok(details.model);
        assert.equal(first.branch, 'main');
      },
    ],
    [
      'gives two agents in one directory their own details',
      async () => {
        bench.title = 'Price the tea';
        await bench.newWindow();
        second = await ready(await launch(way.second));
        const exchange = await bench.prompt('price the tea');
        await until('its own records to say that it works', async () => {
          const { state, decidedBy } = await bench.json('explain', second.id);
          return state === 'working' && decidedBy === 'native';
        });
        await reaches(second, 'working');
        await stage.finish(exchange, 'Tea costs three.');
        await reaches(second, 'done');
        for (const show of [bench.json, bench.jsonAfresh]) {
          await expectDetails(second, 1, ['price the tea'], show);
          await expectDetails(first, 2, ['write the cart'], show);
        }
        await until('the later prompt to be on top', () => bench.agents[0]?.id === second.id);
        await bench.tmux('select-window', '-t', first.tmux!.pane);
      },
    ],
    ...withHooks([
      'returns to idle on Esc with hooks installed',
      async () => {
        (await bench.prompt('think it over')).say('Let me see.\n\nThere is much to it.\n\n');
        await pane.waitFor('Let me see.');
        await until('a hook to report work', async () => {
          return (await bench.json('explain', first.id)).report?.state === 'working';
        });
        await reaches(first, 'working');
        await stage.press(kind.interrupt);
        await reaches(first, 'idle');
      },
    ]),
    [
      'lists a headless run under its label, tails it, and closes it',
      async () => {
        // Where a run is matched by directory, it needs one to itself.
        const cwd = join(scratch.project, 'jobs');
        await writeFiles(cwd, { 'README.md': '' });
        bench.title = 'Sweep the shop';
        bench.start(`${way.headless} sweep`, { TA_LABEL: 'nightly' }, cwd);
        const exchange = await bench.request();
        const run = await bench.row('the run', (one) => one.name === 'nightly' && one.lastPromptAt);
        await reaches(run, 'working');
        assert.deepEqual([run.tmux, run.parent, run.project], [null, null, scratch.project]);
        assert.equal(bench.agents.filter(({ headless }) => headless).length, 1);
        assert.match(await bench.cli('show', run.id, '--tail'), /^user: sweep$/);
        await assert.rejects(bench.cli('focus', run.id), { stderr: /^[^\n]*no pane[^\n]*$/ });
        exchange.finish('All swept.');
        await reaches(run, 'closed');
        await expectDetails(run, 1, ['sweep']);
      },
    ],
    [
      'puts a child under its parent, without the inherited label, and closes it',
      async () => {
        // Codex runs its commands in a login shell with another PATH, and without the key.
        const { TA_LABEL: label, ...env } = bench.agentEnv;
        const variables = Object.entries({ ...env, PATH: scratch.env.PATH }).map((one) =>
          one.join('='),
        );
        const script = `${variables.join(' ')} ${way.headless} proofread </dev/null\n`;
        await writeFiles(scratch.project, { 'test.sh': script });
        (await bench.prompt('get a review')).call(kind.shell.call);
        await pane.waitFor(kind.shell.asks!.shows);
        await bench.approve(kind.shell.asks!);
        const exchange = await bench.request();
        const asked = JSON.stringify(exchange.body);
        assert.ok(
          !asked.includes('get a review'),
          `the child ended early: ${asked.split('sh test.sh').at(-1)?.slice(0, 1500)}`,
        );
        const child = await bench.row('the child', (one) => one.child && one.state === 'working');
        const parent = await bench.row('its parent', ({ id }) => id === first.id);
        assert.deepEqual([child.parent, parent.subagents], [first.id, 1]);
        assert.equal(bench.agents[bench.agents.indexOf(parent) + 1]?.id, child.id);
        assert.equal(parent.conversation, first.conversation ?? parent.conversation);
        assert.notEqual(child.name, label);
        exchange.finish('It is fine.');
        assert.equal((await reaches(child, 'closed')).resumable, false);
        await stage.finish(await bench.request(), 'The review found nothing.');
        first = await reaches(first, 'done');
      },
    ],
    [
      'resumes a killed agent with its history and its label, after a restart',
      async () => {
        await bench.cli('label', first.id, 'the cart');
        await bench.row('the label', ({ name }) => name === 'the cart');
        const all = await listProcesses();
        killAll([...all.filter(({ pid }) => pid === first.pid), ...descendants(all, first.pid!)]);
        await reaches(first, 'closed');
        await bench.restartWatch();
        assert.equal((await reaches(first, 'closed')).resumable, true);

        // A killed agent leaves its last screen, which would pass for that of the resumed one.
        await pane.paste('clear');
        await pane.press('Enter');
        await pane.waitForNo('The review found nothing.');
        assert.equal(await bench.cli('resume', first.id), first.tmux!.pane);
        await until('the history', () => pane.shows('The review found nothing.'), START_MS);
        const again = await ready(first.tmux!.pane);
        const exchange = await bench.prompt('what did I ask first');
        assert.match(JSON.stringify(exchange.body), /write the cart[^]*The cart is written\./);
        assert.ok(offersShell(kind, exchange), 'it has lost its shell tool');
        await reaches(again, 'working');
        await stage.finish(exchange, 'To write the cart.');
        const row = await reaches(again, 'done');
        assert.deepEqual([row.conversation, row.name], [first.conversation, 'the cart']);
        assert.ok(!bench.agents.some(({ id }) => id === first.id), 'the closed row is still there');
      },
    ],
    ...relaunchChecks(bench, launch, ready),
    [
      'charts the time that it worked and waited',
      async () => {
        const days = [
          await bench.json('timeline', '--days-ago', '1'),
          await bench.json('timeline'),
        ];
        const lanes = days.flatMap((day) => day.lanes);
        assert.ok(
          lanes.some(({ child, workingMs }) => child && workingMs > 0),
          'no lane of a child',
        );
        assert.ok(
          days.some(({ waitingMs }) => waitingMs > 0),
          'no waiting',
        );
      },
    ],
    ...withHooks([
      "leaves the user's file byte for byte as it was, once the hooks are uninstalled",
      async () => {
        await bench.cli('hooks', 'uninstall', kind.id, '--yes');
        assert.equal(await readFile(hookFile, 'utf8'), USERS_FILE);
      },
    ]),
  ];
}
