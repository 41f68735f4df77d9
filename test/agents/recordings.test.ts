import { describe, expect, test } from 'vitest';
import { identify, identifyByScreen } from '../../main/agents';
import { isVisible, KINDS, score, screenOf, treeOf } from './corpus';
import { SAMPLES } from './screens';

const running = SAMPLES.filter(({ state }) => state !== 'exited');
const scores = running.map(score);
const visible = scores.filter(({ sample }) => isVisible(sample));
const names = (list) => list.map(({ sample, read }) => `${sample.name} read as ${read}`);

describe('on real screens', () => {
  test('every visible state is read right', () => {
    expect(visible.length).toBeGreaterThanOrEqual(650);
    expect(names(visible.filter(({ right }) => !right))).toEqual([]);
  });

  test('every dialog gives a question and a reason', () => {
    const dialogs = visible.filter(({ sample }) => sample.state === 'blocked');
    const mute = dialogs.filter(({ verdict }) => !verdict.question?.text || !verdict.reason);
    expect(names(mute)).toEqual([]);
  });

  test('no question keeps a frame, a cursor or a key hint', () => {
    const debris = /[│┃╭╰╌▔❯›]|──|esc to cancel|to navigate|enter (?:to )?(?:select|confirm)/i;
    const untidy = scores.filter(({ verdict: { question } }) =>
      debris.test([question?.text, ...(question?.options ?? [])].join('\n')),
    );
    expect(names(untidy)).toEqual([]);
  });

  test('a state that is not on screen never raises an alarm', () => {
    const unseen = scores.filter(({ sample }) => !isVisible(sample));
    const alarms = unseen.filter(({ read, right }) => !right && /blocked|error/.test(read));
    expect(unseen.length).toBeGreaterThan(0);
    expect(names(alarms)).toEqual([]);
  });

  test('the processes name the kind, and none once it has exited', () => {
    const wrong = SAMPLES.filter((sample) => {
      const tree = treeOf(sample);
      // A recording does not say that a process is suspended.
      if (tree === undefined || sample.scenario === 'suspended') return false;
      const expected = sample.state === 'exited' ? undefined : sample.agent;
      return identify(tree, KINDS)?.kind.id !== expected;
    });
    expect(wrong.map(({ name }) => name)).toEqual([]);
  });

  test('a screen alone is never taken for another kind, or for an agent that has exited', () => {
    const wrong = SAMPLES.filter((sample) => {
      const kind = identifyByScreen(screenOf(sample), KINDS);
      return kind !== null && (sample.state === 'exited' || kind.id !== sample.agent);
    });
    expect(wrong.map(({ name }) => name)).toEqual([]);
  });

  test.each(['claude', 'codex', 'gemini', 'opencode'])(
    'a screen alone names %s more than four times in five',
    (id) => {
      const own = running.filter(({ agent }) => agent === id);
      const named = own.filter((sample) => identifyByScreen(screenOf(sample), KINDS) !== null);
      expect(named.length / own.length).toBeGreaterThan(0.8);
    },
  );

  test('a kind is called live only at a version that has recordings', () => {
    const unproven = KINDS.filter(
      ({ id, verification }) =>
        verification?.level === 'live' &&
        !running.some(({ agent, version }) => agent === id && version === verification.version),
    );
    expect(unproven.map(({ id }) => id)).toEqual([]);
  });
});
