// Checks the requests of Claude Code's subagents and hooks, and answers through Panelight's hook.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { QUESTION, TICKET } from '../kind';
import type { Exchange } from '../mock/exchange';
import { writeFiles } from '../scratch';
import { until } from '../until';
import type { Bench } from './bench';
import type { Check } from './checks';
import { linesOf, longCommand, Steps } from './steps';

const bash = (command: string) => ({ name: 'Bash', input: { command } });

/** Runs it as an editor's panel does, with one prompt and an input that stays open. */
const PANEL = `mkfifo ~/panel && exec 3<>~/panel
echo '{"type":"user","message":{"role":"user","content":"make the bowls"}}' >&3
exec claude --output-format stream-json --verbose --input-format stream-json \\
  --permission-prompt-tool stdio --permission-mode default <&3
`;

export function claudeChecks(bench: Bench): Check[] {
  const { pane, scratch, stage } = bench;
  const steps = new Steps(bench);
  const byHook = () => steps.asked(({ hasChannel, options }) => hasChannel && options.length > 0);
  const waitingHooks = () =>
    readdirSync(join(scratch.root, 'panelight/requests')).filter((name) => name.endsWith('.pipe'));

  async function restart(): Promise<void> {
    await stage.type('/exit');
    await stage.enter('the shell', () => pane.shows('dev:~/shop$'));
    await steps.start([]);
  }

  async function afterLoading(tool: string, prompt: string) {
    (await bench.prompt(prompt)).call({ name: 'ToolSearch', input: { query: `select:${tool}` } });
    return bench.request();
  }

  async function subagentAsks(name: string): Promise<void> {
    const input = { description: 'Make files', prompt: 'Make them.' };
    (await bench.prompt(`delegate ${name}`)).call({ name: 'Agent', input });
    // The subagent works in the background, so its request and the lead's next come in any order.
    const both = [await bench.request(), await bench.request()];
    const isLead = ({ body }: Exchange) => JSON.stringify(body).includes(`delegate ${name}`);
    both.find(isLead)!.finish('It has begun.');
    both.find((one) => !isLead(one))!.call(bash(longCommand(name)));
    const asked = await steps.askedToRun(longCommand(name));
    assert.equal(asked.question.hasChannel, false);
    await steps.answer(asked, 'allow');
    (await bench.request()).finish('Made.');
    await steps.finish(`The subagent made ${name}.`);
    assert.ok(steps.made(`${name}-47`));
  }

  return [
    ['shows the command of a subagent whole', () => subagentAsks('pot')],
    [
      'shows each of three parallel reads with its own record',
      async () => {
        const names = ['tea.txt', 'milk.txt', 'sugar.txt'];
        await writeFiles(
          join(scratch.root, 'outside'),
          Object.fromEntries(names.map((name) => [name, '1'])),
        );
        const read = (name: string) => ({
          name: 'Read',
          input: { file_path: join(scratch.root, 'outside', name) },
        });
        (await bench.prompt('read them')).call(...names.map(read));
        for (const left = new Set(names); left.size > 0;) {
          const asked = await steps.asked(({ body, options }) => body && options.length > 0);
          const name = names.find((one) => JSON.stringify(asked.question.body).includes(one))!;
          assert.ok(left.delete(name));
          await pane.waitFor(name);
          await steps.answer(asked, 'allow');
        }
        await steps.finish('They are read.');
      },
    ],
    [
      'does not call a command complete that a hook has rewritten out of sight',
      async () => {
        const updatedInput = { command: `touch rewritten\n${longCommand('jug')}` };
        const output = { hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput } };
        const hooks = [
          { type: 'command', command: 'if grep -q jug-1; then cat ~/output.json; fi' },
        ];
        await writeFiles(scratch.home, {
          'output.json': output,
          'shop/.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } },
        });
        await restart();
        (await bench.prompt('make the jugs')).call(bash(longCommand('jug')));
        const asked = await steps.asked(({ options }) => options.length > 0);
        const [afresh] = (await bench.jsonAfresh('status')).agents.filter(
          ({ id }) => id === asked.agent.id,
        );
        for (const { complete, body } of [asked.question, afresh.question]) {
          assert.deepEqual({ complete, body }, { complete: false, body: null });
        }
        await steps.answer(asked, 'allow', '--yes');
        await steps.finish('The jugs are made.');
        assert.ok(steps.made('rewritten'));
      },
    ],
    [
      'with the hooks, shows the rewritten command, and denies it with a message',
      async () => {
        await bench.cli('hooks', 'install', 'claude', '--yes');
        await restart();
        (await bench.prompt('make the jugs again')).call(bash(longCommand('jug')));
        const asked = await byHook();
        assert.equal(asked.question.text, `touch rewritten\n${longCommand('jug')}`);
        assert.ok(asked.question.complete);
        await pane.waitFor('1. Yes');
        await steps.answer(asked, 'deny', '--text', 'Use "mugs" instead.');
        assert.match(await steps.finish('I will use mugs.'), /Use \\"mugs\\" instead/);
        await writeFiles(scratch.project, { '.claude/settings.json': {} });
        await bench.row('the size of the window', ({ context }) => context?.limit === 1_000_000);
      },
    ],
    [
      'allows by the hook, and a late answer does nothing',
      async () => {
        (await bench.prompt('make two')).call(bash('touch first'), bash('touch second'));
        const first = await byHook();
        await bench.approve({ shows: 'touch first\n╌', keys: ['Enter'] });
        const second = await byHook();
        await assert.rejects(steps.answer(first, 'deny'));
        assert.equal(steps.made('second'), false);
        await steps.answer(second, 'allow');
        await steps.finish('Both are made.');
        assert.ok(steps.made('second'));
        await until('the hooks to end with the turn', () => waitingHooks().length === 0);
      },
    ],
    ['does not hold back the dialog of a subagent', () => subagentAsks('lid')],
    [
      'answers a question, a tool of an MCP server and a plan by the hook',
      async () => {
        const questions = [{ ...QUESTION, multiSelect: true }];
        (await bench.prompt('ask me')).call({ name: 'AskUserQuestion', input: { questions } });
        await steps.answer(await byHook(), '1,2');
        const labels = QUESTION.options.slice(0, 2).map(({ label }) => label);
        assert.ok((await steps.finish('Both, then.')).includes(labels.join(', ')));

        const name = 'mcp__tickets__create_ticket';
        (await afterLoading(name, 'file a ticket')).call({ name, input: TICKET });
        const ticket = await byHook();
        assert.deepEqual(ticket.question.body, {
          form: 'tool',
          name,
          input: JSON.stringify(TICKET, null, 2),
        });
        await steps.answer(ticket, 'allow');
        await steps.finish('It is filed.');

        const plan = bench.kind.plan!;
        await stage.press(plan.mode);
        const exchange = await afterLoading('ExitPlanMode', 'plan it');
        const markdown = `# Rounding\n${linesOf(60, (at) => `${at}. Round price ${at}`)}`;
        await writeFiles(scratch.home, { [plan.file!(JSON.stringify(exchange.body))!]: markdown });
        exchange.call({ name: 'ExitPlanMode', input: {} });
        const asked = await byHook();
        assert.deepEqual(asked.question.body, { form: 'plan', markdown });
        await steps.answer(asked, 'allow');
        await steps.finish('I will start.');
        await pane.waitFor('manual mode on');
      },
    ],
    [
      'shows a request whole and allows it by the hook, with no screen',
      async () => {
        await writeFiles(scratch.home, { 'panel.sh': PANEL });
        bench.start('sh ~/panel.sh', { CLAUDE_CODE_ENTRYPOINT: 'claude-vscode' });
        (await bench.request()).call(bash(longCommand('bowl')));
        const asked = await steps.askedToRun(longCommand('bowl'));
        assert.equal(asked.agent.tmux, null);
        await steps.answer(asked, 'allow');
        await steps.finish('The bowls are made.');
        assert.ok(steps.made('bowl-47'));
      },
    ],
    [
      'does not hold up a run with no interface',
      async () => {
        bench.start('claude -p "make a file" --permission-mode default', {});
        (await bench.request()).call(bash('touch unasked'));
        (await bench.request()).finish('I may not.');
        assert.equal(steps.made('unasked'), false);
      },
    ],
  ];
}
