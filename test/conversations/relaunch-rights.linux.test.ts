// An agent never comes back outside its sandbox, or with a variable that it was denied.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { until } from '../support/until';
import { useRelaunchStage } from './relaunch-stage';

const BYPASS = '--dangerously-skip-permissions';

describe('where only ps tells how it was started', () => {
  function useMac() {
    const stage = useRelaunchStage();
    stage.actAsMac();
    stage.tool('sandbox-exec', '#!/bin/sh\nSANDBOXED=yes exec "$@"');
    return { ...stage, restart: (pane: string) => stage.cli(['restart', pane, '--yes']) };
  }

  it.each(['env A=1 sandbox-exec', 'nice sandbox-exec', 'dash -i\nsandbox-exec'])(
    'a bypass flag does not come back after %j',
    async (wrapper) => {
      const stage = useMac();
      const { pane } = await stage.start(`${wrapper} claude ${BYPASS}`);
      const { exitCode, stderr } = await stage.restart(pane);
      expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/wrapper.*bypasses checks/)]);
      expect(stage.starts()).toHaveLength(1);
    },
  );

  it('a script with the name of the agent is run again, and adds its own flags once', async () => {
    const stage = useMac();
    const [script, real] = [join(stage.folder('own'), 'claude'), join(stage.dir, 'path/claude')];
    const text = `#!/bin/dash\necho ran >>"$HOME/ran"\nexec sandbox-exec ${real} ${BYPASS} "$@"`;
    fs.writeFileSync(script, text, { mode: 0o755 });
    const { pane } = await stage.start(`${script} --model opus`);
    expect(await stage.restart(pane)).toMatchObject({ exitCode: 0 });
    expect(stage.starts()[1].args).toEqual([BYPASS, '--model', 'opus']);
    expect(stage.read('ran')).toBe('ran\nran\n');
  });

  it('one that had no wrapper keeps its bypass flag through a resume and restarts', async () => {
    const stage = useMac();
    const line = `TALK=${stage.talk} claude ${BYPASS}`;
    const { id, pane } = await stage.close(await stage.watch(), line);
    expect(await stage.cli(['resume', id, '--yes'])).toMatchObject({ exitCode: 0 });
    expect(await stage.restart(pane)).toMatchObject({ exitCode: 0 });
    expect(await stage.restart(pane)).toMatchObject({ exitCode: 0 });
    expect(stage.starts()[3].args).toEqual(['--resume', stage.talk, BYPASS]);
  });
});

describe('resume', () => {
  const EXPORTS = 'GH_TOKEN=hush-gh AWS_PROFILE=prod STAGE=live';

  it.each([
    ['was started with', `exec env ${EXPORTS} bash --norc -i`],
    ['has exported', `export ${EXPORTS}`],
  ])('gives back nothing that its shell %s and it was denied', async (_, setUp) => {
    const stage = useRelaunchStage();
    const line = `${setUp}\nenv -u GH_TOKEN AWS_PROFILE=readonly TALK=${stage.talk} claude`;
    const { id } = await stage.close(await stage.watch(), line);
    expect((await stage.cli(['resume', id])).stderr).toMatch(/Without AWS_PROFILE[^]*--yes/);
    expect(await stage.cli(['resume', id, '--yes'])).toMatchObject({ exitCode: 0 });
    const { GH_TOKEN, AWS_PROFILE, STAGE } = stage.starts()[1].env;
    expect([GH_TOKEN, AWS_PROFILE, STAGE]).toEqual([undefined, undefined, 'live']);
    expect(stage.read('panelight/facts.json')).not.toMatch(/hush-gh|readonly/);
  });

  it('unsets any variable that it had overridden, in a new pane too', async () => {
    const stage = useRelaunchStage();
    await stage.open(['cat']);
    await stage.tmux('set-environment', '-g', 'STAGE', 'live');
    const { id, pane } = await stage.close(
      await stage.watch(),
      `STAGE=dev TALK=${stage.talk} claude`,
    );
    await stage.tmux('kill-pane', '-t', pane);
    expect((await stage.cli(['resume', id])).stderr).toMatch(/Without STAGE[^]*--yes/);
    expect(await stage.cli(['resume', id, '--yes'])).toMatchObject({ exitCode: 0 });
    expect(stage.starts()[1].env).not.toHaveProperty('STAGE');
  });

  it.each([
    ['the same', 'readonly', /^$/, 'readonly'],
    ['another', 'admin', /Without AWS_PROFILE[^]*--yes/, undefined],
    ['no', undefined, /Without AWS_PROFILE[^]*--yes/, undefined],
  ])(
    'checks what its tmux server gave it, if the next has %s value',
    async (_, next, said, got) => {
      const stage = useRelaunchStage();
      const first = { ...stage.env, AWS_PROFILE: 'readonly', GH_TOKEN: 'old' };
      await execa('tmux', ['new-session', '-d', '-s', 'first', 'cat'], {
        env: first,
        extendEnv: false,
      });
      const { id } = await stage.close(await stage.watch(), `TALK=${stage.talk} claude`);
      const server = Number(await stage.format('first:', '#{pid}'));
      await stage.tmux('kill-server');
      await until('the server to end', () => !fs.existsSync(`/proc/${server}/fd/0`));
      const caller = { env: { ...stage.env, AWS_PROFILE: next, GH_TOKEN: 'renewed' } };
      const unconfirmed = await stage.cli(['resume', id], caller);
      expect(unconfirmed.stderr.replace(/^.*: TALK\.$/m, '').trim()).toMatch(said);
      if (unconfirmed.exitCode !== 0) await stage.cli(['resume', id, '--yes'], caller);
      const { AWS_PROFILE, GH_TOKEN } = stage.starts()[1].env;
      expect([AWS_PROFILE, GH_TOKEN]).toEqual([got, 'renewed']);
    },
  );

  it('does not ask about variables that its old shell still exports', async () => {
    const stage = useRelaunchStage();
    const exports = `no_proxy=localhost CLAUDE_CODE_MAX_OUTPUT_TOKENS=9 TALK=${stage.talk}`;
    const { id, pane } = await stage.close(await stage.watch(), `export ${exports}\nclaude`);
    expect(await stage.cli(['resume', id])).toMatchObject({ exitCode: 0, stdout: pane });
    expect(stage.starts()[1].env).toMatchObject({
      no_proxy: 'localhost',
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: '9',
    });
  });

  it.each([
    ['refuses', ['setpriv', '--no-new-privs'], /inside a sandbox/, 1],
    ['reopens', ['nice'], /bypasses checks/, 2],
  ])('%s a run with no pane under %j', async (_, [wrapper, ...options], said, starts) => {
    const stage = useRelaunchStage();
    stage.configure({ findHeadless: true });
    const watch = await stage.watch();
    const run = execa(wrapper, [...options, 'sh', '-c', `claude -p job ${BYPASS}; true`], {
      cwd: stage.cwd,
      env: { ...stage.env, TALK: stage.talk },
      extendEnv: false,
    });
    const { pid } = await until('the agent', () => stage.starts()[0]);
    const row = () => watch.board().agents.find(({ conversation }) => conversation);
    const { id } = await until('its conversation', row).finally(() => process.kill(pid));
    await run;
    await until('it to close', () => row().resumable);
    expect((await stage.cli(['resume', id, '--yes'])).stderr).toMatch(said);
    expect(stage.starts()).toHaveLength(starts);
  });
});
