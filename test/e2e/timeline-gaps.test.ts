import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BLOCKED, ROOT } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const MINUTE = 60_000;

/** One agent at work and one that waits, with a clock that the test can put an hour on. */
async function twoAgents() {
  const stage = useStage();
  const { pane } = await stage.agent();
  await stage.agent({ shows: BLOCKED });
  const clock = join(stage.dir, 'clock');
  writeFileSync(clock, '0');
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'test/support/moved-clock.cjs'))}`,
    CLOCK_FILE: clock,
    // Around noon, so that the hour stays within one day.
    TZ: `Etc/GMT${new Date().getUTCHours() < 12 ? '' : '+'}${new Date().getUTCHours() - 12}`,
  };
  const timeline = async () =>
    JSON.parse((await stage.cli(['timeline', '--json'], { env: { ...stage.env, ...env } })).stdout);
  return {
    timeline,
    /** Any change of a row saves the periods that are going on. */
    changeARow: () => stage.cli(['label', pane, 'Renamed']),
    watch: () => stage.follow(['watch', '--json'], env),
    spells: (count: number) =>
      until(`${count} spells in each lane`, async () => {
        const day = await timeline();
        const counts = day.lanes.map(({ spells }) => spells.length);
        return counts.join() === `${count},${count}` && day;
      }),
    passAnHour() {
      writeFileSync(`${clock}.new`, '1');
      renameSync(`${clock}.new`, clock);
    },
  };
}

describe('the timeline', () => {
  it.each(['SIGTERM', 'SIGKILL'] as const)(
    'keeps what was seen before a %s, and counts nothing until the next run',
    async (signal) => {
      const { timeline, watch, spells, passAnHour, changeARow } = await twoAgents();
      const first = await watch();
      await until('some time', async () => (await timeline()).waitingMs > 4500);
      await changeARow();
      await first.stop(signal);
      passAnHour();
      const whileOff = await spells(1);
      await watch();
      for (const { workingMs, waitingMs } of [whileOff, await spells(2)]) {
        expect(Math.min(workingMs, waitingMs)).toBeGreaterThan(4000);
        expect(Math.max(workingMs, waitingMs)).toBeLessThan(5 * MINUTE);
      }
    },
  );

  it('leaves out a sleep that nobody announced', async () => {
    const { watch, spells, timeline, passAnHour } = await twoAgents();
    await watch();
    await until('some time', async () => (await timeline()).waitingMs > 2500);
    passAnHour();
    const { workingMs, waitingMs } = await spells(2);
    expect(Math.max(workingMs, waitingMs)).toBeLessThan(5 * MINUTE);
  });

  it('counts nothing if the app has never run', async () => {
    expect((await (await twoAgents()).timeline()).lanes).toEqual([]);
  });
});
