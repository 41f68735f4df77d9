import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../main/model/settings';
import { openPage, type OpenPage } from '../support/open-page';
import { kind, view } from '../support/views';

const SPINNER = {
  id: 'spinner',
  state: 'working',
  region: 'status',
  pattern: 'esc to stop',
  reason: 'Busy',
};
const withRules = view({ kinds: [kind('claude', 'Claude Code', { baseRules: [SPINNER] })] });

let ui: OpenPage;
beforeAll(async () => void (ui = await openPage('preferences')));
afterAll(() => ui?.close());
beforeEach(() => ui.load(view()));
afterEach(() => expect(ui.errors.splice(0)).toEqual([]));

const role = (role, name) => ui.page.getByRole(role, { name, exact: true });
const click = (name) => role('button', name).click();
const openTab = (name) => role('tab', name).click();
const alerts = () => ui.page.getByRole('alert').allInnerTexts();
const kinds = async () => (await ui.settings()).kinds;

async function enter(label, text) {
  await role('textbox', label).fill(text);
  await ui.page.keyboard.press('Enter');
}

async function openRules() {
  await openTab('Agents');
  await click('Edit Claude Code');
  await click('Edit rules');
}

test('every field saves its own setting', async () => {
  await enter('Poll interval', '500');
  await enter('Stuck after', '2.5');
  await role('textbox', 'tmux path').fill('/opt/bin/tmux');
  await click('Jump to the next agent: Control+Alt+J');
  await ui.page.keyboard.press('k');
  await ui.page.keyboard.press('Control+c');
  await expect.poll(alerts).toEqual([expect.stringMatching(/would stop working in other apps/)]);
  await ui.page.keyboard.press('Control+Alt+k');
  await openTab('Alerts');
  for (const each of await ui.page.getByRole('switch').all()) await each.click();
  await enter('Remind me after', '0');
  await enter('Batch finished turns for', '7');
  await enter('Run a command on each alert', 'push "$HOME"');
  await openTab('tmux');
  await role('combobox', 'Window markers').selectOption('Blocked only');
  await role('switch', 'Jump keys').click();
  await expect.poll(ui.settings).toEqual({
    ...DEFAULT_SETTINGS,
    pollIntervalMs: 500,
    stuckAfterMinutes: 2.5,
    tmuxPath: '/opt/bin/tmux',
    shortcut: 'Control+Alt+K',
    notify: { blocked: false, error: false, stuck: false, done: false },
    sound: false,
    privacy: true,
    alerts: {
      remindAfterMinutes: 0,
      finishedAfterMinutes: 7,
      limitReset: false,
      usagePercent: 90,
      digest: false,
      command: 'push "$HOME"',
    },
    statusLine: { markers: 'blocked', statusRight: false, jumpKeys: true },
  });
});

test('a phone is paired with a random topic, which shows only on request', async () => {
  await openTab('Alerts');
  await enter('ntfy server', 'ntfy.example.com');
  await expect.poll(alerts).toEqual([expect.stringContaining('That is not a server')]);
  await enter('ntfy server', 'https://ntfy.example.com');
  await role('button', 'Test alert').click();
  await expect.poll(() => ui.sent('testPhone')).toHaveLength(1);
  const { topic } = (await ui.settings()).phone;
  expect(await ui.page.getByText(topic).count()).toBe(0);
  await role('button', 'Pair a phone').click();
  await role('img', 'QR code of the topic').waitFor();
  await ui.page.getByText(topic).waitFor();
  await enter('ntfy server', '');
  await expect.poll(async () => (await ui.settings()).phone).toEqual(DEFAULT_SETTINGS.phone);
});

test('two edits in the same instant are both kept', async () => {
  await openTab('tmux');
  await ui.page.getByRole('switch').evaluateAll((all) => all.forEach((each) => each.click()));
  await expect
    .poll(async () => (await ui.settings()).statusLine)
    .toEqual({ markers: 'off', statusRight: true, jumpKeys: true });
});

test('a refusal appears beside its field; text stays to be fixed, and a switch goes back', async () => {
  await enter('Poll interval', 'soon');
  await expect.poll(alerts).toEqual(['Enter a number from 250 to 60000.']);
  expect(await ui.sent('saveSettings')).toEqual([]);
  await ui.page.keyboard.press('Escape');
  await expect.poll(() => role('textbox', 'Poll interval').inputValue()).toBe('1000');

  await ui.reply('saveSettings', { ok: false, message: 'The disk is full.' });
  await enter('tmux path', '/opt/tmux');
  await ui.page
    .locator('.field', { hasText: 'tmux path' })
    .getByText('The disk is full.')
    .waitFor();
  expect(await role('textbox', 'tmux path').inputValue()).toBe('/opt/tmux');
  await openTab('Alerts');
  await role('switch', 'Play a sound').click();
  await expect.poll(alerts).toEqual(['The disk is full.']);
  expect(await role('switch', 'Play a sound').isChecked()).toBe(true);
});

test('a new view changes the other fields but not the one being typed in', async () => {
  await role('textbox', 'tmux path').fill('/half');
  await ui.push(view({ settings: { ...DEFAULT_SETTINGS, pollIntervalMs: 750 } }));
  await expect.poll(() => role('textbox', 'Poll interval').inputValue()).toBe('750');
  expect(await role('textbox', 'tmux path').inputValue()).toBe('/half');
});

