import { expect, it } from 'vitest';
import { SeenTracker } from '../../main/monitor/state/seen-tracker';

it('forgets an absence once nothing waits, also with no tmux server', async () => {
  const track = { state: 'done', since: 0, episode: { id: 'one', seen: false } };
  const agent = { id: 'a', place: 'background', host: { isLocal: true } };
  const agents = {
    running: new Map([['a', { agent, track }]]),
    closed: new Map(),
    factsOf: () => track,
    update: () => undefined,
  };
  const desktop = { presence: async () => ({ idleMs: 600_000, locked: false }) };
  const seen = new SeenTracker(agents, desktop, Date.now);
  await seen.updateOutside();
  expect(seen.presence.idleMs).toBe(600_000);
  track.episode = null;
  await seen.updateOutside();
  expect(seen.presence.idleMs).toBeNull();
});
