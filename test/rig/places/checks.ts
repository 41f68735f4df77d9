import assert from 'node:assert/strict';
import type { ChildProcess } from 'node:child_process';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Agent } from '../../../main/model/board';
import { writeFiles } from '../scratch';
import { until } from '../until';
import { asCodexPanel } from './codex-panel';
import { inTabWithHooks } from './gemini-tab';
import { PROMPT, type Scene } from './scene';

interface Check {
  kind: string;
  needs?: 'nvim' | 'zellij';
  setsItselfUp?: true;
  run(scene: Scene): Promise<void>;
}

/** In a window of a real terminal, behind another. */
const inWindow = (terminal: string[]) =>
  async function (scene: Scene): Promise<void> {
    const { env, xdotool, activeWindow } = await scene.startDesktop();
    const display = { DISPLAY: env.DISPLAY, LIBGL_ALWAYS_SOFTWARE: '1' };
    scene.spawn([...terminal, 'sh', '-c', scene.command], display);
    const own = await until('its window', activeWindow);
    scene.spawn(['xterm', '-e', 'sleep', '999'], display);
    await until('another window', async () => ![own, null].includes(await activeWindow()));

    const row = await scene.untilAsked('terminal');
    const isDumped = terminal[0] === 'kitty';
    if (isDumped) await scene.only('terminal', 'blocked', ({ question }) => question?.options[2]);
    await scene.panelight('focus', row.id);
    await until('its window to be raised', async () => (await activeWindow()) === own);
    await scene.allow((key) => xdotool('key', key));
    await xdotool('windowminimize', own);
    await scene.finish(row, 'terminal');
  };

async function inZellij(scene: Scene): Promise<void> {
  const { pane, scratch } = scene.bench;
  await writeFiles(scratch.home, {
    '.config/zellij/config.kdl': 'show_startup_tips false\nshow_release_notes false\n',
    'layout.kdl': `layout { pane command="sh" { args "-c" "${scene.command}"; }; }`,
  });
  await scene.type('zellij --layout ~/layout.kdl');
  const row = await scene.untilAsked('terminal');
  // The choices are in no record, so they show that its screen is read.
  await scene.only('terminal', 'blocked', ({ question }) => question?.options[0]?.label === 'Yes');
  await assert.rejects(scene.panelight('send', row.id, 'hello'));
  await jumpsBackToPane(scene, row.id);
  await scene.allow((key) => pane.press(key));
  await scene.finish(row, 'terminal');
}

async function inNeovim(scene: Scene): Promise<void> {
  const { pane, scratch, kind } = scene.bench;
  await writeFiles(scratch.home, { 'start.vim': `terminal ${scene.command}\nedit README.md\n` });
  await scene.type('nvim --clean -S ~/start.vim');
  const row = await scene.untilAsked('editor');
  await scene.only('editor', 'blocked', ({ question }) => question?.options[0]?.label === 'Yes');
  await assert.rejects(scene.panelight('answer', row.id, '1'));
  assert.ok(await pane.shows('A small web shop.'), 'its buffer is hidden');
  await jumpsBackToPane(scene, row.id);
  await pane.waitFor(kind.shell.asks!.shows);
  await pane.press('i');
  await scene.allow((key) => pane.press(key));
  await scene.finish(row, 'editor');
}

/** From another window of a session that a client is attached to. */
async function jumpsBackToPane(scene: Scene, id: string): Promise<void> {
  const { bench } = scene;
  const own = await bench.pane.format('#{pane_id}');
  await bench.newWindow();
  await attachClient(scene);
  await scene.panelight('focus', id);
  assert.equal(await bench.pane.format('#{pane_id}'), own);
  await bench.tmux('detach-client', '-s', 'shop');
}

async function attachClient(scene: Scene): Promise<void> {
  const attach = 'stty rows 30 cols 100; tmux attach';
  scene.spawn(['script', '-qc', attach, '/dev/null'], { TERM: 'xterm' }).stdout?.resume();
  await until('a client', () => scene.bench.tmux('list-clients'));
}

async function asJob(scene: Scene): Promise<void> {
  const { bench } = scene;
  await scene.type(`${scene.command} --bg`);
  const row = await scene.untilAsked('background');
  await attachClient(scene);
  await scene.panelight('focus', row.id);
  const shown = await scene.only('tmux', 'blocked', ({ question }) => question?.options[0]);
  assert.deepEqual([shown.id, shown.pid], [row.id, row.pid]);
  await scene.panelight('answer', row.id, '1');
  await bench.tmux('detach-client', '-s', 'shop');
  await bench.tmux('kill-pane', '-t', shown.tmux!.pane);
  await scene.finish(row, 'background');
}

