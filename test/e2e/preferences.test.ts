// The preferences window of the real app, beside a person who also edits the file by hand.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createScene, driveApp } from '../support/app';
import { BLOCKED } from '../support/stage';
import { until } from '../support/until';

async function usePreferences(settings: object = {}) {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  const { stage, desktop } = scene;
  stage.configure(settings);
  const start = async () => {
    const driven = await driveApp(stage, desktop);
    const request = (name, payload?) =>
      driven.popover.evaluate(
        ([name, payload]) => window.panelight.request(name, payload),
        [name, payload],
      );
    async function open(section: string) {
      await request('openPreferences', { section });
      const page = await driven.page('preferences');
      return (role, name) => page.getByRole(role, { name, exact: true });
    }
    async function close() {
      const closed = (await driven.page('preferences')).waitForEvent('close');
      await driven.app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()
          .find((one) => one.webContents.getURL().includes('preferences'))
          .close(),
      );
      await closed;
    }
    return { ...driven, request, open, close };
  };
  const stored = () => JSON.parse(fs.readFileSync(stage.settingsFile, 'utf8'));
  return { stage, start, stored };
}

it('changes one field or item, on top of a hand edit that the window has not yet seen', async () => {
  const [a, b, c] = ['A', 'B', 'C'].map((name) => ({ name, text: `Do ${name}` }));
  const { stage, start, stored } = await usePreferences({ actions: { saved: [a, b] } });
  const { open } = await start();
  let role = await open('actions');
  await role('button', 'Edit B').click();
  await role('textbox', 'Message').fill('Mine');
  stage.configure({ privacy: true, actions: { saved: [c, a, b] } });
  await role('button', 'Save').click();
  const saved = [c, a, { ...b, text: 'Mine' }];
  await expect
    .poll(stored)
    .toEqual({ version: 1, findHeadless: false, privacy: true, actions: { saved } });

  await role('button', 'Edit A').click();
  await role('textbox', 'Message').fill('Also mine');
  stage.configure({ actions: { saved: [c, { ...a, text: 'By hand' }] } });
  await role('button', 'Save as new').click();
  await expect
    .poll(() => stored().actions.saved.map(({ text }) => text))
    .toEqual(['Do C', 'By hand', 'Also mine']);

  role = await open('hosts');
  await role('textbox', 'Add a socket').fill(join(stage.dir, 'typed'));
  stage.configure({ sound: false, sockets: [join(stage.dir, 'by-hand')] });
  fs.linkSync(stage.settingsFile, join(stage.dir, 'twin'));
  await role('textbox', 'Add a socket').press('Enter');
  const sockets = ['by-hand', 'typed'].map((name) => join(stage.dir, name));
  await expect.poll(stored).toEqual({ version: 1, findHeadless: false, sound: false, sockets });
  expect(JSON.parse(fs.readFileSync(join(stage.dir, 'twin'), 'utf8'))).toEqual(stored());
});

it('loses no typed text when the section changes, the window closes or the app quits', async () => {
  const { stage, start, stored } = await usePreferences();
  const first = await start();
  let role = await first.open('alerts');
  await role('textbox', 'Remind me after').fill('9');
  role = await first.open('actions');
  await expect.poll(stored).toMatchObject({ alerts: { remindAfterMinutes: 9 } });
  await role('button', 'Add an action').click();
  await role('textbox', 'Message').fill('Half a thought');
  role = await first.open('agents');
  await role('button', 'Edit Codex').click();
  await role('button', 'Edit rules').click();
  await role('button', 'Add a rule').click();
  await role('textbox', 'Text').fill('half (a pattern');
  role = await first.open('general');
  await role('textbox', 'Poll interval').fill('5');
  await role('textbox', 'Command to raise a terminal').fill('raise it');
  await first.close();
  await expect.poll(stored).toMatchObject({ raiseCommand: 'raise it' });

  role = await first.open('general');
  await role('textbox', 'Stuck after').fill('42');
  await first.app.close();
  expect(stored()).toMatchObject({ stuckAfterMinutes: 42 });

  stage.configure({});
  const second = await start();
  const typed = [
    ['general', 'Poll interval', '5'],
    ['general', 'Command to raise a terminal', ''],
    ['actions', 'Message', 'Half a thought'],
    ['agents', 'Text', 'half (a pattern'],
  ];
  for (const [section, label, text] of typed) {
    role = await second.open(section);
    expect(await role('textbox', label).inputValue()).toBe(text);
  }
  await second.close();
  expect(stored()).toEqual({ findHeadless: false });
});

