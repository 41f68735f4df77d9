import { spawn } from 'node:child_process';
import { expect, it } from 'vitest';
import { terminalsFor } from '../../main/terminals';
import { startSway } from '../support/sway';
import { until } from '../support/until';
import { clientOf } from './clients';

async function swayWithTerminals() {
  const { env, run, tmux, focusedId } = await startSway();
  async function attached(session: string) {
    const before = await focusedId();
    await tmux('new-session', '-d', '-s', session, 'cat');
    spawn('alacritty', ['-e', 'tmux', 'attach', '-t', session], { env, stdio: 'ignore' });
    const client = await clientOf(tmux, session);
    const id = await until('its window', async () => (await focusedId()) !== before && focusedId());
    return { client, id };
  }
  return { env, run, tmux, attached, focusedId };
}

it('raises a window on another workspace or in the scratchpad, and goes back', async () => {
  const { env, run, tmux, attached, focusedId } = await swayWithTerminals();
  const terminals = terminalsFor('linux', env)!;
  const [first, second] = [await attached('a'), await attached('b')];
  const clients = [first.client, second.client];
  expect((await terminals.check()).status).toBe('ok');
  expect(await terminals.frontmost(clients)).toBe(second.client);
  expect(await terminals.frontmost([first.client])).toBe('none');
  const token = await terminals.rememberFront();

  for (const away of ['move to workspace 7', 'move scratchpad']) {
    await run('swaymsg', `[con_id=${first.id}] ${away}`);
    await terminals.raise(first.client);
    expect(await focusedId()).toBe(first.id);
    expect(await terminals.frontmost(clients)).toBe(first.client);
    await terminals.raiseRemembered(token);
    expect(await focusedId()).toBe(second.id);
  }

  await run('swaymsg', 'workspace 9');
  expect(await terminals.frontmost(clients)).toBe('none');
  await tmux('kill-session', '-t', 'b');
  const goingBack = () => terminals.raiseRemembered(token).catch((error) => error.message);
  await expect.poll(goingBack).toContain('has been closed');
});
