import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { serveOverSsh } from '../support/sshd';
import { until } from '../support/until';
import { useRelaunchStage } from './relaunch-stage';

const BYPASS = '--dangerously-skip-permissions';
/** Makes a shell go on with its command line, which a restart otherwise ends. */
const GOES_ON = "trap '' INT";
const isAlive = (pid: number) => fs.existsSync(`/proc/${pid}/cwd`);

describe('restart', () => {
  const restart = (stage, pane, ...more) => stage.cli(['restart', pane, '--yes', ...more]);

  it('keeps the wrapper, empty arguments and variables, and leaves no trace of them', async () => {
    const stage = useRelaunchStage();
    fs.writeFileSync(join(stage.dir, 'key'), "hush 'x'\n$y");
    const flags = ['--tools', '', '--model', 'opus', BYPASS];
    const line = `claude --continue --tools '' --model opus 'fix the cart' ${BYPASS}`;
    const old = await stage.start(
      `KEY="$(cat ~/key)" TALK=${stage.talk} env -u SHLVL boxed net ${line}`,
    );
    const asked = await stage.cli(['restart', old.pane]);
    expect(asked.stderr).toMatch(/boxed net claude --resume \S+ --tools '' [^]*--yes/);
    expect(isAlive(old.pid)).toBe(true);

    expect(await restart(stage, old.pane)).toMatchObject({ exitCode: 0 });
    expect(await stage.tmux('list-panes', '-a', '-F', '#{pane_id}')).toBe(old.pane);
    const [, again] = stage.starts();
    expect(again).toMatchObject({ args: ['--resume', stage.talk, ...flags], cwd: old.cwd });
    expect({ ...again.env, OLDPWD: '' }).toEqual({ ...old.env, OLDPWD: '' });
    expect([isAlive(old.pid), stage.read('after')]).toEqual([false, '']);
    const inTmux = [
      await stage.tmux('capture-pane', '-p', '-S', '-', '-t', old.pane),
      await stage.tmux('list-buffers', ';', 'show-environment', ';', 'show', '-p', '-t', old.pane),
    ];
    expect(inTmux.join()).not.toMatch(/hush|remain-on-exit/);
    await stage.tmux('kill-server');
    await until('the history', () => stage.read('.bash_history').includes('/start'));
    expect((await execa('grep', ['-rl', 'hush', stage.dir])).stdout.split('\n').sort()).toEqual(
      ['key', 'starts'].map((name) => join(stage.dir, name)),
    );
  });

  it.each([
    [
      'as its own command',
      (talk) => ['env', `TALK=${talk}`, 'A=b', 'claude', '--tools', '', '--', 'go on'],
    ],
    [
      'in the text of a shell',
      (talk) => [`TALK=${talk} A=b claude --tools '' -- 'go on'; exec sh`],
    ],
    ['through npx', (talk) => `TALK=${talk} A=b npx --offline claude --tools '' -- 'go on'`],
    ['by a script that execs it', (talk) => `TALK=${talk} execs 'go on'`],
    ['in a subshell', (talk) => `(export A=b TALK=${talk}; claude --tools ''; true)`],
    ['in a shell within a shell', (talk) => `sh -i\nTALK=${talk} A=b claude --tools ''`],
  ])('brings back an agent started %s', async (_, command) => {
    const stage = useRelaunchStage();
    stage.tool('execs', `#!/bin/sh\nA=b exec claude --tools '' -- "$@"`);
    fs.writeFileSync(join(stage.cwd, 'package.json'), '{}');
    fs.symlinkSync(stage.claude.program, join(stage.folder('main/node_modules/.bin'), 'claude'));
    const { pane } = await stage.start(command(stage.talk));
    expect(await restart(stage, pane)).toMatchObject({ exitCode: 0 });
    expect(stage.starts().slice(1)).toMatchObject([
      { args: ['--resume', stage.talk, '--tools', ''], env: { A: 'b', TMUX_PANE: pane } },
    ]);
    expect(await stage.format(pane, '#{pane_start_command}')).not.toContain('A=b');
  });

  it('refuses, and stops nothing, where no safe command is known', async () => {
    const stage = useRelaunchStage();
    stage.tool('nightly', `#!/bin/sh\nclaude "$@" 'deploy it'; exit`);
    stage.tool('my-sandbox', `#!/bin/sh\nexec "$@"`);
    stage.tool('gone', `#!/bin/sh\n"$@"; exit`);
    for (const [line, reason] of [
      ['nightly --model opus', /first task again/],
      ["claude --new-flag 'is this its value'", /does not know --new-flag/],
      ['TITLE=claude claude --tools Read', /overwritten its command line/],
      ['setpriv --no-new-privs claude', /sandbox of setpriv/],
      ["sh -c 'exec setpriv --no-new-privs claude'", /in a sandbox/],
      [`my-sandbox claude ${BYPASS}`, /sandbox of my-sandbox/],
      ['gone claude', /gone is no longer there/],
    ] as const) {
      const { pane, pid } = await stage.start(line);
      if (line === 'gone claude') fs.rmSync(join(stage.dir, 'path/gone'));
      const { exitCode, stderr } = await restart(stage, pane);
      expect([exitCode, stderr, isAlive(pid)]).toEqual([1, expect.stringMatching(reason), true]);
    }
  });

  it('answers no question that follows the agent, and fails if the agent does not stay', async () => {
    const stage = useRelaunchStage();
    const { pane } = await stage.start(`${GOES_ON}\nclaude; read -p "Deploy? " a; touch ran`);
    expect((await restart(stage, pane)).stdout).toContain('in pane %1');
    expect(await stage.tmux('capture-pane', '-p', '-t', pane)).toMatch(/Deploy\?[^\n]*\s*$/);
    expect(fs.readdirSync(stage.cwd)).toEqual([]);

    fs.writeFileSync(join(stage.dir, 'broken'), '');
    const { exitCode, stderr } = await restart(stage, '%1');
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('did not start')]);
  });

  it.each([
    'claude && touch ran',
    '(claude; touch ran)',
    'claude; exit',
    'sh -i\nclaude; touch ran',
  ])('runs no more of the line %j', async (line) => {
    const stage = useRelaunchStage();
    const { pane } = await stage.start(line);
    expect(await restart(stage, pane)).toMatchObject({ exitCode: 0 });
    expect(fs.readdirSync(stage.cwd)).toEqual([]);
    expect(stage.starts()[1].env.TMUX_PANE).toBe(pane);
  });

  it('uses its pane again under a fish whose name is that of a login shell on macOS', async () => {
    const stage = useRelaunchStage();
    const fish = join(stage.folder('login'), '-fish');
    fs.symlinkSync(findProgram('fish', stage.env), fish);
    const prompt = `function fish_prompt; echo -n '$ '; end`;
    const { pane } = await stage.start(`exec -a -fish ${fish} -N -C "${prompt}"\nclaude`);
    expect(await restart(stage, pane)).toMatchObject({ exitCode: 0 });
    expect(stage.starts()[1].env.TMUX_PANE).toBe(pane);
  });

  it('uses its pane again if tmux cannot find one of its lines, as on macOS', async () => {
    const stage = useRelaunchStage();
    const tmux = findProgram('tmux', stage.env);
    const { pane } = await stage.start(`PS1='voilà\\n$ '\nclaude`);
    stage.tool(
      'tmux',
      `#!/bin/sh
case "$*" in *source-file*) sed s/voilà/other/g | ${tmux} "$@" ;; *) exec ${tmux} "$@" ;; esac`,
    );
    expect(await restart(stage, pane)).toMatchObject({ exitCode: 0 });
    expect(stage.starts()[1].env.TMUX_PANE).toBe(pane);
  });

  it('uses its pane again if the shell there exits with it', async () => {
    const stage = useRelaunchStage();
    const { pane } = await stage.start(`${GOES_ON}\nclaude; exit`);
    expect(await restart(stage, pane)).toMatchObject({ exitCode: 0 });
    expect(await stage.tmux('list-panes', '-a', '-F', '#{pane_id} #{pane_dead}')).toBe(`${pane} 0`);
  });

  it('gives back no right that was taken from it while it ran', async () => {
    const stage = useRelaunchStage();
    const { pane } = await stage.start(`FOOTER=plan claude ${BYPASS} --model opus`);
    await expect.poll(() => stage.tmux('capture-pane', '-p', '-t', pane)).toContain('⏸');
    expect(await restart(stage, pane)).toMatchObject({ exitCode: 0 });
    expect(stage.starts()[1].args).toEqual(['--model', 'opus', '--permission-mode', 'plan']);
  });

  it('starts no second agent where a loop in the shell starts one by itself', async () => {
    const stage = useRelaunchStage();
    const { pane } = await stage.start(`${GOES_ON}\nwhile :; do claude; done`);
    const { exitCode, stderr } = await restart(stage, pane);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('has started another')]);
    expect(stage.starts()).toHaveLength(2);
  });

  it('has exact arguments over SSH, where a prompt does not show as a bypass', async () => {
    const [near, far] = [useRelaunchStage(), useRelaunchStage()];
    await serveOverSsh('box', far, near);
    const line = `A='b c' claude 'never use ${BYPASS}' --disallowedTools 'Bash(rm *)' ''`;
    const { pane } = await far.start(line);
    const { stdout } = await near.cli(['status', '--json', '--host', 'box']);
    expect(JSON.parse(stdout).agents).toMatchObject([{ bypass: false }]);
    expect(await restart(near, pane, '--host', 'box')).toMatchObject({ exitCode: 0 });
    expect(far.starts()[1]).toMatchObject({
      args: ['--disallowedTools', 'Bash(rm *)', ''],
      env: { A: 'b c' },
    });
  });

  it('shows the command where only ps tells it, and takes no flag from the prompt', async () => {
    const stage = useRelaunchStage();
    stage.actAsMac();
    const { pane } = await stage.start(
      `A='b c' claude --tools '' --model opus 'never use ${BYPASS}'`,
    );
    const { exitCode, stderr } = await restart(stage, pane);
    expect([exitCode, stderr]).toEqual([0, expect.stringMatching(/opus\n.*is left out/)]);
    expect(stage.starts()[1]).toMatchObject({
      args: ['--tools', '', '--model', 'opus'],
      env: { A: 'b c' },
    });
  });
});

