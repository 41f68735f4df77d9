// Turns that no look at the screen catches, turns that are taken back, and what is no turn at all.
import { expect, it } from 'vitest';
import { FINISHED, recorded, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const MAIN_KINDS = ['claude', 'codex', 'gemini', 'opencode'];

async function watched(program: string, shows) {
  const stage = useStage();
  const agent = await stage.agent({ program, shows });
  const watch = await stage.watch();
  await until('its row', () => watch.agentIn(agent));
  const states = () => watch.boards.flatMap(({ agents }) => agents.map(({ state }) => state));
  return { stage, agent, watch, states };
}

it.each(MAIN_KINDS)('a turn of %s that never showed as work is done', async (kind) => {
  const { agent, watch } = await watched(kind, recorded(`${kind}/rig-interrupted-retry`));
  await watch.reaches(agent, 'idle');
  agent.paint(recorded(`${kind}/rig-short-turn`));
  await watch.reaches(agent, 'done');
});

it.each([
  ['claude', 'retry-429'],
  ['opencode', 'retry-429'],
])('Esc while %s waits to try again is neither done nor an error', async (kind, retry) => {
  const { agent, watch, states } = await watched(kind, recorded(`${kind}/${retry}`));
  await watch.reaches(agent, 'retrying');
  agent.paint(recorded(`${kind}/rig-interrupted-retry`));
  await watch.reaches(agent, 'idle');
  expect(new Set(states())).toEqual(new Set(['retrying', 'idle']));
});

it('Esc before the first word, which Claude Code does not mark, is not done', async () => {
  const { agent, watch, states } = await watched('claude', recorded('claude/rig-finished-turn'));
  agent.paint(WORKING);
  await watch.reaches(agent, 'working');
  agent.paint(recorded('claude/rig-interrupted-early'));
  await watch.reaches(agent, 'idle');
  expect(states()).not.toContain('done');
});

it('a resize or a draft is no turn', async () => {
  const { stage, agent, watch, states } = await watched('claude', FINISHED);
  await stage.tmux('resize-window', '-t', agent.pane, '-x', '120', '-y', '40');
  const wide = recorded('claude/finished-turn', '120x40');
  agent.paint({ title: '✳ Drafting', screen: wide.screen.replace(/^❯\s*$/m, '❯ and then') });
  await until('the new screen', () => watch.agentIn(agent).title === 'Drafting');
  expect(new Set(states())).toEqual(new Set(['idle']));
});

it('the title that a killed agent left does not put the next one to work', async () => {
  const stage = useStage();
  const gemini = stage.program('gemini');
  const pane = await stage.open(['sh', '-c', `${gemini} 86400; read _; ${gemini} 86401`]);
  const busy = recorded('gemini/rig-thinking');
  pane.paint(busy);
  const watch = await stage.watch();
  await watch.reaches(pane, 'working');
  const { id, pid } = watch.agentIn(pane);
  process.kill(pid, 'SIGKILL');
  await until('its end', () => watch.board().agents[0].closedAt);
  pane.paint({ screen: 'Loading', title: busy.title });
  await stage.tmux('send-keys', '-t', pane.pane, 'Enter');
  const next = await until('the next', () => watch.board().agents.find((one) => one.id !== id));
  expect(next.state).toBe('unknown');
});
