import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { FactsFile } from '../../main/store/facts-file';
import { DISK, DISK_FAULTS, faultyDisk } from '../support/disk';
import { expectNoOrphans, survivors, markOf, ordeal } from '../support/ordeal';
import { BLOCKED, FINISHED, ROOT, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const TMUX = findProgram('tmux', process.env);

describe('tmux', () => {
  it('reports a missing tmux, and heals when it is installed', async () => {
    const stage = useStage();
    const path = join(stage.dir, 'my tmux');
    const { asker, toldOf, ...trial } = await ordeal(stage, { tmuxPath: '~/my tmux' });
    const watch = await trial.watch();
    expect(watch.problems()).toEqual(['tmux-missing']);
    fs.symlinkSync(TMUX, path);
    await toldOf(asker);
    await expect.poll(watch.problems).toEqual([]);
    fs.rmSync(path);
    await watch.reaches(asker, 'unknown');
    expect(watch.problems()).toEqual(['tmux-missing']);
    fs.symlinkSync(TMUX, path);
    await watch.reaches(asker, 'blocked');
    await trial.expectRecovery(watch);
  });

  it('finds a tmux that is only in a Nix profile', async () => {
    const stage = useStage();
    const profile = stage.folder('.nix-profile/bin');
    fs.symlinkSync(TMUX, join(profile, 'tmux-of-nix'));
    await stage.agent();
    stage.configure({ tmuxPath: 'tmux-of-nix' });
    const board = await stage.status({ env: { ...stage.env, PATH: '/nowhere' } });
    expect(board.agents).toHaveLength(1);
  });

  it('starts no server', async () => {
    const stage = useStage();
    expect((await stage.watch()).problems()).toEqual(['tmux-no-server']);
    await expect(stage.tmux('list-sessions')).rejects.toThrow();
  });

  it('tells the panes of a server that was killed and restarted from the old ones', async () => {
    const stage = useStage();
    const { asker, toldOf, ...trial } = await ordeal(stage);
    const watch = await trial.watch();
    await toldOf(asker);
    const { id } = watch.agentIn(asker);
    process.kill(Number(await stage.format(asker.pane, '#{pid}')), 'SIGKILL');
    await expect.poll(watch.problems).toEqual(['tmux-no-server']);
    await expect
      .poll(watch.board)
      .toMatchObject({ worst: null, agents: [{ state: 'closed' }, { state: 'closed' }] });

    const second = await stage.agent();
    expect(second.pane).toBe(asker.pane);
    await watch.reaches(second, 'working');
    expect(watch.agentIn(second).id).not.toBe(id);
    await expect.poll(() => stage.format(second.pane, '#{@agent-state}')).toBe('working');
    await trial.expectRecovery(watch, { last: second });
  });

  it('takes a server with no session as having no agents', async () => {
    const stage = useStage();
    await stage.tmux('start-server', ';', 'set', '-g', 'exit-empty', 'off');
    expect(await stage.status()).toMatchObject({ agents: [], problems: [] });
  });

  it('shows agents as unknown while the server is frozen', async () => {
    const stage = useStage();
    const { asker, toldOf, ...trial } = await ordeal(stage);
    const server = Number(await stage.format(asker.pane, '#{pid}'));
    const watch = await trial.watch();
    await toldOf(asker);

    process.kill(server, 'SIGSTOP');
    stage.onEnd(() => process.kill(server, 'SIGCONT'));
    await expect.poll(watch.problems).toEqual(['tmux-hung']);
    expect(watch.board().worst).toBe('unknown');
    process.kill(server, 'SIGCONT');
    await watch.reaches(asker, 'blocked');
    await trial.expectRecovery(watch);
  });

  it('reads the rest when a pane closes between its listing and its capture', async () => {
    const stage = useStage();
    const [shim, armed] = [join(stage.dir, 'shim'), join(stage.dir, 'armed')];
    const { asker, toldOf, ...trial } = await ordeal(stage, { tmuxPath: shim });
    const victim = await stage.agent();
    // Closes the pane just before the script that would capture it is passed on.
    const script = `#!/bin/sh
      case "$*" in *source-file*) ;; *) exec ${TMUX} "$@" ;; esac
      script=$(cat)
      case $script in *capture-pane*${victim.pane}*)
        rm ${armed} 2>/dev/null && ${TMUX} kill-pane -t ${victim.pane} ;;
      esac
      printf '%s\\n' "$script" | ${TMUX} "$@"`;
    fs.writeFileSync(shim, script, { mode: 0o755 });
    const watch = await trial.watch();
    await toldOf(asker);
    fs.writeFileSync(armed, '');
    victim.paint(WORKING);
    await watch.reaches(victim, 'closed');
    await trial.expectRecovery(watch);
    expect(watch.boards.flatMap(({ problems }) => problems)).toEqual([]);
  });

  it('never has two calls running while tmux is slow', async () => {
    const stage = useStage();
    await stage.agent();
    const [shim, log] = [join(stage.dir, 'slow-tmux'), join(stage.dir, 'calls')];
    const script = `#!/bin/sh\nprintf '(' >>${log}; sleep 0.4; ${TMUX} "$@"; printf ')' >>${log}`;
    fs.writeFileSync(shim, script, { mode: 0o755 });
    stage.configure({ tmuxPath: shim, pollIntervalMs: 250 });
    await stage.watch();
    await until('several calls', () => fs.readFileSync(log, 'utf8').length >= 12);
    expect(fs.readFileSync(log, 'utf8')).toMatch(/^(\(\))+\(?$/);
  });
});

describe('settings', () => {
  it('runs on while the file is broken, leaves it alone, and applies it once mended', async () => {
    const stage = useStage();
    const agent = await stage.agent({ program: 'my-bot', shows: BLOCKED });
    const broken = '{ "kinds": { "bot": { "processNames": ["my-bot"], "detector": "claude" }, } }';
    fs.writeFileSync(stage.settingsFile, broken);
    const watch = await stage.watch();
    expect(watch.board().problems[0].message).toContain(`${stage.settingsFile} is broken`);
    expect(watch.board().agents).toEqual([]);
    expect(fs.readFileSync(stage.settingsFile, 'utf8')).toBe(broken);

    fs.writeFileSync(stage.settingsFile, broken.replace('}, }', '} }'));
    await watch.reaches(agent, 'blocked');
    expect(watch.board()).toMatchObject({ problems: [], agents: [{ kind: 'bot' }] });
  });

  it('takes a kind off the board, and its option off the pane, when it is switched off', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    const watch = await stage.watch();
    await expect.poll(() => stage.format(agent.pane, '#{@agent-state}')).toBe('working');
    stage.configure({ kinds: { claude: { enabled: false } } });
    await expect.poll(() => watch.board().agents).toEqual([]);
    await expect.poll(() => stage.format(agent.pane, '#{@agent-state}')).toBe('');
  });

  it('sets a slow rule aside, says so, and goes on with the rest', async () => {
    const stage = useStage();
    const screen = `${'a'.repeat(70)}!\n${FINISHED.screen.split('\n').slice(2).join('\n')}`;
    const agent = await stage.agent({ shows: { ...FINISHED, screen } });
    const rules = [{ id: 'slow', state: 'blocked', region: 'screen', pattern: '^(a+)+$' }];
    stage.configure({ kinds: { claude: { rules } } });
    const watch = await stage.watch();
    await expect.poll(watch.problems).toEqual(['rule-too-slow']);
    agent.paint(WORKING);
    await watch.reaches(agent, 'working');
  });
});

describe('its own files and output', () => {
  it('goes on alerting when nothing can be saved, and says so', async () => {
    const stage = useStage();
    stage.configure({ alerts: { command: stage.alertCommand } });
    fs.mkdirSync(join(stage.home, 'owner.json'));
    fs.writeFileSync(join(stage.home, 'facts.json'), '{"version":99}');
    await stage.agent({ shows: BLOCKED });
    const watch = await stage.watch('--notify');
    await expect.poll(watch.problems).toEqual(['state-unsaved']);
    await until('the alert', () => stage.alerts().length === 1);
    expect(fs.readFileSync(join(stage.home, 'facts.json'), 'utf8')).toBe('{"version":99}');
  });

  it.each(DISK_FAULTS)(
    `goes on while the disk is %s, and saves once it can (${DISK})`,
    async (fault) => {
      const stage = useStage();
      const { asker, toldOf, ...trial } = await ordeal(stage);
      const third = await stage.agent();
      const disk = await faultyDisk(stage, fault);
      const first = await trial.watch({}, disk.via);
      await toldOf(asker);
      await stage.cli(['label', asker.pane, 'kept']);
      const facts = () => fs.readFileSync(join(stage.home, 'facts.json'), 'utf8');
      await until('the label to be saved', () => facts().includes('kept'));

      await disk.fail();
      third.paint(BLOCKED);
      await toldOf(third);
      await expect.poll(first.problems).toEqual(['state-unsaved']);
      expect((await stage.status()).agents.map(({ label }) => label)).toContain('kept');
      await disk.mend();
      await expect.poll(first.problems).toEqual([]);

      // It was saved late, so the next run does not tell it again.
      await disk.fail();
      expect(await first.stop()).toBe(0);
      await disk.mend();
      // A third alert within three seconds of these two would be a summary.
      const { mtimeMs } = fs.statSync(join(stage.dir, 'alerts.jsonl'));
      await until('the two alerts to be old', () => Date.now() - mtimeMs > 3000);
      await trial.expectRecovery(await trial.watch({}, disk.via), {
        alerts: [`blocked ${asker.pane}`, `blocked ${third.pane}`],
      });
    },
  );

  it('leaves nothing running when it is killed, and the next run repeats nothing', async () => {
    const stage = useStage();
    const { asker, toldOf, ...trial } = await ordeal(stage);
    const watch = await trial.watch();
    await toldOf(asker);
    const facts = new FactsFile(join(stage.home, 'facts.json'));
    await expect.poll(() => facts.load().ledger.told).not.toEqual({});
    await expectNoOrphans(stage, watch.child.pid, () => watch.stop('SIGKILL'));
    await trial.expectRecovery(await trial.watch());
  });

  it('cleans up and ends quietly when piped to `head -1`', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    const pipeline = ['sh', '-c', '{ "$@"; echo "status $?" >&2; } | head -1', 'sh'];
    const watch = await stage.follow(['watch', '--json'], markOf(stage), pipeline);
    agent.paint(BLOCKED);
    await expect.poll(watch.stderr).toBe('status 0\n');
    await expect.poll(() => survivors(stage)).toEqual([]);
    expect(watch.boards).toMatchObject([{ agents: [{ state: 'working' }] }]);
    expect(await stage.tmux('show-options', '-p', '-t', agent.pane)).toBe('');
  });
});