describe('resume', () => {
  it('keeps the wrapper, the flags and the home, and stores no prompt and no secret', async () => {
    const stage = useRelaunchStage();
    const home = stage.folder('other');
    fs.cpSync(join(stage.dir, '.claude'), join(home, '.claude'), { recursive: true });
    const watch = await stage.watch();
    const flags = '--permission-mode plan --disallowedTools Bash Edit --allowedTools Read';
    const variables = `HOME=${home} TALK=${stage.talk} MY_TOKEN=hush`;
    const { id, pane } = await stage.close(
      watch,
      `${variables} boxed net claude 'fix the tea' ${flags}`,
    );
    await watch.stop();
    expect(stage.read('panelight/facts.json')).not.toMatch(/hush|fix the tea/);
    expect(await stage.cli(['resume', id])).toMatchObject({
      stdout: pane,
      stderr: 'Not restored, unless your shell sets them: MY_TOKEN, TALK.',
    });
    expect(stage.starts()[1]).toMatchObject({
      args: ['--resume', stage.talk, ...flags.split(' ')],
      env: { HOME: home, BOXED: 'yes' },
    });
  });

  it('needs a yes for a bypass flag, and refuses without a limit that it could not store', async () => {
    const stage = useRelaunchStage();
    const watch = await stage.watch();
    const other = stage.claude.talk(stage.cwd, 'other');
    const settings = `'{"env":{"A":"hush"},"permissions":{"deny":["Bash"]}}'`;
    const limited = await stage.close(watch, `TALK=${other} claude --settings ${settings}`);
    const { id } = await stage.close(
      watch,
      `TALK=${stage.talk} claude ${BYPASS} --append-system-prompt 'hush now'`,
    );
    expect((await stage.cli(['resume', limited.id, '--yes'])).stderr).toMatch(
      /--settings[^]*with: claude --resume /,
    );
    expect((await stage.cli(['resume', id])).stderr).toMatch(/bypasses[^]*left out[^]*--yes/);
    expect(stage.starts()).toHaveLength(2);
    expect(stage.read('panelight/facts.json')).not.toContain('hush');
    expect(await stage.cli(['resume', id, '--yes'])).toMatchObject({ exitCode: 0 });
    expect(stage.starts()[2].args).toEqual(['--resume', stage.talk, BYPASS]);
  });

  it('asks before it goes on without a proxy, unless its old shell still has that', async () => {
    const stage = useRelaunchStage();
    const watch = await stage.watch();
    const line = `exec env HTTPS_PROXY=http://proxy.invalid bash --norc -i\nTALK=${stage.talk} claude`;
    const { id, pane } = await stage.close(watch, line);
    await stage.tmux('send-keys', '-t', pane, 'C-l', 'half a command');
    expect((await stage.cli(['resume', id])).stderr).toMatch(/Without HTTPS_PROXY[^]*--yes/);
    await stage.tmux('send-keys', '-t', pane, 'C-u');
    expect(await stage.cli(['resume', id])).toMatchObject({ exitCode: 0, stdout: pane });
    expect(stage.starts()[1].env.HTTPS_PROXY).toBe('http://proxy.invalid');
  });

  it('asks before it starts, read-only, one whose flags the first release did not store', async () => {
    const stage = useRelaunchStage();
    const watch = await stage.watch();
    const { id } = await stage.close(watch, `TALK=${stage.talk} claude --tools Read`);
    await watch.stop();
    const facts = JSON.parse(stage.read('panelight/facts.json'));
    delete facts.closed[id].card.launch;
    fs.writeFileSync(join(stage.home, 'facts.json'), JSON.stringify(facts));
    stage.configure({ actions: { commands: { claude: `boxed net claude ${BYPASS}` } } });
    expect((await stage.cli(['resume', id])).stderr).toMatch(/flags are not known[^]*--yes/);
    expect(await stage.cli(['resume', id, '--yes'])).toMatchObject({ exitCode: 0 });
    expect(stage.starts().slice(1)).toMatchObject([
      { args: ['--resume', stage.talk, '--permission-mode', 'plan'], env: { BOXED: 'yes' } },
    ]);
  });
});

it('stays silent about a stop and a restart in mid-turn', async () => {
  const stage = useRelaunchStage();
  const watch = await stage.watch();
  for (const verb of ['stop', 'restart']) {
    const { pane, pid } = await stage.start('BUSY=1 boxed net claude');
    const row = () => watch.board().agents.find((agent) => agent.pid === pid);
    const { id } = await until('its turn', () => row()?.state === 'working' && row());
    expect(await stage.cli([verb, pane, '--yes'])).toMatchObject({ exitCode: 0 });
    // With no conversation, its row makes way for the next agent in its pane.
    const state = () => watch.board().agents.find((agent) => agent.id === id)?.state ?? 'closed';
    await until('its end', () => state() !== 'working');
    expect(state()).toBe('closed');
  }
  expect(watch.board().queue).toEqual([]);
});
