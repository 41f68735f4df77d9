// Commands ask the running copy, and do without it wherever it cannot stand in for them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it } from 'vitest';
import { GREETING } from '../../main/api/socket/protocol';
import { PERMISSION, useActionStage } from '../actions/support';
import { onLinux } from '../support/display';
import { serveOverSsh } from '../support/sshd';
import { BLOCKED, FAILED, FINISHED, ROOT, WORKING, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const ownerFile = ({ home }) => join(home, 'owner.json');
const socketOf = (stage): string => JSON.parse(fs.readFileSync(ownerFile(stage), 'utf8')).socket;
const withCaller = ({ settingsFile }: Stage, request: string) =>
  request.replace('CALLER', `"caller":${JSON.stringify({ hosts: [], env: {}, settingsFile })}`);
/** A command that is given this tmux can know the board only from the owner. */
function withBrokenTmux(stage: Stage, env = {}) {
  fs.writeFileSync(join(stage.folder('broken'), 'tmux'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  return { env: { ...stage.env, PATH: `${stage.folder('broken')}:${stage.env.PATH}`, ...env } };
}

/** Connects as a command would, and gives the lines after the greeting. */
async function talkTo(path: string) {
  const socket = connect(path).on('error', () => undefined);
  const reader = createInterface(socket).on('error', () => undefined);
  const lines = reader[Symbol.asyncIterator]();
  expect((await lines.next()).value).toBe(GREETING);
  const response = async () => {
    const { value } = await lines.next();
    return value === '' ? response() : JSON.parse(value);
  };
  return { socket, response };
}

/** An owner that greets, and then answers each request as `respond` says. */
async function fakeOwner(stage: Stage, greeting: string, respond) {
  const path = join(stage.dir, 'fake.sock');
  const requests = [];
  const server = createServer((socket) => {
    socket.on('error', () => undefined).write(`${greeting}\n`);
    createInterface(socket).on('line', (line) => {
      requests.push(JSON.parse(line).name);
      respond(socket, JSON.parse(line));
    });
  });
  await once(server.listen(path), 'listening');
  stage.onEnd(() => server.close());
  fs.writeFileSync(ownerFile(stage), JSON.stringify({ socket: path }));
  return requests;
}

describe('with an owner', () => {
  it('status gives its board, with what happened just before', async () => {
    const stage = useStage();
    stage.configure({ pollIntervalMs: 60_000 });
    const first = await stage.agent();
    const watch = await stage.watch();
    first.paint(FINISHED);
    await watch.reaches(first, 'done');
    await stage.agent({ shows: BLOCKED });
    const board = await stage.status(withBrokenTmux(stage));
    expect(board.agents.map(({ state }) => state)).toEqual(['done', 'blocked']);
    await expect.poll(watch.board).toEqual(board);
  });

  it('an edit and an answer are carried out there, and show at once', async () => {
    const stage = useActionStage();
    const agent = await stage.agent({ dialogs: [PERMISSION] });
    await stage.watch();
    const blind = withBrokenTmux(stage);
    await stage.cli(['label', agent.pane, 'Mine'], blind);
    expect(fs.existsSync(join(stage.home, 'inbox'))).toBe(false);
    expect((await stage.status(blind)).agents).toMatchObject([{ label: 'Mine' }]);
    expect(await stage.cli(['answer', agent.pane, '3'], blind)).toMatchObject({ exitCode: 0 });
    expect(agent.chosen()).toEqual(['No']);
  });

  it("a command's TMUX_TMPDIR, $TMUX and --host count", async () => {
    const [stage, elsewhere] = [useStage(), useStage()];
    const other = stage.server('other');
    await Promise.all([stage.agent({ shows: BLOCKED }), elsewhere.agent({ shows: FAILED })]);
    await other.agent();
    await serveOverSsh('box', elsewhere, stage);
    await stage.watch();
    const states = async (args: string[], env = {}) => {
      const { stdout } = await stage.cli(['status', '--json', ...args], {
        env: { ...stage.env, ...env },
      });
      const open = JSON.parse(stdout).agents.filter(({ state }) => state !== 'unknown');
      return open.map(({ host, state }) => `${host} ${state}`).sort();
    };
    expect(await states([], { TMUX_TMPDIR: elsewhere.dir })).toEqual(['local error']);
    expect(await states(['--host', 'box'])).toEqual([
      'box error',
      'local blocked',
      'local working',
    ]);

    expect((await stage.cli(['mute', '%0'])).stderr).toContain('matches several agents');
    const TMUX = `${await other.format('%0', '#{socket_path}')},1,0`;
    await stage.cli(['mute', '%0'], withBrokenTmux(stage, { TMUX }));
    expect((await stage.status()).agents.filter(({ muted }) => muted)).toMatchObject([
      { state: 'working' },
    ]);
  });

  it('applies an edit that waits in the inbox of the first release', async () => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    const [{ id }] = (await stage.status()).agents;
    const fixtures = join(ROOT, 'test/fixtures/format-1/inbox');
    const [name] = fs.readdirSync(fixtures);
    const { version } = JSON.parse(fs.readFileSync(join(fixtures, name), 'utf8'));
    const file = join(stage.folder('panelight/inbox'), name);
    fs.writeFileSync(
      file,
      JSON.stringify({ version, edit: { type: 'mute', agent: id, muted: true } }),
    );
    expect((await stage.watch()).board().agents).toMatchObject([{ muted: true }]);
    await until('the file to go', () => !fs.existsSync(file));
  });
});

describe('a command that the owner serves gets what it would get alone', () => {
  it('a headless agent that has just started, and then just ended', async () => {
    const stage = useStage();
    stage.configure({ findHeadless: true });
    await stage.open(['sleep', '999']);
    await stage.watch();
    fs.writeFileSync(stage.program('claude'), '#!/bin/sh\nread line\n');
    const run = spawn(stage.program('claude'), ['-p', 'go'], { cwd: stage.dir, env: stage.env });
    stage.onEnd(() => run.kill());
    await once(run, 'spawn');
    const blind = withBrokenTmux(stage);
    expect((await stage.status(blind)).agents).toMatchObject([{ pid: run.pid }]);
    run.kill();
    await once(run, 'exit');
    expect((await stage.status(blind)).agents).toMatchObject([{ state: 'closed' }]);
  });

  it('no dialog that has just gone', async () => {
    const stage = useStage();
    const agent = await stage.agent({ shows: BLOCKED });
    await stage.watch();
    agent.paint(WORKING);
    expect((await stage.status(withBrokenTmux(stage))).worst).toBe('working');
  });

  it('no old state from a tmux that hangs', async () => {
    const stage = useStage();
    const agent = await stage.agent({ shows: FINISHED });
    await stage.watch();
    const server = Number(await stage.format(agent.pane, '#{pid}'));
    process.kill(server, 'SIGSTOP');
    stage.onEnd(() => process.kill(server, 'SIGCONT'));
    expect(await stage.status()).toMatchObject({
      worst: 'unknown',
      problems: [{ code: 'tmux-hung' }],
    });
  });

  it("the agents, where only the owner's tmux fails", async () => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    await stage.follow(['watch', '--json'], withBrokenTmux(stage).env);
    expect((await stage.status()).worst).toBe('blocked');
  });

  it('an edit that is kept, where the owner cannot save the facts', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    fs.writeFileSync(join(stage.home, 'facts.json'), '{"version": 99}');
    const watch = await stage.watch();
    await stage.cli(['label', agent.pane, 'Mine'], withBrokenTmux(stage));
    await watch.stop();
    expect((await stage.status()).agents).toMatchObject([{ label: 'Mine' }]);
  });

  it.runIf(onLinux)('its own XDG_CONFIG_HOME (needs Linux)', async () => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    const configured = (name: string, settings: object) => {
      const text = JSON.stringify({ findHeadless: false, ...settings });
      fs.writeFileSync(join(stage.folder(`${name}/panelight`), 'settings.json'), text);
      return { PANELIGHT_HOME: '', XDG_CONFIG_HOME: stage.folder(name) };
    };
    await stage.follow(
      ['watch', '--json'],
      configured('a', { kinds: { claude: { enabled: false } } }),
    );
    expect((await stage.status({ env: { ...stage.env, ...configured('b', {}) } })).worst).toBe(
      'blocked',
    );
  });
});

