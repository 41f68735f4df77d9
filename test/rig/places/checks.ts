import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { writeFiles } from '../scratch';
import { until } from '../until';
import { PROMPT, type Scene } from './scene';

interface Check {
  kind: string;
  needs?: 'nvim' | 'zellij';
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
  await scene.only('tmux', 'working');
  const closed = bench.agents.length - 1;
  await pane.press('Left');
  await until('the turn to move to the background', () => exchange.closed);
  const row = await scene.untilAsked('background');
  assert.ok(bench.agents.length - 1 <= closed, 'the parked terminal leaves no closed row');
  await pane.press('Enter');
  await scene.only('tmux', 'blocked', ({ id, question }) => id === row.id && question?.options[0]);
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

const KITTY = ['kitty', '-o', 'allow_remote_control=yes', '-o', 'listen_on=unix:kitty.sock'];

export const CHECKS: Record<string, Check> = {
  tab: { kind: 'claude', run: inWindow(['xterm', '-e']) },
  'codex-tab': { kind: 'codex', run: inWindow(['xterm', '-e']) },
  kitty: { kind: 'claude', run: inWindow(KITTY) },
  zellij: { kind: 'claude', needs: 'zellij', run: inZellij },
  neovim: { kind: 'claude', needs: 'nvim', run: inNeovim },
  job: { kind: 'claude', run: asJob },
  parked: { kind: 'claude', run: parked },
  panel: { kind: 'claude', run: asPanel },
  teammate: { kind: 'claude', run: withTeammate },
};

export const SHORT = ['neovim', 'job', 'panel'];