async function parked(scene: Scene): Promise<void> {
  const { bench } = scene;
  const { pane } = bench;
  await scene.type(scene.command);
  const exchange = await bench.request();
  const { id } = await scene.only('tmux', 'working');
  await scene.panelight('label', id, 'checkout');
  await scene.only('tmux', 'working', ({ label }) => label);
  const closed = bench.agents.length - 1;
  const before = [...bench.needs];
  await pane.press('Left');
  await until('the turn to move to the background', () => exchange.closed);
  const row = await scene.untilAsked('background');
  assert.ok(bench.agents.length - 1 <= closed, 'the parked terminal leaves no closed row');
  assert.equal(row.label, 'checkout');
  await pane.press('Enter');
  await scene.only('tmux', 'blocked', ({ id, question }) => id === row.id && question?.options[0]);
  const needs = [...bench.needs].filter((need) => !before.includes(need) && need !== 'blocked ');
  assert.deepEqual(needs, [`blocked ${row.question?.id}`], 'one need, which alerts once');
  await scene.panelight('answer', row.id, '1');
  await scene.finish(row, 'tmux');
  await pane.press('Left');
  await scene.only('background', 'idle');
}

/** Driven through pipes, as an editor's extension does it. */
async function asPanel(scene: Scene): Promise<void> {
  const flags = '--output-format stream-json --verbose --input-format stream-json';
  const command = `${scene.bench.kind.command} ${flags} --permission-prompt-tool stdio`;
  const { stdin, stdout } = scene.spawn(command.split(' '), {
    CLAUDE_CODE_ENTRYPOINT: 'claude-vscode',
  });
  const send = (message: object) => stdin!.write(`${JSON.stringify(message)}\n`);
  const messages = [];
  createInterface(stdout!).on('line', (line) => messages.push(JSON.parse(line)));
  send({ type: 'user', message: { role: 'user', content: PROMPT } });
  const row = await scene.untilAsked('editor');
  const { request_id, request } = await until('the request to the editor', () =>
    messages.find((message) => message.request?.subtype === 'can_use_tool'),
  );
  const response = { behavior: 'allow', updatedInput: request.input };
  send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  await scene.finish(row, 'editor');
}

async function withTeammate(scene: Scene): Promise<void> {
  const { bench } = scene;
  await scene.type(`CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1 ${scene.command} --teammate-mode tmux`);
  const exchange = await bench.request();
  const lead = await scene.only('tmux', 'working');
  const input = { name: 'scout', description: 'Count the files', prompt: 'count the files' };
  exchange.call({ name: 'Agent', input: { ...input, subagent_type: 'general-purpose' } });
  const teammate = await bench.row('a child of the lead', ({ parent }) => parent === lead.id);
  assert.deepEqual([teammate.place, teammate.child, scene.open.length], ['tmux', true, 2]);
}

/** In a shell of a plain tab, each time in mid-turn. */
async function endsInTab(scene: Scene): Promise<void> {
  const { bench } = scene;
  const ends: [how: string, state: string, end: (tab: ChildProcess, pid: number) => unknown][] = [
    ['closing its tab', 'closed', (tab) => tab.kill('SIGKILL')],
    ['Ctrl-C', 'closed', (tab, pid) => quitByKeys(tab, pid)],
    ['a crash', 'error', (_tab, pid) => process.kill(programOf(pid), 'SIGKILL')],
  ];
  for (const [how, state, end] of ends) {
    const tab = scene.openTab();
    await bench.request();
    const { id, pid } = await scene.only('terminal', 'working');
    // With no status file to tell, an end soon after any input is taken to be the person's doing.
    if (state === 'error' && bench.kind.id !== 'claude') await scene.untilNoRecentInput(pid!);
    await end(tab, pid!);
    const row = await bench.row(`its end by ${how}`, (one) => one.id === id && one.closedAt);
    assert.equal(row.state, state, how);
  }
}

