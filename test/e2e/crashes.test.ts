import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { claudeRow, jsonl, said } from '../sources/records';
import { BLOCKED, FINISHED, recorded, WORKING, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const DIED = { state: 'error', reason: 'Its process died in mid-turn', pid: null };
const GOODBYE = { title: '', screen: 'Resume this session with:\nclaude --resume 1\n\n' };
const BLANK = { title: '', screen: '' };

/** A shell, and the way to start an agent in it. The agent exits with 0 on Enter or SIGUSR1. */
async function shellIn(stage: Stage, argv = ['bash', '--norc', '-i']) {
  const program = join(stage.folder('bin'), 'claude');
  const script = `#!/bin/sh\ntrap 'exit 0' USR1\ntrap 'exit 143' USR2\nread -r _ </dev/tty`;
  if (!fs.existsSync(program)) fs.writeFileSync(program, script, { mode: 0o755 });
  const shell = await stage.open(argv);
  const type = (...keys: string[]) => stage.tmux('send-keys', '-t', shell.pane, ...keys);
  async function start(watch, picture = WORKING, state = 'working', flags = '') {
    const find = () => watch.board().agents.find((one) => one.pid && one.tmux.pane === shell.pane);
    await type(`${program} ${flags}`, 'Enter');
    const { id, pid } = await until('the agent', find);
    shell.paint(picture);
    await until(`it to be ${state}`, () => find().state === state);
    const row = (board = watch.board()) => board.agents.find((one) => one.id === id);
    const ended = () => until('its end', () => row().closedAt && row());
    return { id, pid, row, ended };
  }
  return { ...shell, type, start };
}

/** Writes the files that Claude Code keeps during a turn. Gives the way to finish that turn. */
function recordTurn(stage: Stage, pid: number) {
  const sessionId = randomUUID();
  const cwd = stage.folder('main');
  const folder = stage.folder(`.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}`);
  const transcript = join(folder, `${sessionId}.jsonl`);
  fs.writeFileSync(transcript, jsonl(claudeRow.prompt('go')));
  const session = { sessionId, cwd, startedAt: Date.now(), status: 'busy' };
  fs.writeFileSync(join(stage.folder('.claude/sessions'), `${pid}.json`), JSON.stringify(session));
  return () => fs.appendFileSync(transcript, jsonl(claudeRow.reply('m', said('Done'))));
}

async function withRecord(stage: Stage, agent) {
  const finish = recordTurn(stage, agent.pid);
  await until('its conversation', () => agent.row().conversation);
  return { ...agent, finish };
}

async function shellsIn(stage: Stage, count: number) {
  const shells = [];
  while (shells.length < count) shells.push(await shellIn(stage));
  return shells;
}

const endsOf = (agents) => Promise.all(agents.map(async (one) => (await one.ended()).state));

describe('an agent whose process dies while its pane lives on', () => {
  it('is an error until seen, with an alert, if it was in a turn', async () => {
    const stage = useStage();
    stage.configure({ alerts: { command: stage.alertCommand } });
    const [one, two] = [await shellIn(stage), await shellIn(stage)];
    const watch = await stage.watch('--notify');
    const worker = await one.start(watch);
    process.kill(worker.pid, 'SIGKILL');
    expect(await worker.ended()).toMatchObject(DIED);
    expect(watch.board()).toMatchObject({ worst: 'error', queue: [worker.id] });
    expect(watch.boards.map(worker.row).map((row) => row?.state)).not.toContain('closed');
    await expect.poll(stage.alerts).toMatchObject([{ type: 'error' }]);
    await stage.cli(['dismiss', worker.id]);
    await expect.poll(worker.row).toMatchObject({ state: 'closed' });

    // No signal, and so no word from the shell.
    const asker = await two.start(watch, BLOCKED, 'blocked');
    process.kill(asker.pid, 'SIGUSR1');
    expect(await asker.ended()).toMatchObject(DIED);
  });

  it('is silent when the person ended it, or it had no turn to finish', async () => {
    const stage = useStage();
    const shells = [];
    for (let count = 0; count < 6; count++) shells.push(await shellIn(stage));
    const watch = await stage.watch();
    const [quitter, sleeper, once, closed, resting, starting] = await Promise.all([
      shells[0].start(watch),
      shells[1].start(watch),
      shells[2].start(watch, GOODBYE, 'working', '-p go'),
      shells[3].start(watch),
      shells[4].start(watch),
      shells[5].start(watch, recorded('claude/startup-trust'), 'blocked'),
    ]);
    shells[0].paint(GOODBYE);
    await shells[0].type('Enter');
    await shells[1].type('C-z');
    process.kill(once.pid, 'SIGUSR1');
    await stage.tmux('kill-pane', '-t', shells[3].pane);
    shells[4].paint(FINISHED);
    process.kill(resting.pid, 'SIGTERM');
    process.kill(starting.pid, 'SIGUSR1');
    const all = await Promise.all(
      [quitter, sleeper, once, closed, resting, starting].map((one) => one.ended()),
    );
    expect(all.map(({ state }) => state)).toEqual(Array(6).fill('closed'));
  });

  it('is silent after `stop`, which does not hide the death of the next one there', async () => {
    const stage = useStage();
    const shell = await shellIn(stage);
    const watch = await stage.watch();
    const first = await shell.start(watch);
    expect(await stage.cli(['stop', first.id, '--yes'])).toMatchObject({ exitCode: 0 });
    expect(await first.ended()).toMatchObject({ state: 'closed' });
    await shell.type('clear', 'Enter');
    const second = await shell.start(watch);
    process.kill(second.pid, 'SIGKILL');
    expect(await second.ended()).toMatchObject(DIED);
  });

  it('is an error if it exits in order although no key was pressed', async () => {
    const stage = useStage();
    const shells = [await shellIn(stage), await shellIn(stage)];
    const watch = await stage.watch();
    const [signalled, quit] = await Promise.all(shells.map((shell) => shell.start(watch)));
    const aMinuteAgo = Date.now() / 1000 - 60;
    for (const shell of shells) {
      fs.utimesSync(await stage.format(shell.pane, '#{pane_tty}'), aMinuteAgo, aMinuteAgo);
      shell.paint(GOODBYE);
    }
    process.kill(signalled.pid, 'SIGUSR1');
    await shells[1].type('Enter');
    expect(await signalled.ended()).toMatchObject(DIED);
    expect(await quit.ended()).toMatchObject({ state: 'closed' });
  });

  it('is told from one that was quit, when both ended while nothing watched', async () => {
    const stage = useStage();
    const [one, two] = [await shellIn(stage), await shellIn(stage)];
    const first = await stage.watch();
    const [killed, quit] = await Promise.all([one.start(first), two.start(first)]);
    await first.stop();
    process.kill(killed.pid, 'SIGKILL');
    two.paint(GOODBYE);
    process.kill(quit.pid, 'SIGUSR1');
    const states = (board) => [killed.row(board).state, quit.row(board).state];
    await expect.poll(async () => states(await stage.status())).toEqual(['error', 'closed']);
    await stage.cli(['dismiss', killed.id]);
    expect(states(await stage.status())).toEqual(['closed', 'closed']);
    await stage.cli(['dismiss', killed.id, '--undo']);
    const second = await stage.watch();
    await expect.poll(() => states(second.board())).toEqual(['error', 'closed']);
  });

  it('is an error in a pane that tmux keeps, also where its wrapper exits with 0', async () => {
    const stage = useStage();
    const wrapper = ['sh', '-c', 'exec 2>/dev/null; read -r agent; $agent; exit 0'];
    const [one, two] = [await shellIn(stage, wrapper), await shellIn(stage, wrapper)];
    await stage.tmux('set', '-g', 'remain-on-exit', 'on');
    const watch = await stage.watch();
    const [killed, quit] = await Promise.all([one.start(watch), two.start(watch)]);
    process.kill(killed.pid, 'SIGKILL');
    two.paint(GOODBYE);
    await two.type('Enter');
    expect(await killed.ended()).toMatchObject(DIED);
    expect(await quit.ended()).toMatchObject({ state: 'closed' });
  });

  it('is noticed under a wrapper that prints nothing', async () => {
    const stage = useStage();
    const wrapper = ['sh', '-c', 'exec 2>/dev/null; read -r agent; $agent; read -r _'];
    const shell = await shellIn(stage, wrapper);
    const watch = await stage.watch();
    const agent = await shell.start(watch, BLOCKED, 'blocked');
    const quietFrom = Number(await stage.format(shell.pane, '#{window_activity}')) + 3;
    await until('its output to be old', () => Date.now() / 1000 > quietFrom);
    process.kill(agent.pid, 'SIGKILL');
    expect(await agent.ended()).toMatchObject(DIED);
  });
});

describe('a run that draws no interface', () => {
  it('is an error if its record has an unfinished turn, unless Ctrl-C ended it', async () => {
    const stage = useStage();
    const shells = await shellsIn(stage, 4);
    const watch = await stage.watch();
    const runs = await Promise.all(
      ['-p go | tee log', '-p go', '-p go', '-p go'].map(async (flags, at) =>
        withRecord(stage, await shells[at].start(watch, BLANK, 'working', flags)),
      ),
    );
    const [piped, handled, , finished] = runs;
    process.kill(piped.pid, 'SIGKILL');
    process.kill(handled.pid, 'SIGUSR2');
    await shells[2].type('C-c');
    finished.finish();
    process.kill(finished.pid, 'SIGUSR1');
    expect(await endsOf(runs)).toEqual(['error', 'error', 'closed', 'closed']);
  });

  it('is silent when it finishes long after the last key, though it has no -p', async () => {
    const stage = useStage();
    const shell = await shellIn(stage);
    const watch = await stage.watch();
    const run = await shell.start(watch, BLANK, 'unknown', '</dev/null');
    recordTurn(stage, run.pid);
    // With no transcript, only the screen can tell.
    fs.rmSync(join(stage.dir, '.claude/projects'), { recursive: true });
    shell.paint({ title: '', screen: 'All done.' });
    await until('it to work', () => run.row().state === 'working');
    const aMinuteAgo = Date.now() / 1000 - 60;
    fs.utimesSync(await stage.format(shell.pane, '#{pane_tty}'), aMinuteAgo, aMinuteAgo);
    process.kill(run.pid, 'SIGUSR1');
    expect(await run.ended()).toMatchObject({ state: 'closed' });
  });

  it("does not have its reply taken for the shell's notice of a signal", async () => {
    const stage = useStage();
    const shells = await shellsIn(stage, 3);
    const watch = await stage.watch();
    const replies = [
      'Killed the stale dev server.\nIt had a fatal error: no port.',
      'Killed',
      'So',
    ];
    const runs = await Promise.all(
      replies.map((screen, at) =>
        shells[at].start(watch, { ...BLANK, screen }, 'working', '-p go'),
      ),
    );
    const [inSentence, onRecord, killed] = runs;
    (await withRecord(stage, onRecord)).finish();
    fs.appendFileSync(await stage.format(shells[1].pane, '#{pane_tty}'), '\n');
    for (const { pid } of [inSentence, onRecord]) process.kill(pid, 'SIGUSR1');
    process.kill(killed.pid, 'SIGKILL');
    expect(await endsOf(runs)).toEqual(['closed', 'closed', 'error']);
  });
});

describe('an ordinary exit is silent', () => {
  it('after Ctrl-C, which leaves the last frame on the screen', async () => {
    const stage = useStage();
    const shell = await shellIn(stage);
    const agent = await shell.start(await stage.watch());
    await shell.type('C-c');
    expect(await agent.ended()).toMatchObject({ state: 'closed' });
  });

  it('whatever ran in its pane afterwards, while nothing watched', async () => {
    const stage = useStage();
    const shells = await shellsIn(stage, 2);
    const watch = await stage.watch();
    const agents = await Promise.all(shells.map((shell) => shell.start(watch)));
    await watch.stop();
    const later = [`printf '\\033[?1049h%s' $((6*7)); cat`, `echo "panic: $((6*7))"`];
    for (const [at, shell] of shells.entries()) {
      shell.paint(GOODBYE);
      await shell.type('Enter', `clear; ${later[at]}`, 'Enter');
      await expect.poll(() => stage.tmux('capture-pane', '-pt', shell.pane)).toContain('42');
    }
    const board = await stage.status();
    expect(agents.map(({ row }) => row(board).state)).toEqual(['closed', 'closed']);
  });

  it("while its server's socket is gone, unlike a death that its record shows", async () => {
    const stage = useStage();
    const shells = await shellsIn(stage, 2);
    const watch = await stage.watch();
    const agents = await Promise.all(shells.map((shell) => shell.start(watch)));
    const [quit, killed] = agents;
    await withRecord(stage, killed);
    const socket = await stage.format(shells[0].pane, '#{socket_path}');
    fs.renameSync(socket, join(stage.dir, 'moved'));
    stage.onEnd(() => fs.renameSync(join(stage.dir, 'moved'), socket));
    await until('its server to be lost', () => quit.row().state === 'unknown');
    process.kill(quit.pid, 'SIGUSR1');
    process.kill(killed.pid, 'SIGKILL');
    await expect.poll(() => agents.map(({ row }) => row().state)).toEqual(['closed', 'error']);
  });
});

it('takes the death of `docker run` in mid-turn for that of the agent behind it', async () => {
  const stage = useStage();
  const shells = await shellsIn(stage, 3);
  const docker = join(stage.folder('bin'), 'docker');
  fs.symlinkSync('/bin/bash', docker);
  fs.writeFileSync(join(stage.folder('main'), 'run'), 'echo $$ > "$1"; read -r _');
  const watch = await stage.watch();
  const relays = await Promise.all(
    shells.map(async (shell, at) => {
      const file = join(stage.dir, `pid-${at}`);
      await shell.type(`${docker} run ${file}`, 'Enter');
      const pid = await until('the relay', () => Number(fs.readFileSync(file, 'utf8')));
      shell.paint(WORKING);
      await watch.reaches(shell, 'working');
      const { id } = watch.agentIn(shell);
      const closed = () => watch.board().agents.find((one) => one.id === id && one.closedAt);
      return { pid, ended: () => until('its end', closed) };
    }),
  );
  process.kill(relays[0].pid, 'SIGKILL');
  shells[1].paint(GOODBYE);
  await shells[1].type('Enter');
  // The relay lives on, and shows another program.
  shells[2].paint({ title: '', screen: '\x1b[?1049hAn editor' });
  expect(await endsOf(relays)).toEqual(['error', 'closed', 'closed']);
});
