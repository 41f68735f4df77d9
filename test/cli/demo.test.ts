// The demo prints how to reach its server, so a person can start work of their own there.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

it.each(['SIGINT', 'SIGKILL'] as const)(
  'closes only its own panes after %s, and goes with the last of the others',
  async (signal) => {
    const stage = useStage();
    const demo = await stage.follow(['demo', '--json']);
    const { socket } = await until('a row', () => demo.board().agents[0]?.tmux);
    const tmux = async (...args: string[]) =>
      (await execa('tmux', ['-S', socket, ...args], { env: stage.env, reject: false })).stdout;
    stage.onEnd(() => tmux('kill-server'));
    const own = await tmux('split-window', '-t', '%0', '-dPF', '#{pane_id}', 'sleep 600');
    expect(own).toMatch(/^%\d+$/);

    await demo.stop(signal);
    await expect.poll(() => tmux('list-panes', '-aF', '#{pane_id}')).toBe(own);
    await tmux('kill-pane', '-t', own);
    await expect.poll(() => existsSync(join(socket, '../..'))).toBe(false);
  },
);
