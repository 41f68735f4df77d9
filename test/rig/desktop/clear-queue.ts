// Clears a queue of ten real agents through the popover, by keys alone. run.ts starts it.
import assert from 'node:assert/strict';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Page } from 'playwright-core';
import type { Board } from '../../../main/model/board';
import { startDesktop } from '../../support/desktop';
import { installFolder } from '../install';
import { claude } from '../kinds/claude';
import { CLI } from '../live-board';
import type { Exchange } from '../mock/exchange';
import { Pane } from '../pane';
import { makeScratch, writeFiles } from '../scratch';
import { until } from '../until';
import { NEEDS, type Need, type Step } from './needs';
import { RealAgent } from './real-agent';
import { npmStart, type StartedApp } from './started-app';

const OPEN_NEED = '.need[aria-expanded=true]:not(.settled)';
/** The keys whose buttons are guarded. */
const ANSWERS = /^ctrl\+(y|Return|\d)$/;

interface Waiting {
  need: Need;
  agent: RealAgent;
}

const desktop = await startDesktop();
const scratch = await makeScratch(installFolder(claude), process.execPath);
const shell = new Pane(scratch);
const all: Waiting[] = [];
let app: StartedApp | undefined;
let page: Page | undefined;

/** Each has a home of its own, as the address of its mock model is in its settings. */
async function start(need: Need): Promise<void> {
  const home = join(scratch.root, 'homes', need.name);
  const project = join(home, need.name);
  await cp(scratch.project, project, { recursive: true });
  await cp(join(scratch.home, 'tickets.mjs'), join(home, 'tickets.mjs'));
  const agent = new RealAgent(need.kind(project), { ...scratch, home, project });
  all.push({ need, agent });
  await agent.start();
}

async function board(): Promise<Board> {
  const options = { env: scratch.env, extendEnv: false };
  return JSON.parse((await execa(process.execPath, [CLI, 'status', '--json'], options)).stdout);
}

/** Counts the clicks that keys make and the guard lets through, and notes when a key is released. */
function watchKeys(popover: Page): Promise<void> {
  return popover.evaluate(() => {
    const { dataset } = document.documentElement;
    dataset.clicks = '0';
    document.addEventListener(
      'click',
      () => (dataset.clicks = `${Number(dataset.clicks) + 1}`),
      true,
    );
    addEventListener(
      'keyup',
      ({ key, timeStamp }) => {
        if (key === 'Control' || key === 'End') dataset.releasedAt = String(timeStamp);
      },
      true,
    );
  });
}

/** Waits as a person does: until no button is held back, and the key would not count as a repeat. */
async function press(popover: Page, key: string): Promise<void> {
  await popover.waitForFunction(() => {
    const { dataset } = document.documentElement;
    if (performance.now() - Number(dataset.releasedAt ?? 0) < 500) return false;
    return document.querySelector('[aria-disabled=true]') === null && delete dataset.releasedAt;
  });
  await desktop.xdotool('key', key);
  await popover.locator('html[data-released-at]').waitFor({ state: 'attached' });
}

async function perform(popover: Page, step: Step): Promise<void> {
  if (typeof step === 'string') {
    const clicks = () => popover.locator('html').getAttribute('data-clicks');
    const before = await clicks();
    // On a busy machine a button can still move between the look and the key.
    await until(
      `${step} to be taken`,
      async () => {
        await press(popover, step);
        if (step === 'End') return (await popover.locator('[data-withheld]').count()) === 0;
        return !ANSWERS.test(step) || (await clicks()) !== before;
      },
      30_000,
    );
  } else if ('type' in step) {
    const box = popover.locator('textarea:focus, .need input:focus');
    await box.waitFor();
    await desktop.xdotool('type', step.type);
    await until('the text', async () => (await box.inputValue()) === step.type);
  } else await popover.locator(OPEN_NEED, { hasText: step.shows }).waitFor();
}

/** What a request holds that is not the agent's own tool call, or anything before that. */
function news({ body }: Exchange): string {
  const { messages, input, contents } = body as Record<string, Record<string, string>[]>;
  const items = messages ?? input ?? contents;
  const isOwn = ({ role, type }: Record<string, string>) =>
    role === 'assistant' || role === 'model' || /_call$/.test(type ?? '');
  return JSON.stringify(items.slice(items.findLastIndex(isOwn) + 1));
}

async function verify({ need, agent }: Waiting): Promise<void> {
  const exchange = await agent.model.next();
  const told = news(exchange);
  const typedElsewhere = NEEDS.filter((other) => other !== need)
    .flatMap(({ steps }) => steps)
    .flatMap((step) => (typeof step === 'object' && 'type' in step ? step.type : []));
  for (const text of need.tells)
    assert.ok(told.includes(text), `${need.name} lacks ${text}: ${told}`);
  for (const text of [...(need.omits ?? []), ...typedElsewhere]) {
    assert.ok(!told.includes(text), `${need.name} was told ${text}: ${told}`);
  }
  need.check?.(agent);
}

try {
  const home = join(scratch.root, 'panelight');
  Object.assign(scratch.env, { PANELIGHT_HOME: home });
  // Where processes cannot be hidden, the person's own agents would be listed.
  await writeFiles(home, { 'settings.json': { findHeadless: false } });
  await shell.open({ cols: 80, rows: 24 }, {});
  for (const need of NEEDS) await start(need);
  app = await npmStart(scratch, desktop);
  await until('the tray icon', desktop.trayIcon);
  await until('ten rows', async () => (await board()).agents.length === NEEDS.length);
  for (const { need, agent } of all) await need.arise(agent, await agent.prompt('fix the totals'));
  const { agents } = await until('ten needs', async () => {
    const now = await board();
    return now.queue.length === NEEDS.length && now;
  });

  await desktop.xdotool('key', 'ctrl+alt+shift+k');
  const popover = (page = (await app.popover()).page);
  await watchKeys(popover);
  const left = new Map(
    all.map((one) => [agents.find(({ tmux }) => tmux?.pane === one.agent.pane)!.id, one]),
  );
  const requests = new Map(all.map((one) => [one, one.agent.model.requests]));
  const from = performance.now();
  while (left.size > 0) {
    const id = await until('the next need to open', async () => {
      const open = await popover.locator(OPEN_NEED).getAttribute('data-agent');
      return left.has(open!) && open;
    });
    const waiting = left.get(id)!;
    left.delete(id);
    for (const step of waiting.need.steps) await perform(popover, step);
    await verify(waiting);
    for (const other of left.values()) {
      assert.equal(other.agent.model.requests, requests.get(other), `${other.need.name} went on`);
    }
    console.log(`ok   ${waiting.agent.kind.id}: ${waiting.need.name}`);
  }
  await until('an empty queue', async () => (await board()).queue.length === 0);
  console.log(`ok   ten needs cleared in ${Math.round((performance.now() - from) / 1000)} s`);
} catch (error) {
  process.exitCode = 1;
  console.log('FAIL', error, app?.output() ?? '', await page?.innerText('body').catch(String));
  for (const { need, agent } of all) {
    const screen = (await agent.screen().catch(String)).trimEnd();
    console.log(`     ${need.name}\n${screen.replace(/^/gm, '     | ')}`);
  }
} finally {
  await app?.stop();
  await shell.dispose();
  for (const { agent } of all) agent.model.dispose();
  await desktop.stop();
  await rm(scratch.root, { recursive: true, force: true, maxRetries: 5 });
}
