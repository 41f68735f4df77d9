import { describe, expect, it } from 'vitest';
import { BLOCKED, FAILED, FINISHED } from '../support/stage';
import { useStage } from '../support/use-stage';

describe('dismiss --all', () => {
  it('clears the queue of all but dialogs', async () => {
    const stage = useStage();
    const asking = await stage.agent({ shows: BLOCKED });
    const working = await stage.agent();
    await stage.agent({ shows: FAILED });
    const watch = await stage.watch();
    await watch.reaches(working, 'working');
    working.paint(FINISHED);
    await expect.poll(() => watch.board().queue).toHaveLength(3);

    expect(await stage.cli(['dismiss', '--all'])).toMatchObject({ exitCode: 0, stdout: '' });
    await expect.poll(() => watch.board().queue).toEqual([watch.agentIn(asking).id]);
    expect(watch.agentIn(asking).seen).toBe(false);
    expect((await stage.cli(['dismiss', '--all', asking.pane])).exitCode).toBe(2);
  });
});

describe('a target', () => {
  it('may be a location or a name, and the start of one only to read', async () => {
    const stage = useStage();
    await stage.agent({ session: 'shop', name: 'checkout', shows: BLOCKED });
    await stage.agent({ session: 'shop', name: 'docs' });
    expect((await stage.cli(['explain', 'shop/che'])).stdout).toMatch(/^state +blocked/);
    expect((await stage.cli(['stop', 'shop/che', '--yes'])).stderr).toContain('No agent matches');
    await stage.cli(['label', 'shop:1.0', 'manual']);
    await stage.cli(['mute', 'manual']);
    expect((await stage.status()).agents.filter(({ muted }) => muted)).toMatchObject([
      { name: 'manual', tmux: { window: 1 } },
    ]);
  });
});