/** Neither is a crash, and neither has a terminal that could show a key. */
async function stopsQuietly(scene: Scene): Promise<void> {
  const { bench } = scene;
  const endOf = ({ id }: Agent) => bench.row('its end', (one) => one.id === id && one.closedAt);
  await scene.type(`${scene.command} --bg`);
  await bench.request();
  const job = await scene.only('background', 'working', ({ conversation }) => conversation);
  await scene.type(`${bench.kind.command} stop ${job.conversation!.slice(0, 8)}`);
  assert.equal((await endOf(job)).state, 'closed');

  const tab = scene.openTab('-p');
  await bench.request();
  const run = await scene.only('terminal', 'working', ({ conversation }) => conversation);
  tab.stdin!.write('\x03');
  assert.equal((await endOf(run)).state, 'closed');

  // A script's run has no terminal at all, so only its status file tells a crash from an end.
  for (const signal of [null, 'SIGTERM', 'SIGHUP', 'SIGKILL']) {
    scene.spawn(['setsid', 'sh', '-c', `exec ${scene.command} -p </dev/null`]);
    const exchange = await bench.request();
    const row = await scene.only('none', 'working', ({ conversation }) => conversation);
    if (signal) process.kill(programOf(row.pid!), signal);
    else exchange.finish('Done.');
    assert.equal((await endOf(row)).state, signal === 'SIGKILL' ? 'error' : 'closed', signal!);
  }
}

/** Behind npm's launcher, the agent itself is a child. */
function programOf(pid: number): number {
  if (!readlinkSync(`/proc/${pid}/exe`).endsWith('/node')) return pid;
  return parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
}

/** In mid-turn, Codex asks what to do with its task. */
async function quitByKeys(tab: ChildProcess, pid: number): Promise<void> {
  const isGone = () => !existsSync(`/proc/${pid}`);
  let presses = 0;
  await until('it to end', async () => {
    tab.stdin!.write(++presses % 4 ? '\x03' : '\r');
    return until('its end', isGone, 300).catch(() => false);
  });
}

/** Esc before the first word of a reply leaves no mark in the transcript. */
async function takesBack(scene: Scene): Promise<void> {
  const tab = scene.openTab();
  await scene.bench.request();
  await scene.only('terminal', 'working');
  tab.stdin!.write('\x1b');
  const row = await until('the turn to end', () =>
    scene.open.find((one) => one.state !== 'working'),
  );
  assert.equal(row.state, 'idle');
}

/** Codex's dialog after a plan is in no record. */
async function plansInTab(scene: Scene): Promise<void> {
  const { bench } = scene;
  const tab = scene.openTab();
  const shows = (words: string) => until(words, () => tab.output().includes(words));
  const first = await bench.request();
  await scene.only('terminal', 'working');
  first.finish('Hello.');
  const { id } = await scene.only('terminal', 'done');
  tab.stdin!.write('\x1b[Z');
  await shows('Plan mode');
  tab.stdin!.write('\x1b[200~plan it\x1b[201~');
  const before = bench.model.requests;
  await until('the prompt', () => bench.model.requests > before || void tab.stdin!.write('\r'));
  (await bench.request()).finish('<proposed_plan>\n- Round to cents\n</proposed_plan>');
  const { question } = await scene.only('terminal', 'blocked');
  assert.deepEqual([question?.type, question?.complete], ['plan', true]);
  assert.match(question!.text, /Round to cents/);
  await shows('Implement');
  await assert.rejects(scene.panelight('answer', id, 'allow'));
  const isPast = () => scene.open[0]?.state === 'done';
  await until('a key to end the wait', () => isPast() || void tab.stdin!.write('\x1b[B'), 40_000);
}

const KITTY = ['kitty', '-o', 'allow_remote_control=yes', '-o', 'listen_on=unix:kitty.sock'];

export const CHECKS: Record<string, Check> = {
  tab: { kind: 'claude', run: inWindow(['xterm', '-e']) },
  'codex-tab': { kind: 'codex', run: inWindow(['xterm', '-e']) },
  'gemini-tab': { kind: 'gemini', setsItselfUp: true, run: inTabWithHooks },
  kitty: { kind: 'claude', run: inWindow(KITTY) },
  zellij: { kind: 'claude', needs: 'zellij', run: inZellij },
  neovim: { kind: 'claude', needs: 'nvim', run: inNeovim },
  job: { kind: 'claude', run: asJob },
  parked: { kind: 'claude', run: parked },
  panel: { kind: 'claude', run: asPanel },
  'codex-panel': { kind: 'codex', run: asCodexPanel },
  escape: { kind: 'claude', run: takesBack },
  stops: { kind: 'claude', run: stopsQuietly },
  ends: { kind: 'claude', run: endsInTab },
  'codex-ends': { kind: 'codex', run: endsInTab },
  'codex-plan': { kind: 'codex', run: plansInTab },
  teammate: { kind: 'claude', run: withTeammate },
};

export const SHORT = ['neovim', 'job', 'panel', 'codex-panel'];
