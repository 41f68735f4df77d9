// How long the popover takes to draw.
import { randomUUID } from 'node:crypto';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeRow, jsonl, said } from '../sources/records';
import { createScene, driveApp, type Scene } from '../support/app';
import { FINISHED, type Stage } from '../support/stage';
import { until } from '../support/until';
import { gather } from './crowd';
import { atMost, report } from './report';
import { percentile } from './usage';

const LIMITS = { warm: 100, cold: 500 };
const ROWS = '[data-agent]';
const REPLY = '.markdown li';
const ITEM = '- An item with **some** words\n';

// These run in the app. They are text, since the loader would add helpers of its own to a function.
const CLOSE = `async ({ BrowserWindow }, cold) => {
  for (const window of BrowserWindow.getAllWindows()) cold ? window.destroy() : window.hide();
  await new Promise((resolve) => setTimeout(resolve, 1000));
}`;
/** From the request to open, or from the tray's click event, until a frame has the selector. */
const TIME_OPENING = `async ({ app, BrowserWindow, Tray }, { selector, byClick }) => {
  const cpu = () => new Map(app.getAppMetrics().map(({ pid, cpu }) => [pid, cpu.cumulativeCPUUsage]));
  const before = cpu();
  let from = performance.now();
  if (byClick) {
    const { emit } = Tray.prototype;
    await new Promise((resolve) => (Tray.prototype.emit = function (name, ...rest) {
      if (name === 'click') resolve((from = performance.now()));
      return emit.call(this, name, ...rest);
    }));
    Tray.prototype.emit = emit;
  } else app.emit('second-instance');
  while (BrowserWindow.getAllWindows().length === 0) await new Promise(setImmediate);
  const [window] = BrowserWindow.getAllWindows();
  if (!window.isVisible()) await new Promise((resolve) => window.once('show', resolve));
  await window.webContents.executeJavaScript(\`new Promise(function frame(done) {
    requestAnimationFrame(() => document.querySelector('\${selector}') ? setTimeout(done) : frame(done));
  })\`);
  const time = performance.now() - from;
  return { time, cpu: 1000 * [...cpu()].reduce((sum, [pid, now]) => sum + now - (before.get(pid) ?? 0), 0) };
}`;
const [close, timeOpening] = [CLOSE, TIME_OPENING].map((code) => new Function(`return ${code}`)());

type Driven = Awaited<ReturnType<typeof driveApp>>;

async function measure({ app }: Driven, what: string, selector: string, click?: () => unknown) {
  for (const [name, limit] of Object.entries(LIMITS)) {
    const runs = [];
    for (let count = 0; count < 7; count++) {
      await app.evaluate(close, name === 'cold');
      const timing = app.evaluate(timeOpening, { selector, byClick: click !== undefined });
      await click?.();
      runs.push(await timing);
    }
    const [time, cpu] = ['time', 'cpu'].map((key) =>
      percentile(
        runs.map((run) => run[key]),
        0.5,
      ),
    );
    const figure = `${time.toFixed(0)} ms, with ${cpu.toFixed(0)} ms of CPU`;
    const target = atMost(time, limit, `${limit} ms`);
    report(`popover drawn, ${name}, ${what}, median`, figure, target);
  }
}

/** A Claude Code that ends its turn with this reply, and so is the open need. */
async function finishTurn(stage: Stage, { board }: Driven, reply: string) {
  const [sessionId, cwd] = [randomUUID(), stage.folder('long')];
  const agent = await stage.agent({ session: 'long', cwd });
  const row = async () => (await board()).agents.find(({ tmux }) => tmux?.pane === agent.pane);
  const { pid } = await until('its row', row);
  const folder = stage.folder(`.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}`);
  const transcript = join(folder, `${sessionId}.jsonl`);
  const statusFile = join(stage.folder('.claude/sessions'), `${pid}.json`);
  const session = { sessionId, cwd, startedAt: Date.now() };
  writeFileSync(transcript, jsonl(claudeRow.prompt('go')));
  writeFileSync(statusFile, JSON.stringify({ ...session, status: 'busy' }));
  await until('its conversation', async () => (await row()).conversation);
  appendFileSync(transcript, jsonl(claudeRow.reply('m', said(reply))));
  writeFileSync(statusFile, JSON.stringify({ ...session, status: 'idle' }));
  agent.paint(FINISHED);
  await until('its turn to end', async () => (await row()).state === 'done');
}

async function among(size: number, run: (driven: Driven, scene: Scene) => Promise<void>) {
  const scene = await createScene();
  try {
    await gather(scene.stage, size);
    const driven = await driveApp(scene.stage, scene.desktop);
    await until('every agent', async () => (await driven.board()).agents.length === size);
    await run(driven, scene);
  } finally {
    await scene.end();
  }
}

export async function opening() {
  await among(50, async (driven, { stage, desktop }) => {
    await measure(driven, '50 panes', ROWS);
    await measure(driven, 'by a click on the icon', ROWS, () => desktop.clickTray());
    await finishTurn(stage, driven, ITEM.repeat(2 ** 20 / ITEM.length + 1));
    await measure(driven, 'with a 1 MB reply', REPLY);
  });
  await among(500, (driven) => measure(driven, '500 panes', ROWS));
}