test('a broken settings file is named with its fault, and nothing can be edited', async () => {
  await ui.load(view({ settingsFault: 'sound: expected <b>boolean</b>' }));
  expect((await alerts())[0]).toMatch(
    /panelight\/settings\.json[^]*sound: expected <b>boolean<\/b>/,
  );
  for (const tab of ['General', 'Alerts', 'Agents', 'tmux']) {
    await openTab(tab);
    expect(await ui.page.locator('main :enabled:not(option)').allInnerTexts()).toEqual([
      'Show file',
    ]);
  }
  await click('Show file');
  await expect.poll(() => ui.sent('revealSettingsFile')).toHaveLength(1);
});

test('each kind says how it was verified, and can be switched off', async () => {
  await openTab('Agents');
  expect(await ui.page.locator('.tag').allInnerTexts()).toEqual([
    'Verified live with 2.1.0',
    'Verified from screens',
    'From documentation only',
  ]);
  await role('switch', 'Codex').click();
  await expect.poll(kinds).toEqual({ codex: { enabled: false } });
});

test('a kind is added, edited and removed', async () => {
  await openTab('Agents');
  await click('Add an agent');
  await enter('Name', 'My Build');
  await expect.poll(alerts).toEqual(['Enter at least one process name.']);
  await role('combobox', 'Rules to use').selectOption('Generic command');
  await enter('Process names', 'make, cargo');
  const added = { label: 'My Build', processNames: ['make', 'cargo'], detector: 'generic' };
  await expect.poll(kinds).toEqual({ 'my-build': added });

  const summary = kind('my-build', 'My Build', { ...added, builtIn: false, verification: null });
  await ui.push(view({ settings: await ui.settings(), kinds: [...view().kinds, summary] }));
  await click('Edit My Build');
  await role('combobox', 'Rules to use').selectOption('Codex');
  await expect.poll(kinds).toEqual({ 'my-build': { ...added, detector: 'codex' } });
  await click('Remove this agent…');
  await click('Remove');
  await expect.poll(kinds).toEqual({});
});

test('a bad pattern is refused with its reason; a good one is tried before it is saved', async () => {
  await ui.load(withRules);
  await openRules();
  await click('Add a rule');
  await role('combobox', 'How to match').selectOption('matches');
  await role('textbox', 'Pattern').fill('deploy (now');
  await expect.poll(alerts).toEqual(['not a valid pattern: unterminated group']);
  expect(await role('button', 'Save rule').isDisabled()).toBe(true);

  await role('textbox', 'Pattern').fill('deploy now');
  await click('Unless');
  await role('group', 'Unless').getByRole('combobox', { name: 'Region' }).selectOption('title');
  await role('group', 'Unless').getByRole('textbox').fill('dry run');
  const rule = {
    id: 'my-rule',
    state: 'blocked',
    region: 'last-line',
    pattern: 'deploy now',
    unless: [{ region: 'title', pattern: 'dry run' }],
  };
  await expect.poll(async () => (await ui.sent('tryKind')).at(-1)?.draft.rules).toEqual([rule]);
  expect(await kinds()).toEqual({});
  await click('Save rule');
  await expect.poll(kinds).toEqual({ claude: { rules: [rule] } });
});

test('plain text is stored as a pattern, and shown as plain text again', async () => {
  await ui.load(withRules);
  await openRules();
  await click('Add a rule');
  await role('textbox', 'Text').fill('Deploy (y/N)?');
  await click('Save rule');
  await expect
    .poll(kinds)
    .toMatchObject({ claude: { rules: [{ pattern: 'Deploy \\(y/N\\)\\?' }] } });
  await click('Edit rule my-rule');
  expect(await role('textbox', 'Text').inputValue()).toBe('Deploy (y/N)?');
});

test('a built-in rule is overridden, restored and switched off', async () => {
  await ui.load(withRules);
  await openRules();
  await click('Edit rule spinner');
  await role('combobox', 'State').selectOption('Retrying');
  await click('Save rule');
  await expect.poll(kinds).toEqual({ claude: { rules: [{ ...SPINNER, state: 'retrying' }] } });
  await click('Edit rule spinner');
  await click('Restore');
  await role('switch', 'Use rule spinner').click();
  await expect.poll(kinds).toEqual({ claude: { rules: [], disabledRules: ['spinner'] } });
});

test('open panes show their result as text, and can be pinned', async () => {
  await ui.load(withRules);
  const screen = '<img src=x> esc to stop';
  await ui.reply('tryKind', {
    ok: true,
    value: [
      {
        pane: '%7',
        location: 'api:1.0',
        command: 'ssh',
        kind: null,
        pinned: false,
        screen,
        verdict: { state: 'working', rule: 'spinner', evidence: [screen] },
        tried: [{ rule: 'spinner', state: 'working', matched: true, note: null }],
      },
    ],
  });
  await openRules();
  await click('Edit rule spinner');
  const pane = role('article', 'api:1.0');
  await pane.getByText('This rule decides').waitFor();
  expect(await pane.locator('pre').allTextContents()).toEqual([screen]);
  expect(await pane.locator('.pick-line button').allTextContents()).toEqual([screen]);
  await pane.getByRole('checkbox', { name: 'Pin to Claude Code' }).click();
  await expect.poll(() => ui.sent('pinPane')).toEqual([{ pane: '%7', kind: 'claude' }]);

  await ui.reply('tryKind', { ok: false, message: 'tmux is not running.' });
  await expect.poll(alerts).toEqual(['tmux is not running.']);
});
