import { beforeEach, expect, test } from 'vitest';
import { DEFAULT_SAVED_ACTIONS } from '../../../main/model/action-settings';
import { DEFAULT_SETTINGS } from '../../../main/model/settings';
import { CHOICES, HOOK_CHANGE, HOOKS } from '../support/replies';
import { usePage } from '../support/use-page';
import { board, view } from '../support/views';

const { ui, role, button, sees, expectSent } = usePage('preferences');
const openTab = (name) => role('tab', name).click();
const setting = (key) => expect.poll(async () => (await ui.settings())[key]);

async function enter(label, text) {
  await role('textbox', label).fill(text);
  await ui.page.keyboard.press('Enter');
}

beforeEach(async () => {
  await ui.load(view());
  await ui.serve({ knownHosts: ['buildbox'], getHooks: HOOKS, launchChoices: CHOICES });
});

test('it turns to a section when told to, each time, and stays where the person goes', async () => {
  for (let times = 0; times < 2; times++) {
    await ui.push(view({ turnTo: 'hosts' }));
    await role('tabpanel', 'Hosts').waitFor();
    await openTab('Alerts');
    await ui.push(view({ version: `9.${times}` }));
    await sees(`Panelight 9.${times}`);
    expect(await role('tabpanel', 'Alerts').count()).toBe(1);
  }
});

test('hosts and sockets are added and removed, and a bad or repeated host is refused', async () => {
  await openTab('Hosts');
  await button('Add buildbox').click();
  await enter('Add a host', ' dev@gpu ');
  await setting('hosts').toEqual(['buildbox', 'dev@gpu']);
  await enter('Add a host', 'two words');
  await sees('That is not a host');
  expect(await role('textbox', 'Add a host').inputValue()).toBe('two words');
  await enter('Add a host', 'buildbox');
  await sees('in the list already');
  await button('Remove buildbox').click();
  await setting('hosts').toEqual(['dev@gpu']);
  await enter('Add a socket', '/tmp/pair');
  await setting('sockets').toEqual(['/tmp/pair']);
  await button('Remove /tmp/pair').click();
  await setting('sockets').toEqual([]);
});

test('each host shows its own problem and the result of its own test', async () => {
  const problems = [{ code: 'host-down', host: 'b', message: 'b cannot be reached.' }];
  await ui.push(
    view({
      settings: { ...DEFAULT_SETTINGS, hosts: ['a', 'b'] },
      board: board([], [], { problems }),
    }),
  );
  await openTab('Hosts');
  await ui.serve({ testHost: 'Connected.' });
  await button('Test', role('group', 'a')).click();
  await sees('Connected.');
  await ui.reply('testHost', { ok: false, message: 'Refused.' });
  await button('Test', role('group', 'b')).click();
  await sees('Refused.');
  const notes = (host) => role('group', host).locator('.note, .refusal').allInnerTexts();
  expect(await notes('a')).toEqual(['0 agents', 'Connected.']);
  expect(await notes('b')).toEqual(['b cannot be reached.', 'Refused.']);
  expect(await ui.sent('testHost')).toEqual([{ host: 'a' }, { host: 'b' }]);
});

test('WSL is offered on Windows only', async () => {
  await openTab('Hosts');
  await sees('SSH hosts');
  expect(await role('switch', 'Watch WSL').count()).toBe(0);
  await ui.push(view({ platform: 'win32' }));
  await role('switch', 'Watch WSL').click();
  await setting('wsl').toBe(false);
  await role('combobox', 'git and gh for new agents').selectOption('Those of WSL');
  await setting('actions').toMatchObject({ wslTools: 'wsl' });
});

test('every field about conversations and actions saves its own setting', async () => {
  await openTab('Conversations');
  await role('combobox', 'Group by').selectOption('tmux session');
  for (const name of [
    'List agents outside tmux',
    'Show pull and merge requests',
    'Record history',
  ]) {
    await role('switch', name).click();
  }
  await enter('Prompt cache lasts', '5');
  await enter('Keep closed agents for', '48');
  await openTab('Actions');
  await role('combobox', 'Usual agent').selectOption('Codex');
  await role('switch', 'Show the bypass flag').click();
  await enter('pi', 'pi --fast');
  await setting('actions').toMatchObject({ commands: { pi: 'pi --fast' } });
  await enter('pi', '');
  await enter('Codex', 'codex --search');
  await expect.poll(ui.settings).toEqual({
    ...DEFAULT_SETTINGS,
    groupBy: 'session',
    findHeadless: false,
    history: false,
    cacheMinutes: 5,
    keepClosedHours: 48,
    actions: {
      ...DEFAULT_SETTINGS.actions,
      mergeRequests: false,
      defaultKind: 'codex',
      bypassHint: true,
      commands: { codex: 'codex --search' },
    },
  });
});

test('history is cleared only after a second, different button', async () => {
  await openTab('Conversations');
  await button('Clear history').dblclick();
  await button('Clear history').click();
  expect(await ui.sent('clearHistory')).toEqual([]);
  await button('Clear it').click();
  await sees('The history was cleared.');
  expect(await ui.sent('clearHistory')).toEqual([undefined]);
});

test('the hooks switch shows the change first, and moves once it is made', async () => {
  const hooks = role('switch', 'Hooks in Claude Code');
  await ui.serve({ previewHooks: HOOK_CHANGE, changeHooks: { backup: '/home/dev/copy.json' } });
  await openTab('Conversations');
  await hooks.click();
  await sees('+ "hooks"');
  await button('Cancel').click();
  expect(await hooks.isChecked()).toBe(false);
  expect(await ui.sent('changeHooks')).toEqual([]);
  await hooks.click();
  await ui.serve({ getHooks: [{ ...HOOKS[0], installed: true }] });
  await button('Install hooks').click();
  await sees('~/copy.json');
  await expectSent('changeHooks', [{ kind: 'claude', action: 'install', basis: 'abc' }]);
  expect(await hooks.isChecked()).toBe(true);
});

test('a refused change of hooks says why, and the switch stays', async () => {
  await ui.serve({ previewHooks: { ...HOOK_CHANGE, kind: 'codex', action: 'uninstall' } });
  await ui.reply('changeHooks', { ok: false, message: 'The file has changed since.' });
  await openTab('Conversations');
  await role('switch', 'Hooks in Codex').click();
  await button('Remove hooks').click();
  await sees('The file has changed since.');
  expect(await ui.sent('previewHooks')).toEqual([{ kind: 'codex', action: 'uninstall' }]);
  expect(await role('switch', 'Hooks in Codex').isChecked()).toBe(true);
});

test('saved actions are added, edited and deleted', async () => {
  const [rebase, pipeline, review] = DEFAULT_SAVED_ACTIONS;
  await openTab('Actions');
  await button('Add an action').click();
  await role('textbox', 'Name').fill('Ship');
  await role('textbox', 'Message').fill('Push\n{branch}');
  await button('Save').click();
  await button(`Edit ${rebase.name}`).click();
  await enter('Name', 'Update');
  await button(`Edit ${pipeline.name}`).click();
  await button('Delete').click();
  await setting('actions').toMatchObject({
    saved: [{ ...rebase, name: 'Update' }, review, { name: 'Ship', text: 'Push\n{branch}' }],
  });
});
