// notify-send is a stand-in here, so that it can fail on cue. desktop-faults.test.ts has the real one.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { asking, ROOT, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

/** Each of the two scripts notes the command that it is told of, and then runs its `ending`. */
async function failing(endings: { banner: string; command: string }) {
  const stage = useStage();
  const log = (channel: string) => join(stage.dir, channel);
  const script = (channel: string, text: string) =>
    `${text} | grep -o 'rm [a-z]' >> ${log(channel)}; tries=$(wc -l < ${log(channel)}); ${endings[channel]}`;
  const notifier = `#!/bin/sh\n${script('banner', 'echo "$@"')}\n`;
  fs.writeFileSync(join(stage.folder('path'), 'notify-send'), notifier, { mode: 0o755 });
  stage.configure({ alerts: { command: script('command', 'cat') } });
  const clock = join(stage.dir, 'clock');
  let ahead = 0;
  const skip = (seconds: number) => {
    fs.writeFileSync(`${clock}.new`, String((ahead += seconds) / 3600));
    fs.renameSync(`${clock}.new`, clock);
  };
  skip(0);
  const env = {
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${stage.dir}/no-bus`,
    NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'test/support/moved-clock.cjs'))}`,
    CLOCK_FILE: clock,
  };
  const agent = await stage.agent({ shows: asking('rm a') });
  const tries = (channel: string) =>
    fs.existsSync(log(channel)) ? fs.readFileSync(log(channel), 'utf8').match(/rm \w/g) : [];
  return {
    stage,
    agent,
    skip,
    tries,
    watch: () => stage.follow(['watch', '--json', '--notify'], env),
    noted: (failures: number) =>
      until(`failure ${failures} to be saved`, () =>
        fs.readFileSync(join(stage.home, 'facts.json'), 'utf8').includes(`"failures":${failures}`),
      ),
    /** A later alert, which shows that no other was on its way. */
    async another() {
      await stage.agent({ shows: asking('rm z') });
      await until('it', () => ['banner', 'command'].every((one) => tries(one).includes('rm z')));
    },
  };
}

describe('an alert that fails to go out', () => {
  it.each([
    ['banner', 'command'],
    ['command', 'banner'],
  ])('is sent again as a %s, but not as a %s', async (bad, good) => {
    const trial = await failing({ [bad]: '[ $tries -gt 1 ]', [good]: 'echo a warning >&2' });
    const watch = await trial.watch();
    await until('the second try', () => trial.tries(bad).length === 2);
    await expect.poll(watch.problems).toEqual([]);
    await trial.another();
    expect(trial.tries(bad)).toEqual(['rm a', 'rm a', 'rm z']);
    expect(trial.tries(good)).toEqual(['rm a', 'rm z']);
  });

  it('is tried again three times, also across a restart, and explain says that it failed', async () => {
    const trial = await failing({ banner: 'true', command: 'false' });
    const first = await trial.watch();
    await trial.noted(1);
    await first.stop('SIGKILL');
    await trial.watch();
    for (const failures of [2, 3, 4]) {
      trial.skip(17);
      await trial.noted(failures);
    }
    trial.skip(100);
    await trial.another();
    expect(trial.tries('command').filter((one) => one === 'rm a')).toHaveLength(4);
    const { stdout } = await trial.stage.cli(['explain', trial.agent.pane, '--json']);
    expect(JSON.parse(stdout).held).toBe('failed');
  });

  it.each(['answered', 'dismissed'])('is dropped once its dialog is %s', async (how) => {
    const trial = await failing({ banner: 'true', command: 'false' });
    const watch = await trial.watch();
    await trial.noted(1);
    if (how === 'answered') trial.agent.paint(WORKING);
    else await trial.stage.cli(['dismiss', trial.agent.pane]);
    await until(how, () => watch.agentIn(trial.agent).seen || watch.board().worst === 'working');
    const before = trial.tries('command');
    trial.skip(20);
    await trial.another();
    expect(trial.tries('command').slice(0, before.length + 1)).toEqual([...before, 'rm z']);
  });
});