describe('the socket', () => {
  it.each(['state', `${'long'.repeat(30)}/state`])(
    'is private, comes back when deleted, and goes at the end, with the state in %s',
    async (folder) => {
      const stage = useStage();
      await stage.agent({ shows: BLOCKED });
      const env = { PANELIGHT_HOME: stage.folder(folder), TMPDIR: stage.dir };
      fs.copyFileSync(stage.settingsFile, join(env.PANELIGHT_HOME, 'settings.json'));
      const watch = await stage.follow(['watch', '--json'], env);
      const path = socketOf({ home: env.PANELIGHT_HOME });
      expect(Buffer.byteLength(path)).toBeLessThan(104);
      expect([dirname(path), path].map((one) => fs.statSync(one).mode & 0o777)).toEqual([
        0o700, 0o600,
      ]);
      fs.rmSync(dirname(path), { recursive: true });
      await expect
        .poll(async () => (await stage.status(withBrokenTmux(stage, env))).worst)
        .toBe('blocked');
      await watch.stop();
      expect(fs.existsSync(path)).toBe(false);
    },
  );

  it('is not used once others can enter its folder', async () => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    const requests = await fakeOwner(stage, GREETING, (socket) => socket.end());
    fs.chmodSync(stage.dir, 0o755);
    expect([(await stage.status()).worst, requests]).toEqual(['blocked', []]);
  });

  it.each([
    ['no JSON', 'hello\n', { ok: false, message: 'The request is malformed.' }],
    ['another shape', '[1]\n', { ok: false, message: 'The request is malformed.' }],
    ['too long', 'x'.repeat(9 * 2 ** 20), { ok: false, message: 'The request is over 8 MB.' }],
    ['for an unknown operation', '{"name":"fly",CALLER}\n', { declined: true }],
    ['for a window', '{"name":"quit",CALLER}\n', { declined: true }],
    [
      'of a wrong payload',
      '{"name":"pause","payload":{"minutes":-1},CALLER}\n',
      { ok: false, message: expect.stringContaining('minutes') },
    ],
  ])('refuses a request that is %s, and goes on', async (_, text, expected) => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    await stage.watch();
    const { socket, response } = await talkTo(socketOf(stage));
    socket.write(withCaller(stage, text));
    expect(await response()).toEqual(expected);
    socket.destroy();
    expect(await stage.status(withBrokenTmux(stage))).toMatchObject({
      worst: 'blocked',
      pause: null,
    });
  });

  it('hangs up on a connection that asks nothing', async () => {
    const stage = useStage();
    await stage.watch();
    const { socket } = await talkTo(socketOf(stage));
    await expect.poll(() => socket.closed).toBe(true);
  });
});

