import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PERMISSION } from '../actions/support';
import { standIn } from '../conversations/stand-in';
import { createScene, driveApp } from '../support/app';
import { ROOT } from '../support/stage';

async function useScene() {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  const { stage, desktop } = scene;
  return {
    stage,
    /** A stand-in for Claude Code that reacts to keys, and what it has kept of them. */
    async reactingAgent(quirks: object) {
      const [program, log] = [join(stage.folder('path'), 'claude'), join(stage.dir, 'log')];
      const source = fs.readFileSync(join(ROOT, 'test/actions/stand-in.cjs'), 'utf8');
      fs.writeFileSync(program, `#!${process.execPath}\n${source}`, { mode: 0o755 });
      await stage.open([program, log, JSON.stringify(quirks)], { session: 'shop' });
      return (name: string) =>
        fs
          .readFileSync(`${log}.${name}`, 'utf8')
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line));
    },
    async openPopover() {
      const driven = await driveApp(stage, desktop);
      const { popover } = driven;
      await driven.openPopover();
      const role = (role, name) => popover.getByRole(role, { name, exact: true });
      return {
        ...driven,
        role,
        async choose(item: string) {
          await popover.locator('.row').click({ button: 'right' });
          await role('menuitem', item).click();
        },
      };
    },
  };
}

describe('the popover of the real app', { timeout: 180_000 }, () => {
  it('answers once on a double click, sends a message that outlived the app, and stops the agent', async () => {
    const { stage, reactingAgent, openPopover: start } = await useScene();
    const kept = await reactingAgent({ dialogs: [PERMISSION] });
    const first = await start();
    let { popover, role, choose } = first;

    await popover.locator('.need').getByText('npm run migrate').waitFor();
    await role('button', 'Deny').dblclick();
    await popover.locator('.row:not([data-state=blocked])').waitFor();
    expect(kept('chosen')).toEqual(['No']);
    expect(kept('stdin')).toEqual(['3']);

    const text = 'Say "hi" to $(id) #{pane_id} 😀\nand stop;';
    await choose('Send a message…');
    await role('textbox', 'Message').fill(text);
    const saved = () => fs.readFileSync(join(stage.home, 'drafts.json'), 'utf8');
    await expect.poll(saved).toContain('and stop;');
    await first.app.close();
    ({ popover, role, choose } = await start());
    await choose('Send a message…');
    await role('button', 'Send').click();
    await popover
      .getByRole('status')
      .getByText(/^Sent\..*work/)
      .waitFor();
    expect(kept('submitted')).toEqual([text]);
    await expect.poll(saved).not.toContain('and stop;');

    await role('button', 'Back').click();
    await choose('Stop…');
    await role('button', 'Stop').click();
    await popover.locator('.row[data-state=closed]').waitFor();
  });

  it('shows the details and the pane of a conversation, and labels it', async () => {
    const { stage, openPopover } = await useScene();
    const claude = standIn(stage);
    const talk = claude.talk(stage.folder('shop'), 'Fix the <b>cart</b>');
    const pane = await stage.open([claude.program, '--resume', talk], { session: 'shop' });
    const { popover, role, choose } = await openPopover();

    await choose('Details');
    await popover.getByText('claude-test').waitFor();
    expect(await popover.locator('.figures dd').allInnerTexts()).toEqual(['420', '40', '2', '30s']);
    await role('tab', 'Messages').click();
    await role('list', 'Messages, newest first').getByText('Fix the <b>cart</b>').waitFor();
    await role('tab', 'Live').click();
    pane.paint({ title: '', screen: '\x1b[38;2;255;136;0mamber\x1b[0m' });
    const amber = role('region', 'Live preview').getByText('amber');
    expect(await amber.evaluate((span) => getComputedStyle(span).color)).toBe('rgb(255, 136, 0)');

    await role('button', 'Label this agent').click();
    await role('textbox', 'Label').fill('billing');
    await role('button', 'Save').click();
    await popover.getByRole('heading', { name: /^billing/ }).waitFor();
    await expect.poll(async () => (await stage.status()).agents[0].label).toBe('billing');
  });
});