it('makes a rule from a line of a live pane', async () => {
  const { stage, start, stored } = await usePreferences();
  await stage.agent({ shows: BLOCKED });
  const { open, page } = await start();
  const role = await open('agents');
  for (const name of ['Edit Claude Code', 'Edit rules', 'Add a rule']) {
    await role('button', name).click();
  }
  const window = await page('preferences');
  await window.getByText('Pick a line for the rule').click();
  await role('button', 'Do you want to proceed?').click();
  await window.getByText('This rule decides').waitFor();
  expect(await role('textbox', 'Text').inputValue()).toBe('Do you want to proceed?');
  await role('button', 'Save rule').click();
  await expect.poll(stored).toMatchObject({
    kinds: { claude: { rules: [{ region: 'dialog', pattern: 'Do you want to proceed\\?' }] } },
  });
});

it('names the copies of typed text whose files are damaged', async () => {
  const { stage, start } = await usePreferences();
  const files = ['drafts.json', 'unsaved-preferences.json'].map((name) => join(stage.home, name));
  for (const file of files) fs.writeFileSync(file, '{"version": 1, "tex');
  const { open, request, board } = await start();
  await request('getDrafts');
  await open('general');
  const notice = async () => (await board()).problems.find(({ code }) => code === 'state-damaged');
  for (const file of files) {
    await expect.poll(notice).toMatchObject({ message: expect.stringContaining(`${file}.broken`) });
    expect(fs.readFileSync(`${file}.broken`, 'utf8')).toBe('{"version": 1, "tex');
  }
});

it('takes no change during the demo, and reaches nothing real from it', async () => {
  const { stage, start, stored } = await usePreferences();
  const { open, request, board } = await start();
  await request('startDemo');
  const role = await open('general');
  await role('button', 'Exit demo').waitFor();
  expect(await role('switch', 'Start at login').isDisabled()).toBe(true);

  const { id } = await until('a row', async () => (await board()).agents[0]);
  const folder = stage.folder('repository');
  fs.writeFileSync(join(stage.folder('path'), 'ssh'), '#!/bin/sh\nexit 255\n', { mode: 0o755 });
  const requests = {
    saveSettings: { findHeadless: true },
    startAgent: { task: 'Work', kind: 'claude', host: 'local', folder, bypass: false },
    testHost: { host: 'buildbox' },
    changeHooks: { kind: 'claude', action: 'install', basis: '' },
  };
  for (const [name, payload] of Object.entries(requests)) {
    expect(await request(name, payload), name).toMatchObject({
      ok: false,
      message: expect.stringContaining('demo'),
    });
  }

  // A shell that points at the demo.
  const demoFolder = join((await board()).agents[0].tmux.socket, '../..');
  const env = { ...stage.env, PANELIGHT_HOME: join(demoFolder, 'home'), TMUX_TMPDIR: demoFolder };
  for (const args of [
    ['new', 'Work'],
    ['hooks', 'install', 'claude', '--yes'],
    ['restart', id, '--yes'],
    ['resume', id],
  ]) {
    expect(await stage.cli(args, { env }), args[0]).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('The demo only plays recordings'),
    });
  }

  await role('button', 'Exit demo').click();
  await expect.poll(() => role('switch', 'Start at login').isDisabled()).toBe(false);
  expect(stored()).toEqual({ findHeadless: false });
});