describe('a command does its own work', () => {
  it.each(['SIGSTOP', 'SIGKILL'] as const)('after the owner got %s', async (signal) => {
    const stage = useStage();
    const agent = await stage.agent();
    const watch = await stage.watch();
    watch.child.kill(signal);
    stage.onEnd(() => watch.child.kill('SIGCONT'));
    agent.paint(BLOCKED);
    expect((await stage.cli(['label', agent.pane, 'Mine'])).exitCode).toBe(0);
    expect((await stage.status()).agents).toMatchObject([{ state: 'blocked', label: 'Mine' }]);
    expect(fs.existsSync(socketOf(stage))).toBe(true);
  });

  it.each([
    ['is of another version', GREETING.replace('"api":1', '"api":2'), null, []],
    ['answers nonsense', GREETING, 'nonsense\n', ['getBoard']],
    ['falls silent', GREETING, '', ['getBoard']],
  ])('where the owner %s', async (_, greeting, response, asked) => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    const requests = await fakeOwner(stage, greeting, (socket) => socket.write(response));
    expect([(await stage.status()).worst, requests]).toEqual(['blocked', asked]);
  });
});

describe('an action is never done twice', () => {
  it('by a command whose owner stops answering in the middle of it', async () => {
    const stage = useActionStage();
    const agent = await stage.agent({ dialogs: [PERMISSION] });
    const value = await stage.rowOf(agent.pane);
    await fakeOwner(stage, GREETING, (socket, { name }) => {
      if (name === 'findAgent') socket.end(`${JSON.stringify({ ok: true, value })}\n`);
    });
    const { exitCode, stderr } = await stage.cli(['answer', agent.pane, '1']);
    expect([exitCode, stderr]).toEqual([
      1,
      expect.stringContaining('may or may not have been done'),
    ]);
    expect(agent.stdin()).toBe('');
  });

  it('by an owner that goes on after the command has given up', async () => {
    const stage = useActionStage();
    const agent = await stage.agent();
    const watch = await stage.watch();
    stage.onEnd(() => watch.child.kill('SIGCONT'));
    // Stops the owner between the paste and Enter.
    await stage.tmux(
      'set-hook',
      '-g',
      'after-paste-buffer',
      `run-shell "kill -STOP ${watch.child.pid}"`,
    );
    const { stderr } = await stage.cli(['send', agent.pane, 'hello']);
    expect(stderr).toContain('may or may not have been done');
    watch.child.kill('SIGCONT');
    await until('its lock to go', () => fs.readdirSync(join(stage.home, 'turns')).length === 0);
    expect(agent.submitted()).toEqual([]);
  });

  it('by an owner that reads the request only after the command has given up', async () => {
    const stage = useStage();
    await stage.agent();
    const watch = await stage.watch();
    const { socket } = await talkTo(socketOf(stage));
    watch.child.kill('SIGSTOP');
    stage.onEnd(() => watch.child.kill('SIGCONT'));
    socket.write(withCaller(stage, '{"name":"pause","payload":{"minutes":5},CALLER}\n'));
    await once(socket.setTimeout(3500), 'timeout');
    watch.child.kill('SIGCONT');
    await until('the connection to end', () => socket.closed);
    expect((await stage.status()).pause).toBeNull();
  });
});
