import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseMinutes } from '../../main/cli/duration';
import { localHost } from '../../main/hosts/local';
import { STATES } from '../../main/model/states';
import { version } from '../../package.json';
import { BLOCKED, CLI } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

describe('the command line', () => {
  it('gives its version and help', async () => {
    const { cli } = useStage();
    expect(await cli(['--version'])).toMatchObject({ exitCode: 0, stdout: version });
    expect(await cli(['--help'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('explain'),
    });
  });

  it.each([['stauts'], ['status', '--jsno'], ['explain'], ['pause', 'soon'], ['snooze']])(
    'exits with 2 on wrong usage: %s %s',
    async (...args) => {
      const { exitCode, stdout, stderr } = await useStage().cli(args);
      expect([exitCode, stdout, stderr.length > 0]).toEqual([2, '', true]);
    },
  );

  it('prints the board as a table', async () => {
    const stage = useStage();
    await stage.agent({ session: 'shop', name: 'checkout', shows: BLOCKED });
    expect((await stage.cli(['status'])).stdout).toMatch(
      /^1 needs you\n[^]*blocked +shop\/checkout +claude +shop:0\.0 .*npm run migrate$/,
    );
  });

  it('says that there is no display, and watches', async () => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    const child = spawn(process.execPath, [CLI], { env: { ...stage.env, SSH_CONNECTION: 'x' } });
    stage.onEnd(() => child.kill('SIGKILL'));
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (output += text));
    await expect.poll(() => output).toContain('1 needs you');
    expect(output).toContain('There is no display');
  });

  it.each([
    ['30', 30],
    ['90s', 1.5],
    ['1h30m', 90],
    [' 2 Hours ', 120],
    ['0', null],
    ['-5', null],
    ['8d', null],
    ['1x', null],
  ])('reads the duration "%s"', (text, minutes) => expect(parseMinutes(text)).toBe(minutes));
});

describe('explain', () => {
  const explained = async (stage, contents: string | Buffer) => {
    writeFileSync(join(stage.dir, 'screen.txt'), contents);
    return stage.cli(['explain', '--kind', 'claude', '--file', 'screen.txt', '--json']);
  };

  it('reads a screen the same however an editor saved it', async () => {
    const stage = useStage();
    const clean = (await explained(stage, BLOCKED.screen)).stdout;
    expect(JSON.parse(clean)).toMatchObject({ state: 'blocked', rule: 'permission' });
    expect(JSON.parse(clean).evidence).toContain('Do you want to proceed?');
    for (const saved of [
      `\uFEFF${BLOCKED.screen.replaceAll('\n', '\r\n')}`,
      BLOCKED.screen.replaceAll('Yes', '\x1b[1mYes\x1b[0m').trimEnd(),
    ]) {
      expect((await explained(stage, saved)).stdout).toBe(clean);
    }
    expect(JSON.parse((await explained(stage, '')).stdout)).toMatchObject({
      state: 'unknown',
      rule: null,
    });
    const wide = await explained(stage, Buffer.from(`\uFEFF${BLOCKED.screen}`, 'utf16le'));
    expect(wide).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('UTF-8') });
  });

  it('saves a pane as a recording that it can read back, but not over a file', async () => {
    const stage = useStage();
    const { pane } = await stage.agent({ shows: BLOCKED });
    const live = await stage.cli(['explain', pane, '--save', 'saved.json']);
    expect(live.stdout).toMatch(/^state +blocked\n[^]*✓ permission/);
    const saved = readFileSync(join(stage.dir, 'saved.json'), 'utf8');
    expect(JSON.parse(saved)).toMatchObject({
      format: 1,
      agent: 'claude',
      state: 'blocked',
      cols: 80,
    });
    expect((await stage.cli(['explain', '--file', 'saved.json'])).stdout).toMatch(
      /^state +blocked/,
    );
    expect((await stage.cli(['explain', pane, '--save', 'saved.json'])).exitCode).toBe(1);
  });

  it('names a kind or a file that is not there', async () => {
    const stage = useStage();
    await explained(stage, 'x');
    expect((await stage.cli(['explain', '--kind', 'clod', '--file', 'screen.txt'])).stderr).toMatch(
      /No kind "clod".*claude/,
    );
    expect((await stage.cli(['explain', '--kind', 'claude', '--file', 'no.txt'])).stderr).toMatch(
      /no\.txt cannot be read/,
    );
  });
});

describe('demo', () => {
  it.each(['SIGINT', 'SIGKILL'] as const)(
    'shows every state, and leaves nothing after %s',
    async (signal) => {
      const stage = useStage();
      const demo = await stage.follow(['demo', '--json']);
      const states = () => new Set(demo.board().agents.map(({ state }) => state));
      await until('every state', () => STATES.every((state) => states().has(state)));
      expect(demo.problems()).toEqual([]);
      await expect(stage.tmux('list-sessions')).rejects.toThrow();

      const { pid, tmux } = demo.board().agents.find((agent) => agent.pid !== null);
      await demo.stop(signal);
      await expect.poll(() => existsSync(tmux.socket)).toBe(false);
      await expect.poll(() => localHost(stage.env).processes.startOf(pid)).toBeNull();
    },
  );
});
