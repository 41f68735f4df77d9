import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createScene, driveApp } from '../support/app';
import { onLinux } from '../support/display';
import { serveOverSsh } from '../support/sshd';
import { asking, BLOCKED, FAILED, FINISHED, WORKING, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

function alertingStage() {
  const stage = useStage();
  stage.configure({ alerts: { command: stage.alertCommand } });
  return stage;
}

const ownerOf = ({ home }: Stage) =>
  JSON.parse(fs.readFileSync(join(home, 'owner.json'), 'utf8')).pid;
const commandsOf = (stage: Stage) => stage.alerts().map(({ body }) => body.split('\n')[1]);

function freeze(stage: Stage, { child }) {
  child.kill('SIGSTOP');
  const thaw = () => child.kill('SIGCONT');
  stage.onEnd(thaw);
  return thaw;
}

describe('an owner that is frozen', { timeout: 120_000 }, () => {
  it('is replaced, and repeats and undoes nothing when it goes on', async () => {
    const stage = alertingStage();
    const agent = await stage.agent({ shows: asking('rm a') });
    const option = () => stage.format(agent.pane, '#{@agent-state}');
    const first = await stage.watch('--notify');
    await until('the first alert', () => stage.alerts().length === 1);
    const second = await stage.watch('--notify');
    const thaw = freeze(stage, first);
    agent.paint(asking('rm b'));
    await until('the other copy to alert', () => stage.alerts().length === 2);
    await stage.cli(['label', agent.pane, 'kept']);
    await until('the label', () => second.agentIn(agent).label === 'kept');

    thaw();
    await until('it to catch up', () => first.agentIn(agent).label === 'kept');
    expect(ownerOf(stage)).toBe(second.child.pid);
    await second.stop();
    await until('it to write again', async () => (await option()) === 'action');
    agent.paint(asking('rm c'));
    await until('the last alert', () => commandsOf(stage).includes('rm c'));
    expect(commandsOf(stage)).toEqual(['rm a', 'rm b', 'rm c']);
    expect((await stage.status()).agents).toMatchObject([{ label: 'kept' }]);
  });

  it('is replaced also once its socket takes no more connections', async () => {
    const stage = useStage();
    await stage.agent();
    const first = await stage.watch();
    const { socket } = JSON.parse(fs.readFileSync(join(stage.home, 'owner.json'), 'utf8'));
    freeze(stage, first);
    // A status line that calls `status` all day fills the backlog like this.
    const connects = () => {
      const client = connect(socket);
      onTestFinished(() => void client.destroy());
      return once(client, 'connect').then(Boolean, () => false);
    };
    while (await connects());
    const second = await stage.watch();
    await until('the other copy to take over', () => ownerOf(stage) === second.child.pid);
    expect((await stage.status()).agents).toHaveLength(1);
  });

  it('does not announce a turn that ended meanwhile a second time', async () => {
    const stage = useStage();
    stage.configure({ alerts: { command: stage.alertCommand, finishedAfterMinutes: 0 } });
    const agent = await stage.agent();
    const [first, second] = [await stage.watch('--notify'), await stage.watch('--notify')];
    const thaw = freeze(stage, first);
    agent.paint(FINISHED);
    await until('the other copy to alert', () => stage.alerts().length === 1);
    await second.stop();
    thaw();
    await first.reaches(agent, 'done');
    await until('it to own', () => ownerOf(stage) === first.child.pid);
    await stage.agent({ shows: BLOCKED });
    await until('the last alert', () => stage.alerts().some(({ type }) => type === 'blocked'));
    expect(stage.alerts().map(({ type }) => type)).toEqual(['finished', 'blocked']);
  });

  it('leaves the options to a lesser copy, and takes them back as they are then', async () => {
    const stage = alertingStage();
    const [agent, other] = [await stage.agent(), await stage.agent({ shows: asking('rm a') })];
    const shows = (state: string) =>
      until(state, async () => (await stage.format(agent.pane, '#{@agent-state}')) === state);
    const first = await stage.watch('--notify');
    await shows('working');
    await until('the first alert', () => stage.alerts().length === 1);
    const viewer = await stage.watch();
    const thaw = freeze(stage, first);
    agent.paint(FAILED);
    other.paint(asking('rm b'));
    await shows('action');

    // Only the first copy can put the option right, and it last wrote that very value.
    freeze(stage, viewer);
    agent.paint(WORKING);
    thaw();
    await shows('working');
    await until('the alert that the viewer could not send', () => stage.alerts().length > 1);
    expect(commandsOf(stage)).toEqual(['rm a', 'rm b']);
  });

  it('is not replaced after a sleep, which stops every copy', async () => {
    const stage = alertingStage();
    const agent = await stage.agent();
    const [first, second] = [await stage.watch('--notify'), await stage.watch('--notify')];
    const [thawFirst, thawSecond] = [freeze(stage, first), freeze(stage, second)];
    await delay(12_000);
    thawSecond();
    agent.paint(BLOCKED);
    await second.reaches(agent, 'blocked');
    await delay(2000);
    thawFirst();
    await until('the alert', () => stage.alerts().length === 1);
    expect(ownerOf(stage)).toBe(first.child.pid);
  });
});

describe('several copies', () => {
  it.each([
    [['--markers'], ['--notify']],
    [['--notify'], ['--markers']],
    [
      ['--notify', '--status-right'],
      ['--notify', '--markers'],
    ],
  ])('do what both `watch %s` and a later `watch %s` ask for', async (one, two) => {
    const stage = alertingStage();
    const agent = await stage.agent();
    const format = () => stage.tmux('show', '-gv', 'window-status-format');
    const original = await format();
    const copies = [await stage.watch(...one), await stage.watch(...two)];
    agent.paint(asking('rm a'));
    await until('the alert', () => stage.alerts().length > 0);
    await expect.poll(format).toContain('@panelight-marker');

    await copies[one.includes('--markers') ? 0 : 1].stop('SIGKILL');
    await expect.poll(format).toBe(original);
    agent.paint(asking('rm b'));
    await until('the next alert', () => commandsOf(stage).includes('rm b'));
    expect(commandsOf(stage)).toEqual(['rm a', 'rm b']);
  });

  it.runIf(onLinux)(
    'show banners when only the later one has a desktop (needs Linux)',
    async () => {
      const stage = alertingStage();
      const agent = await stage.agent();
      const shown = join(stage.dir, 'shown');
      const notifier = `#!/bin/sh\necho banner >> ${shown}\n`;
      fs.writeFileSync(join(stage.folder('path'), 'notify-send'), notifier, { mode: 0o755 });
      await stage.watch('--notify');
      const bus = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${stage.dir}/no-bus` };
      await stage.follow(['watch', '--json', '--notify'], bus);
      agent.paint(BLOCKED);
      await until('both', () => fs.existsSync(shown) && stage.alerts().length > 0);
      expect([fs.readFileSync(shown, 'utf8'), stage.alerts().length]).toEqual(['banner\n', 1]);
    },
  );

  it('alert for a host that only the later one was given', async () => {
    const [near, far] = [alertingStage(), useStage()];
    await serveOverSsh('box', far, near);
    await far.agent({ shows: BLOCKED });
    await near.watch('--notify');
    await near.watch('--notify', '--host', 'box');
    await expect.poll(near.alerts).toMatchObject([{ agents: [{ host: 'box' }] }]);
  });
});

describe.runIf(onLinux)('the app (needs Linux)', { timeout: 120_000 }, () => {
  it('keeps the switches of a watch, which alerts while the app is frozen', async () => {
    const { stage, desktop, end } = await createScene();
    onTestFinished(end);
    stage.configure({ alerts: { command: stage.alertCommand } });
    const agent = await stage.agent({ shows: asking('rm a') });
    const toldOf = (command: string) => until(command, () => commandsOf(stage).includes(command));
    const watch = await stage.watch('--notify', '--markers');
    await toldOf('rm a');
    const { app, board } = await driveApp(stage, desktop);
    await until('the app to own', () => ownerOf(stage) === app.process().pid);
    await until('its first board', async () => (await board()).worst === 'blocked');
    agent.paint(asking('rm b'));
    await toldOf('rm b');
    expect(await stage.tmux('show', '-gv', 'window-status-format')).toContain('@panelight-marker');

    const thaw = freeze(stage, { child: app.process() });
    agent.paint(asking('rm c'));
    await toldOf('rm c');
    expect(ownerOf(stage)).toBe(watch.child.pid);
    await stage.cli(['label', agent.pane, 'kept']);
    await until('the label', () => watch.agentIn(agent).label === 'kept');
    thaw();
    await until('the app to own again', () => ownerOf(stage) === app.process().pid);
    await until('it to catch up', async () => (await board()).agents[0].label === 'kept');
    agent.paint(asking('rm d'));
    await toldOf('rm d');
    expect(commandsOf(stage)).toEqual(['rm a', 'rm b', 'rm c', 'rm d']);
    expect((await stage.status()).agents).toMatchObject([{ label: 'kept' }]);
  });
});
