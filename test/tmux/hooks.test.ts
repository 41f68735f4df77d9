// The user's hooks run in Panelight's tmux client. What they print or fail with changes nothing.
import { expect, test } from 'vitest';
import { PERMISSION, useActionStage } from '../actions/support';

const FIRED = `bind-key capture-pane copy-mode display-message list-clients list-keys list-panes
  new-session paste-buffer select-pane select-window send-keys set-buffer set-option show-options
  unbind-key`.split(/\s+/);

test.each([
  ['fails', 'select-pane -t %999'],
  ['prints', 'display-message -p "status-right-length 7" ; display-message -p "❯ 1. Yes"'],
  ['runs a failing program', 'run-shell "echo no server running; exit 127"'],
])('with a hook on every command that %s, all still works', async (_, hook) => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION] });
  const beside = await stage.agent({}, { beside: agent.pane });
  await stage.tmux('resize-window', '-t', agent.pane, '-x', '160');
  await stage.tmux('set', '-w', '-t', agent.pane, 'synchronize-panes', 'on');
  const settings = async () =>
    [await stage.tmux('show', '-g'), await stage.tmux('list-keys')].join('\n');
  const [before, { question }] = [await settings(), await stage.rowOf(agent.pane)];
  // tmux 3.3 and 3.4 show what a program prints over the pane. That needs one way out with no hook.
  const opensMode =
    hook.startsWith('run') && /^3\.[34]/.test(await stage.format('%0', '#{version}'));
  const hooks = FIRED.filter((name) => !opensMode || name !== 'copy-mode');
  for (const name of hooks) await stage.tmux('set-hook', '-g', `after-${name}`, hook);

  const fine = { exitCode: 0, stderr: '' };
  expect((await stage.rowOf(agent.pane)).question).toEqual(question);
  const watch = await stage.watch('--status-right', '--markers', '--jump-keys');
  expect(await stage.cli(['answer', agent.pane, '3'])).toMatchObject(fine);
  expect(await stage.cli(['send', agent.pane, 'one\ntwo', '--no-wait'])).toMatchObject(fine);
  expect(await stage.cli(['pin', beside.pane, 'claude'])).toMatchObject(fine);
  expect([agent.stdin(), beside.stdin()]).toEqual(['3\x1b[200~one\ntwo\x1b[201~\r', '']);
  expect(watch.problems()).toEqual([]);
  await watch.stop();

  for (const name of hooks) await stage.tmux('set-hook', '-gu', `after-${name}`);
  expect(await settings()).toBe(before);
  expect(await stage.tmux('show', '-p', '-t', agent.pane)).not.toContain('synchronize');
});

test('a jump and a new agent succeed under failing hooks', async () => {
  const stage = useActionStage();
  await stage.open(['cat']);
  const [agent, next] = [await stage.agent(), stage.standIn()];
  const client = await stage.attach('main');
  stage.configure({ actions: { commands: { claude: next.command } } });
  for (const name of FIRED.filter((one) => one !== 'list-clients')) {
    await stage.tmux('set-hook', '-g', `after-${name}`, 'display -p noise ; select-pane -t %999');
  }
  const fine = { exitCode: 0, stderr: '' };
  expect(await stage.cli(['focus', agent.pane, '--client', client.name])).toMatchObject(fine);
  expect((await client.view()).pane).toBe(agent.pane);
  const repo = await stage.repository('shop');
  expect(await stage.cli(['new', 'Mend it', '--repo', repo])).toMatchObject(fine);
  expect(next.submitted()).toHaveLength(1);
});

test('a hook that outlasts the wait for tmux does not make a failure of a message', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  await stage.tmux('set-hook', '-g', 'after-send-keys', 'wait-for never');
  expect(await stage.cli(['send', 'hello', '--no-wait'])).toMatchObject({ exitCode: 0 });
  expect(agent.stdin()).toBe('\x1b[200~hello\x1b[201~\r');
});
