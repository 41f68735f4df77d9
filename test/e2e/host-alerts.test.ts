import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { serveOverSsh } from '../support/sshd';
import { asking, ROOT, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

async function twoMachines(shows = WORKING) {
  const [near, far] = [useStage(), useStage()];
  await serveOverSsh('box', far, near);
  near.configure({ hosts: ['box'], alerts: { command: near.alertCommand } });
  const agent = await far.agent({ shows });
  await far.tmux('set', '-g', 'status', 'off');
  const commands = () => near.alerts().map(({ body }) => body.split('\n')[1]);
  return {
    ...{ near, far, agent, commands },
    toldOf: (command: string) => until(command, () => commands().includes(command)),
    async login() {
      const ssh = join(near.dir, 'path/ssh');
      const pane = await near.open([ssh, '-t', 'box', 'tmux -u attach']);
      await until('the login', () => far.tmux('list-clients'));
      return pane;
    },
  };
}

/** Its clock is an hour ahead of the host's if `hours` is 1. */
function withClock(stage, hours: number) {
  const clock = join(stage.dir, 'clock');
  writeFileSync(clock, String(hours));
  const preload = JSON.stringify(join(ROOT, 'test/support/moved-clock.cjs'));
  return { NODE_OPTIONS: `--require ${preload}`, CLOCK_FILE: clock };
}

const blocked = (watch) => watch.board().agents.filter(({ state }) => state === 'blocked').length;
// Nobody is taken to be looking where the desktop does not tell, unless they type.
const desktopOf = ({ dir }) => ({
  DISPLAY: ':none',
  DBUS_SESSION_BUS_ADDRESS: `unix:path=${dir}/no-bus`,
});

describe('an agent of a watched host that an ssh pane shows too', () => {
  it('gives one alert for each request, and another agent with the same screen its own', async () => {
    const { near, far, agent, login, commands, toldOf } = await twoMachines();
    await login();
    const watch = await near.follow(['watch', '--json', '--notify'], desktopOf(near));
    await until('both rows', () => watch.board().agents.length === 2);
    for (const command of ['rm a', 'rm b', 'rm b']) {
      const before = commands().length;
      agent.paint(asking(command));
      await until('its alert', () => blocked(watch) === 2 && commands().length > before);
      agent.paint(WORKING);
      await until('the answer', () => blocked(watch) === 0);
    }
    await far.agent({ session: 'other', shows: asking('rm c') });
    await toldOf('rm c');
    agent.paint(asking('rm c'));
    await until('its alert', () => blocked(watch) === 3 && commands().length >= 5);
    await near.agent({ shows: asking('rm z') });
    await until('the last', () => near.alerts().some(({ body }) => body.includes('rm z')));
    expect(commands().slice(0, -1)).toEqual(['rm a', 'rm b', 'rm b', 'rm c', 'rm c']);
  });

  it('is not announced again when the person logs in to it', async () => {
    const { near, login, commands, toldOf } = await twoMachines(asking('rm a'));
    const watch = await near.follow(['watch', '--json', '--notify'], desktopOf(near));
    await toldOf('rm a');
    await login();
    await until('both rows', () => blocked(watch) === 2);
    await near.agent({ shows: asking('rm z') });
    await toldOf('rm z');
    expect(commands()).toEqual(['rm a', 'rm z']);
  });
});

describe("a host whose clock is not this machine's", () => {
  it.each([-1, 1])('has its dialog announced, and dated now, at %i hours apart', async (hours) => {
    const { near, far, agent, toldOf } = await twoMachines();
    // tmux counts an attach as input, and input after the dialog would mark it seen.
    await far.attach('main');
    agent.paint(asking('rm a'));
    const env = { ...desktopOf(near), ...withClock(near, hours) };
    const watch = await near.follow(['watch', '--json', '--notify'], env);
    await toldOf('rm a');
    const since = Date.parse(watch.board().agents[0].since) - hours * 3_600_000;
    expect(Math.abs(Date.now() - since)).toBeLessThan(300_000);
  });
});
