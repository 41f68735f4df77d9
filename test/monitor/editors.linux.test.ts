// Stand-ins for an editor and the agents in it. The real CLIs are in test/rig/places.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { roleReaderOf } from '../../main/agents/kinds/codex/role-reader';
import { findProgram } from '../../main/hosts/find-program';
import { localHost } from '../../main/hosts/local';
import type { ProcessNode } from '../../main/model/process';
import { codexEvent, jsonl } from '../sources/records';
import type { Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

/** Each program is a copy of `sh`, and its first argument one of these scripts. */
const SCRIPTS = {
  'app-server': 'while read -r line; do eval "$line"; done',
  run: 'echo $$ > pid; while read -r line; do eval "$line"; done',
  start: '"$@"; :',
  tab: 'script -qc "exec $*" /dev/null; :',
};

function setUp() {
  const stage = useStage();
  stage.configure({ findHeadless: true });
  for (const name of ['code', 'xterm', 'tmux-3', 'wrap', 'codex', 'claude']) {
    fs.copyFileSync(findProgram('sh', stage.env), join(stage.folder('programs'), name));
  }
  return stage;
}

/** Runs a line in a folder of that name. The last program in it obeys `tell`, and ends with its input. */
function start(stage: Stage, name: string, line: string, variables = {}) {
  const cwd = stage.folder(name);
  for (const [file, text] of Object.entries(SCRIPTS)) fs.writeFileSync(join(cwd, file), text);
  const env = { ...stage.env, ...variables, PATH: `${stage.folder('programs')}:${stage.env.PATH}` };
  const child = spawn('sh', ['-c', `exec ${line}`], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  stage.onEnd(() => child.stdin.destroy());
  return { cwd, tell: (command: string) => child.stdin.write(`${command}\n`) };
}

function thread(stage: Stage, digit: number, meta = {}) {
  const id = `01a2ad0b-b954-7192-bc24-00000000000${digit}`;
  const path = join(stage.folder('.codex/sessions/2026/12/25'), `rollout-x-${id}.jsonl`);
  const cwd = stage.folder(`workspace-${digit}`);
  fs.writeFileSync(path, jsonl({ type: 'session_meta', payload: { cwd, ...meta } }));
  const record = (type: string, more = {}, at?: string) =>
    fs.appendFileSync(path, jsonl(codexEvent({ type, ...more }, at)));
  return { row: { conversation: id, cwd }, path, record, open: `exec ${digit + 2}<${path}` };
}

it("gives Codex's server a row only under an editor, and while it has a thread", async () => {
  const stage = setUp();
  const lines = [
    'code start wrap start codex app-server',
    'wrap start codex app-server',
    'code tab codex app-server',
    'code start codex app-server --listen unix:// --managed-daemon',
    'code start codex app-server',
  ];
  const threads = lines.map((_, at) =>
    thread(stage, at + 1, at === 4 && { source: { subagent: 1 } }),
  );
  const servers = lines.map((line, at) => start(stage, `server-${at}`, line));
  for (const [at, { cwd, tell }] of servers.entries()) {
    threads[at].record('task_started');
    tell(`${threads[at].open}; : > ready`);
    await until('its thread', () => fs.existsSync(join(cwd, 'ready')));
  }
  const watch = await stage.watch();
  const rows = () => watch.board().agents;
  const panel = { ...threads[0].row, place: 'editor', state: 'working', child: false };
  await expect.poll(rows).toMatchObject([panel]);
  servers[0].tell('exec 3<&-');
  await expect.poll(rows).toEqual([]);
});

it('takes Codex for spare only as a server, and not as soon as that lets go of its thread', async () => {
  const stage = useStage();
  const host = localHost(stage.env);
  // This process holds the rollout.
  const running = (...argv: string[]) =>
    ({ pid: process.pid, name: 'codex', argv, executable: null, children: [] }) as ProcessNode;
  const [terminal, server] = [running('codex'), running('codex', 'app-server')];
  expect(await (await roleReaderOf(host, terminal))(terminal)).toEqual({ type: 'agent' });
  const readRole = await roleReaderOf(host, server);
  expect(await readRole(server)).toEqual({ type: 'spare' });
  const file = fs.openSync(thread(stage, 1).path, 'r');
  expect(await readRole(server)).toMatchObject({ type: 'agent' });
  fs.closeSync(file);
  expect(await readRole(server)).toMatchObject({ type: 'agent' });
});

it("follows the threads of Codex's panel, and is not done while one has an open turn", async () => {
  const stage = setUp();
  const [old, first, second] = [1, 2, 3].map((digit) => thread(stage, digit));
  const { tell } = start(stage, 'server', 'code start codex app-server --some-flag');
  const watch = await stage.watch();
  const shows = ({ row }: typeof old, state: string) =>
    expect.poll(() => watch.board().agents).toMatchObject([{ ...row, state }]);
  old.record('task_started', {}, '2020-01-01T00:00:00Z');
  tell(old.open);
  await shows(old, 'idle');

  first.record('task_started');
  tell(`${first.open}; ${second.open}`);
  await shows(first, 'working');
  second.record('task_started');
  const addItem = (payload) =>
    fs.appendFileSync(second.path, jsonl({ type: 'response_item', payload }));
  addItem({ type: 'function_call', call_id: 'a', name: 'exec_command', arguments: '{"cmd":"ls"}' });
  await shows(second, 'unknown');
  addItem({ type: 'function_call_output', call_id: 'a', output: '' });
  first.record('task_complete');
  await shows(second, 'working');
  second.record('task_complete', { error: { message: 'No quota.' } });
  await shows(second, 'error');
  first.record('task_started');
  await shows(first, 'working');
  first.record('task_complete');
  await shows(first, 'done');
  // The failure of the thread that is left is no news.
  tell('exec 4<&-');
  await shows(second, 'idle');
  tell(first.open);
  await expect.poll(() => watch.board().agents).toMatchObject([first.row]);

  tell('exit');
  const { id } = await until('its end', () => watch.board().agents.find((row) => row.closedAt));
  // With nobody to agree, it only shows its plan.
  const { stderr } = await stage.cli(['resume', id]);
  expect(stderr).toContain(`codex resume ${first.row.conversation} --sandbox read-only`);
});

it('takes no agent for a child because an agent opened its editor or terminal', async () => {
  const stage = setUp();
  const variables = { TA_LABEL: 'opener' };
  const opener = start(stage, 'opener', 'claude run', variables);
  const pid = await until('its pid', () =>
    Number(fs.readFileSync(join(opener.cwd, 'pid'), 'utf8')),
  );
  const status = { pid, cwd: opener.cwd, status: 'busy', sessionId: 'abc', startedAt: Date.now() };
  fs.writeFileSync(join(stage.folder('.claude/sessions'), `${pid}.json`), JSON.stringify(status));
  const watch = await stage.watch();
  await until('its conversation', () => watch.board().agents[0]?.conversation);

  const inherited = { ...variables, CLAUDE_CODE_SESSION_ID: 'abc' };
  start(stage, 'terminal', 'code tab claude run', inherited);
  start(stage, 'panel', 'code start claude run --input-format stream-json', inherited);
  start(stage, 'once', 'code tab claude run -p hello', inherited);
  start(stage, 'keyless', 'code start claude run', inherited);
  start(stage, 'orphan', 'sh tab claude run', inherited);
  start(stage, 'tmux', 'tmux-3 start claude run --input-format stream-json', inherited);
  start(stage, 'daemon', 'code start wrap app-server', {}).tell(
    `cd ${stage.dir}/daemon; sh tab claude run`,
  );
  // A terminal stays a descendant of the agent that opened it.
  const below = start(stage, 'below', 'true');
  opener.tell(`(cd ${below.cwd}; xterm tab claude run)`);
  // A remote editor's panel has its agent installed among the editor's own files.
  const installed = join(stage.folder('.vscode-server/extensions'), 'claude');
  fs.copyFileSync(findProgram('sh', stage.env), installed);
  const piped = 'run --input-format stream-json';
  const script = start(stage, 'script', 'true');
  start(stage, 'remote', `code start ${installed} ${piped}`).tell(
    `(cd ${script.cwd}; exec claude ${piped} --verbose)`,
  );
  const shown = () =>
    watch.board().agents.map(({ name, place, child }) => `${name} ${child ? 'child' : place}`);
  await expect
    .poll(() => shown().sort())
    .toEqual([
      'below terminal',
      'daemon child',
      'keyless child',
      'once child',
      'opener none',
      'orphan child',
      'panel editor',
      'remote editor',
      'script child',
      'terminal editor',
      'tmux child',
    ]);
});