describe('the clock', () => {
  it.each([
    ['forward, as after a sleep', 3],
    ['back', -3],
  ])('can jump %s, and nothing is called stuck or told anew', async (_, hours) => {
    const stage = useStage();
    const { asker, worker, toldOf, ...trial } = await ordeal(stage);
    const CLOCK_FILE = join(stage.dir, 'clock');
    fs.writeFileSync(CLOCK_FILE, '0');
    const NODE_OPTIONS = `--require "${join(ROOT, 'test/support/moved-clock.cjs')}"`;
    const watch = await trial.watch({ CLOCK_FILE, NODE_OPTIONS });
    await toldOf(asker);
    const { id } = watch.agentIn(asker).question;
    watch.child.kill('SIGSTOP');
    fs.writeFileSync(CLOCK_FILE, String(hours));
    watch.child.kill('SIGCONT');
    // Hours of waiting do earn the one reminder.
    const alerts = [`blocked ${asker.pane}`, ...(hours > 0 ? [`reminder ${asker.pane}`] : [])];
    await expect.poll(trial.alerted).toEqual(alerts);
    await trial.expectRecovery(watch, { alerts });

    const moved = Date.parse(watch.agentIn(worker).since) - Date.now();
    expect(Math.round(moved / 3_600_000)).toBe(hours);
    expect(watch.agentIn(asker).question.id).toBe(id);
    expect(watch.boards.flatMap(({ agents }) => agents.map(({ state }) => state))).not.toContain(
      'stuck',
    );
  });
});
