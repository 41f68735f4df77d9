// The half that needs no network. run.ts starts it, cut off where the system allows.
import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { tintOf } from '../../support/app';
import { startDesktop } from '../../support/desktop';
import { installFolder } from '../install';
import { claude, trustingClaude } from '../kinds/claude';
import { codex } from '../kinds/codex';
import { Pane } from '../pane';
import { makeScratch, writeFiles } from '../scratch';
import { until } from '../until';
import { RealAgent, tmux } from './real-agent';
import { npmStart, type StartedApp } from './started-app';

const desktop = await startDesktop();
const scratch = await makeScratch(installFolder(claude), process.execPath);
const shell = new Pane(scratch);
const agents = [trustingClaude(scratch.project), codex].map((kind) => new RealAgent(kind, scratch));
let app: StartedApp | undefined;

const turns = (hue: string) => until(`a ${hue} icon`, async () => (await tintOf(desktop)) === hue);
const currentPane = () => tmux(scratch, 'display', '-p', '-t', '=shop:', '#{pane_id}');

async function terminal(session: string): Promise<number> {
  const xterm = await desktop.openXterm(['tmux', '-u', 'attach', '-t', `=${session}`], scratch.env);
  await until('its client', () => tmux(scratch, 'list-clients', '-t', `=${session}`));
  return xterm.window;
}

/** `first` asks and is answered, while `other` asks too and must be left waiting. */
async function mainJob(first: RealAgent, other: RealAgent, shop: number, mail: number) {
  const { id } = first.kind;
  const [file, otherFile] = [`${id}-first`, `${other.kind.id}-second`];
  await tmux(scratch, 'select-window', '-t', '=shop:^');
  await desktop.xdotool('windowactivate', '--sync', mail);
  const [ask, otherAsks] = [await first.work(file), await other.work(otherFile)];
  await turns('yellow');
  await desktop.run('dunstctl', 'close-all');

  await ask();
  await turns('red');
  console.log(`ok   ${id}: a dialog turns the icon red`);

  await until('its notification', async () => {
    const { displayed, history } = await desktop.notifications();
    return displayed === 1 && history.at(-1)?.body.includes(`touch ${file}`);
  });
  assert.equal(await desktop.activeWindow(), mail);
  await desktop.clickNotification();
  await until('its terminal to come up', async () => (await desktop.activeWindow()) === shop);
  await until('its pane to show', async () => (await currentPane()) === first.pane);
  console.log(`ok   ${id}: the notification's click lands on the pane`);

  await otherAsks();
  const requests = other.model.requests;
  await app!.answer(`touch ${file}`, /^Allow$/);
  await until('the command to run', () => first.hasMade(file));
  const result = await first.model.next();
  assert.ok(await other.isAsking(), `${other.kind.id} still shows its dialog`);
  assert.equal(other.hasMade(otherFile), false);
  assert.equal(other.model.requests, requests);
  console.log(`ok   ${id}: an answer from the popover reaches it alone`);

  await app!.answer(`touch ${otherFile}`, /^Deny$/);
  await until('the other dialog to close', async () => !(await other.isAsking()));
  result.finish('That is done.');
  await first.waitFor('That is done.');
  assert.equal(other.hasMade(otherFile), false);
  console.log(`ok   ${other.kind.id}: a denial from the popover runs nothing`);
}

try {
  const home = join(scratch.root, 'panelight');
  Object.assign(scratch.env, { PANELIGHT_HOME: home, PANELIGHT_DISCOVER_UNDER: scratch.root });
  // Where processes cannot be hidden, the person's own agents would be listed.
  await writeFiles(home, { 'settings.json': { findHeadless: false } });
  await shell.open({ cols: 80, rows: 24 }, {});
  await tmux(scratch, 'new-session', '-d', '-s', 'mail');
  const [shop, mail] = [await terminal('shop'), await terminal('mail')];
  for (const agent of agents) await agent.start();
  app = await npmStart(scratch, desktop);
  await until('the tray icon', desktop.trayIcon);
  await mainJob(agents[0]!, agents[1]!, shop, mail);
  await mainJob(agents[1]!, agents[0]!, shop, mail);
} catch (error) {
  process.exitCode = 1;
  console.log('FAIL', error, app?.output() ?? '');
  for (const agent of agents)
    console.log((await agent.screen().catch(String)).replace(/^/gm, '     | '));
} finally {
  await app?.stop();
  await shell.dispose();
  for (const { model } of agents) model.dispose();
  await desktop.stop();
  await rm(scratch.root, { recursive: true, force: true, maxRetries: 5 });
}
