import { expect, it } from 'vitest';
import { decide } from '../../main/monitor/state/decide';
import { disagreementOf, withDisagreement } from '../../main/monitor/state/disagreement';
import { outdatedRules } from '../../main/monitor/board/outdated-rules';
import { resolveKinds } from '../../main/agents';

function after(seconds: number, shown: string, claimed: string) {
  const screen = { state: shown, rule: shown };
  const native = { state: claimed, sure: true, reason: null, evidence: '' };
  const decision = decide({ screen, native, report: null, previous: claimed }, null, 0);
  const disagreement = disagreementOf(
    screen,
    decision,
    disagreementOf(screen, decision, null, 0),
    seconds * 1000,
  );
  return [
    withDisagreement(screen, decision.verdict, disagreement).state,
    disagreement?.lasting ?? false,
  ];
}

it.each([
  [59, 'idle', 'working', 'working', false],
  [60, 'idle', 'working', 'unknown', true],
  [60, 'working', 'idle', 'unknown', true],
  [60, 'unknown', 'working', 'working', true],
  [60, 'idle', 'blocked', 'blocked', true],
  [60, 'hidden', 'idle', 'hidden', false],
  [60, 'retrying', 'working', 'retrying', false],
])(
  'after %i s of a screen that is %s and a status that is %s, gives %s',
  (seconds, shown, claimed, state, lasting) => {
    expect(after(seconds, shown, claimed)).toEqual([state, lasting]);
  },
);

it('names the kind and both versions for a disagreement that lasts', () => {
  const agent = {
    kind: resolveKinds({}).find(({ id }) => id === 'claude'),
    process: {
      name: '9.9.9',
      argv: ['claude'],
      executable: '/x/claude/versions/9.9.9',
      children: [],
    },
    ...{ screen: { text: 'x', title: '' }, pane: { id: '%1' }, host: { name: 'local' } },
  };
  const row = { agent, track: { state: 'working', verdict: { state: 'working' } } };
  expect(outdatedRules([row], 0)).toEqual([]);
  expect(outdatedRules([{ ...row, disagreement: { lasting: true } }], 0)[0].message).toMatch(
    /9\.9\.9 does not agree.*verified with \d/,
  );
});
