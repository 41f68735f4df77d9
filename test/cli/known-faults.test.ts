// Inputs on which similar tools have gone wrong, and which only the whole product can answer.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BOX } from '../agents/screens';
import { BLOCKED, FINISHED } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

test('a spinner in the title is work where no locale is set', async () => {
  const stage = useStage();
  await stage.agent({ shows: { title: '⠋ x', screen: BOX.join('\n') } });
  expect(Object.keys(stage.env).filter((name) => /^(?:LANG|LC_|TMUX$)/.test(name))).toEqual([]);
  expect((await stage.status()).agents).toMatchObject([{ state: 'working' }]);
});

test('a dialog in grouped sessions alerts once, and stays blocked when scrolled away', async () => {
  const stage = useStage();
  stage.configure({ alerts: { command: stage.alertCommand, finishedAfterMinutes: 0 } });
  const asker = await stage.agent({ session: 'a', shows: BLOCKED });
  const later = await stage.agent({ session: 'later' });
  await stage.tmux('new-session', '-d', '-t', 'a', '-s', 'b');
  const watch = await stage.watch('--notify');
  await until('the alert', () => stage.alerts().length > 0);

  asker.paint({ title: '✳ demo', screen: '● Some earlier prose.\nJump to bottom (ctrl+End) ↓' });
  // By the time that this turn has ended, the other would have too.
  later.paint(FINISHED);
  await until('the next alert', () => stage.alerts().length > 1);
  expect(watch.agentIn(asker).state).toBe('blocked');
  expect(stage.alerts()).toMatchObject([
    { type: 'blocked', agents: [{ tmux: { pane: asker.pane } }] },
    { type: 'finished', agents: [{ tmux: { pane: later.pane } }] },
  ]);
});

test('hooks that were removed stay away at the next start, under CLAUDE_CONFIG_DIR', async () => {
  const stage = useStage();
  const folder = stage.folder('work');
  Object.assign(stage.env, { CLAUDE_CONFIG_DIR: folder });
  const file = join(folder, 'settings.json');
  writeFileSync(file, '{}\n');
  await stage.cli(['hooks', 'install', 'claude', '--yes']);
  expect(readFileSync(file, 'utf8')).toContain('"Stop"');
  await stage.cli(['hooks', 'uninstall', 'claude', '--yes']);

  await stage.agent();
  await (await stage.watch('--notify')).stop();
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['settings.json'], '{}\n']);
  expect(readdirSync(stage.dir)).not.toContain('.claude');
});
