import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { BLOCKED, FINISHED, QUESTION, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const TMUX = findProgram('tmux', process.env);

describe('tmux', () => {
  it('reports a missing tmux, and heals when it is installed', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    const path = join(stage.dir, 'my tmux');
    stage.configure({ tmuxPath: '~/my tmux' });
    const watch = await stage.watch();
    expect(watch.problems()).toEqual(['tmux-missing']);
    fs.symlinkSync(TMUX, path);
    await watch.reaches(agent, 'working');
    await expect.poll(watch.problems).toEqual([]);
    fs.rmSync(path);
    await watch.reaches(agent, 'unknown');
    expect(watch.problems()).toEqual(['tmux-missing']);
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

  it('starts no server, and tells the panes of a restarted one from the old', async () => {
    const stage = useStage();
    const watch = await stage.watch();
    expect(watch.problems()).toEqual(['tmux-no-server']);
    await expect(stage.tmux('list-sessions')).rejects.toThrow();

    const first = await stage.agent({ shows: BLOCKED });
    await watch.reaches(first, 'blocked');
    const { id } = watch.agentIn(first);
    await stage.tmux('kill-server');
    await expect.poll(watch.problems).toEqual(['tmux-no-server']);
    expect(watch.board()).toMatchObject({ worst: null, agents: [{ state: 'closed' }] });

    const second = await stage.agent();
    expect(second.pane).toBe(first.pane);
    await watch.reaches(second, 'working');
    expect(watch.agentIn(second).id).not.toBe(id);
    await expect.poll(() => stage.format(second.pane, '#{@agent-state}')).toBe('working');
  });

  it('takes a server with no session as having no agents', async () => {
    const stage = useStage();
    await stage.tmux('start-server', ';', 'set', '-g', 'exit-empty', 'off');
    expect(await stage.status()).toMatchObject({ agents: [], problems: [] });
  });

  it('shows agents as unknown while the server is frozen, and repeats no alert after', async () => {
    const stage = useStage();
    stage.configure({ alerts: { command: stage.alertCommand } });
    const [asker, other] = [await stage.agent({ shows: BLOCKED }), await stage.agent()];
    const server = Number(await stage.format(asker.pane, '#{pid}'));
    const watch = await stage.watch('--notify');
    await until('the alert', () => stage.alerts().length === 1);

    process.kill(server, 'SIGSTOP');
    stage.onEnd(() => process.kill(server, 'SIGCONT'));
    await expect.poll(watch.problems).toEqual(['tmux-hung']);
    expect(watch.board().worst).toBe('unknown');
    process.kill(server, 'SIGCONT');
    await watch.reaches(asker, 'blocked');

    other.paint(QUESTION);
    await until('the next alert', () => stage.alerts().length > 1);
    expect(stage.alerts().map(({ agents }) => agents[0].tmux.pane)).toEqual([
      asker.pane,
      other.pane,
    ]);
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
  it('runs on defaults while the file is broken, leaves it alone, and applies it once mended', async () => {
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
    expect(watch.problems()).toEqual(['rule-too-slow']);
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

  it('cleans up and ends quietly when its reader goes away', async () => {
    const stage = useStage();
    const agent = await stage.agent();
    const watch = await stage.watch();
    watch.child.stdout.destroy();
    agent.paint(BLOCKED);
    await expect.poll(() => watch.child.exitCode).toBe(0);
    expect(watch.stderr()).toBe('');
    expect(await stage.tmux('show-options', '-p', '-t', agent.pane)).toBe('');
  });
});
