// Checks that the records give a whole request and a whole reply, in a pane too small for either.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFiles } from '../scratch';
import type { Bench } from './bench';
import type { Check } from './checks';
import { claudeChecks } from './claude-requests';
import { linesOf, longCommand, Steps } from './steps';

function commonChecks(
  bench: Bench,
  tools: { shell: string; edit: string; clear: string },
): Check[] {
  const steps = new Steps(bench);
  const shell = (command: string) => ({ name: tools.shell, input: { command } });
  return [
    [
      'shows each of two parallel commands of 47 lines whole, in its turn',
      async () => {
        await steps.start();
        const commands = [longCommand('tea'), longCommand('cup')];
        (await bench.prompt('make the files')).call(...commands.map(shell));
        for (const command of commands)
          await steps.answer(await steps.askedToRun(command), 'allow');
        await steps.finish('They are made.');
        assert.ok(steps.made('tea-47') && steps.made('cup-47'));
      },
    ],
    [
      'shows an edit of 140 lines whole',
      async () => {
        const path = join(bench.scratch.project, 'prices.js');
        const [before, after] = ['let', 'const'].map((word) =>
          linesOf(140, (at) => `${word} price${at} = ${at};`),
        );
        await writeFiles(bench.scratch.project, { 'prices.js': `// Prices\n${before}\n` });
        const input = { file_path: path, old_string: before, new_string: after };
        let exchange = await bench.prompt('fix the prices');
        if (bench.kind.id === 'claude') {
          exchange.call({ name: 'Read', input: { file_path: path } });
          exchange = await bench.request();
        } else Object.assign(input, { instruction: 'Use const.' });
        exchange.call({ name: tools.edit, input });
        const asked = await steps.asked(({ body, options }) => body && options.length > 0);
        const rows = [before!.replace(/^/gm, '-'), after!.replace(/^/gm, '+')];
        const diff = ['@@ -1,141 +1,141 @@', ' // Prices', ...rows].join('\n');
        assert.deepEqual(asked.question.body, { form: 'edit', files: [{ path, diff }] });
        assert.equal(asked.question.complete, true);
        await steps.answer(asked, 'allow');
        await steps.finish('They are fixed.');
        assert.equal(await readFile(path, 'utf8'), `// Prices\n${after}\n`);
      },
    ],
    [
      'gives the whole last reply, its summary and its question, and the tokens in use',
      async () => {
        const reply = `I looked at **all** of it.\n\n${linesOf(60, (at) => `- item ${at}`)}\n\nShall I go on?`;
        (await bench.prompt('list the items')).finish(reply);
        const agent = await bench.row(
          'the summary',
          (one) => one.summary === 'I looked at all of it.' && one.state === 'done',
        );
        assert.equal(agent.question?.text, 'Shall I go on?');
        assert.deepEqual(agent.context, { used: 900, limit: null });
        assert.deepEqual(await bench.json('last', agent.id), { text: reply, complete: true });
      },
    ],
    [
      `leaves the conversation and its title at ${tools.clear}`,
      async () => {
        const old = bench.agents[0]!;
        const hasLeft = () => bench.agents[0]!.conversation !== old.conversation;
        await bench.stage.type(tools.clear);
        await bench.stage.enter('the conversation to change', hasLeft);
        await bench.row(
          'the title to go',
          ({ title, name }) => title === null && name !== old.title,
        );
        await assert.rejects(bench.cli('last', old.id), /No reply/);
        bench.title = 'Count the cups';
        (await bench.prompt('count the cups')).finish('There are three.');
        const next = await bench.row(
          'the next reply',
          (one) => one.summary === 'There are three.' && one.conversation,
        );
        assert.notEqual(next.conversation, old.conversation);
      },
    ],
  ];
}

export const REQUEST_CHECKS: Record<string, (bench: Bench) => Check[]> = {
  claude: (bench) => [
    ...commonChecks(bench, { shell: 'Bash', edit: 'Edit', clear: '/new' }),
    ...claudeChecks(bench),
  ],
  gemini: (bench) =>
    commonChecks(bench, { shell: 'run_shell_command', edit: 'replace', clear: '/clear' }),
};
