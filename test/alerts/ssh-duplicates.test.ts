import { describe, expect, it } from 'vitest';
import { planWithoutDuplicates } from '../../main/alerts/ssh-duplicates';
import { EMPTY_BOARD } from '../../main/model/board';
import { EMPTY_ALERT_LOG } from '../../main/model/alert-log';
import { DEFAULT_SETTINGS } from '../../main/model/settings';
import { newEpisode } from '../../main/monitor/state/episode';

const NOW = Date.parse('2030-01-07T10:00:00Z');
const SCREEN = 'Bash command\n  rm a\nDo you want to proceed?';

function need(id: string, source: object, { ago = 5000, ...agent } = {}) {
  return {
    source,
    agent: {
      ...{ id, name: id, host: 'box', kind: 'claude', state: 'blocked', muted: false },
      ...{ project: null, parent: null, question: null, reason: null, summary: null },
      ...{ since: new Date(NOW - ago).toISOString(), ...agent },
    },
    episode: newEpisode(id, 'blocked', null, NOW - ago),
    ...{ steady: agent.state !== 'unknown', looking: false, usageLimit: false, noticedAt: 0 },
  };
}

const pane = (agent = {}, argv = ['ssh', 'me@box']) =>
  need('pane', { type: 'relay', screen: `${SCREEN}\n[main] 0:claude*`, argv }, agent);
const there = (agent = {}) =>
  need('there', { type: 'remote-pane', screen: SCREEN, isShown: true }, agent);
const headless = need('headless', { type: 'remote-headless' });

/** The alerts over a run of boards, which are `stepMs` apart. */
function alertsOf(boards, stepMs = 4000) {
  let alertLog = EMPTY_ALERT_LOG;
  return boards.flatMap((needs, step) => {
    const situation = {
      ...{
        needs,
        alertLog,
        board: EMPTY_BOARD,
        settings: DEFAULT_SETTINGS,
        unconfirmedEpisodes: [],
      },
      ...{ presence: { idleMs: 0, locked: false }, now: NOW + step * stepMs },
    };
    const plan = planWithoutDuplicates(situation, ({ source }) => source);
    alertLog = plan.alertLog;
    return plan.alerts.map(({ type, needs }) => `${type} ${needs.map(({ agent }) => agent.id)}`);
  });
}

describe('an agent with a row for its host and one for an ssh pane', () => {
  const lost = there({ state: 'unknown' });

  it.each([
    ['the pane has it first', [[pane()], [pane(), there()]], ['blocked pane']],
    ['the host has it first', [[there()], [pane(), there()]], ['blocked there']],
    [
      'the host then fails',
      [
        [pane(), there()],
        [pane(), lost],
      ],
      ['blocked there'],
    ],
    [
      'the host is back late',
      [
        [pane(), lost],
        [pane(), there()],
      ],
      ['blocked pane'],
    ],
    ['it runs in the login itself', [[pane(), headless]], ['blocked headless']],
  ])('alerts once if %s', (_, boards, alerts) => {
    expect(alertsOf(boards)).toEqual(alerts);
  });

  it('reminds once', () => {
    const both = [pane(), there()];
    expect(alertsOf([both, both, both], 360_000)).toEqual(['blocked there', 'reminder there']);
  });

  it('is muted by either row', () => {
    expect(alertsOf([[pane({ muted: true }), there()]])).toEqual([]);
  });

  it('alerts for the same request asked again, which the pane shows before the host', () => {
    const again = { ago: 0 };
    const boards = [
      [pane(), there()],
      [pane(again), there()],
      [pane(again), there(again)],
    ];
    expect(alertsOf(boards)).toEqual(['blocked there', 'blocked there']);
  });

  it('is not taken for an agent behind a login to another host', () => {
    expect(alertsOf([[pane({}, ['ssh', 'other']), headless]])).toHaveLength(2);
  });
});
