import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { BLOCKED } from '../support/stage';
import { useStage } from '../support/use-stage';

it('keeps what was set for an agent that the owner has not found yet', async () => {
  const stage = useStage();
  await stage.open(['sleep', '999']);
  stage.configure({ pollIntervalMs: 10_000 });
  const watch = await stage.watch('--notify');
  watch.child.kill('SIGSTOP');
  stage.onEnd(() => watch.child.kill('SIGCONT'));
  const [muted, snoozed] = [await stage.agent(), await stage.agent({ shows: BLOCKED })];
  await stage.cli(['mute', muted.pane]);
  await stage.cli(['label', muted.pane, 'Mine']);
  await stage.cli(['snooze', snoozed.pane, '30m']);
  watch.child.kill('SIGCONT');
  const kept = [{ snoozedUntil: expect.any(String) }, { muted: true, label: 'Mine' }];
  const rows = ({ agents }) =>
    [snoozed, muted].map(({ pane }) => agents.find(({ tmux }) => tmux.pane === pane));
  await expect.poll(() => rows(watch.board())).toMatchObject(kept);
  await watch.stop();
  expect(rows(await stage.status())).toMatchObject(kept);
});

it('keeps it when the owner ends without having found the agent', async () => {
  const stage = useStage();
  const agent = await stage.agent();
  const blind = { TMUX_TMPDIR: stage.folder('empty') };
  const watch = await stage.follow(['watch', '--json', '--notify'], blind);
  await stage.cli(['mute', agent.pane]);
  await stage.cli(['label', agent.pane, 'Mine']);
  await expect.poll(() => readFileSync(join(stage.home, 'facts.json'), 'utf8')).toContain('Mine');
  await watch.stop();
  expect((await stage.status()).agents).toMatchObject([{ muted: true, label: 'Mine' }]);
});
