import { describe, expect, it } from 'vitest';
import { planAlerts } from '../../main/alerts/plan';
import { EMPTY_BOARD } from '../../main/model/board';
import { settingsSchema } from '../../main/model/settings';
import { newEpisode } from '../../main/monitor/state/episode';

const NOW = Date.parse('2030-01-07T10:00:00Z');
const MINUTE = 60_000;

function need(id: string, state, { ago = 5000, agent = {}, episode = {}, ...rest } = {}) {
  return {
    agent: {
      ...{ id, state, name: id, kind: 'claude', project: '/shop', parent: null, muted: false },
      ...{ since: new Date(NOW - ago).toISOString(), question: null, resetsAt: null },
      ...{ reason: 'the reason', summary: 'the last line', activity: null },
      ...agent,
    },
    episode: { ...newEpisode(id, state, null, NOW - ago), ...episode },
    ...{ steady: true, looking: false, usageLimit: false, noticedAt: NOW - ago },
    ...rest,
  };
}

function plan(needs, { settings = {}, ...rest } = {}) {
  return planAlerts({
    board: { ...EMPTY_BOARD, queue: needs.map(({ agent }) => agent.id) },
    needs,
    alertLog: { told: {}, digestOwed: false },
    settings: settingsSchema.parse(settings),
    presence: { idleMs: 0, locked: false },
    unconfirmedEpisodes: [],
    now: NOW,
    ...rest,
  });
}

const types = ({ alerts }) => alerts.map(({ type }) => type);

describe('holding an alert back', () => {
  it.each([
    ['muted', need('a', 'blocked', { agent: { muted: true } }), {}],
    ['snoozed', need('a', 'blocked', { episode: { snoozedUntil: NOW + 1 } }), {}],
    ['off', need('a', 'error'), { settings: { notify: { error: false } } }],
    ['seen', need('a', 'error', { episode: { seen: true } }), {}],
    ['unsteady', need('a', 'blocked', { steady: false }), {}],
    ['subagent', need('a', 'done', { ago: 9 * MINUTE, agent: { parent: 'p' } }), {}],
    ['tool-running', need('a', 'stuck', { agent: { activity: 'executing' } }), {}],
    ['too-soon', need('a', 'done', { ago: 2 * MINUTE - 1 }), {}],
    ['paused', need('a', 'blocked'), { board: { ...EMPTY_BOARD, pause: { until: null } } }],
  ])('says why: %s', (reason, one, situation) => {
    const result = plan([one], situation);
    expect([result.alerts, result.held.get('a')]).toEqual([[], reason]);
  });

  it('waits a moment for others that stop at the same time, but no longer', () => {
    const coming = need('b', 'blocked', { ago: 50, steady: false });
    expect(plan([need('a', 'blocked', { ago: 300 }), coming]).held.get('a')).toBe('gathering');
    expect(types(plan([need('a', 'blocked', { ago: 1100 }), coming]))).toEqual(['blocked']);
  });
});

describe('what is sent', () => {
  it('tells of a stall in thought, and of a blocked subagent', () => {
    const needs = [
      need('a', 'blocked', { agent: { parent: 'p' } }),
      need('b', 'stuck', { agent: { activity: 'thinking' } }),
    ];
    expect(types(plan(needs))).toEqual(['blocked', 'stuck']);
  });

  it('folds a third alert within seconds into one summary, with no second sound', () => {
    const [a, b, c] = ['a', 'b', 'c'].map((id) => need(id, 'blocked'));
    const { alertLog } = plan([a, b]);
    expect(plan([a, b, c], { alertLog, now: NOW + 1000 }).alerts).toMatchObject([
      { type: 'summary', title: '3 agents need you', silent: true },
    ]);
    expect(types(plan([a, b, c], { alertLog, now: NOW + 10_000 }))).toEqual(['blocked']);
  });

  it('quotes the last line of a finished turn, or the question that it ends with', () => {
    const asks = { question: { id: 'q', text: 'Want me to push?', options: [] } };
    const [a, b] = [need('a', 'done', { ago: 3 * MINUTE, agent: asks }), need('b', 'done')];
    expect(plan([a]).alerts).toMatchObject([{ title: 'shop/a · claude has a question' }]);
    expect(plan([a, b]).alerts).toMatchObject([
      { silent: true, body: '◉ shop/a: Want me to push?\n◉ shop/b: the last line' },
    ]);
  });

  it('reminds once of a dialog that was seen and left, but not while it is being read', () => {
    const left = need('a', 'blocked', { ago: 5 * MINUTE, episode: { seen: true } });
    expect(types(plan([{ ...left, looking: true }]))).toEqual([]);
    expect(types(plan([left], { settings: { alerts: { remindAfterMinutes: 0 } } }))).toEqual([]);
    const first = plan([left]);
    expect(types(first)).toEqual(['reminder']);
    expect(types(plan([left], { alertLog: first.alertLog, now: NOW + 60 * MINUTE }))).toEqual([]);
  });

  it('keeps usage limits of different kinds, or different reset times, apart', () => {
    const limited = (id: string, kind: string, hours: number) =>
      need(id, 'error', {
        usageLimit: true,
        agent: { kind, resetsAt: new Date(NOW + hours * 60 * MINUTE).toISOString() },
        episode: { resetsAt: NOW + hours * 60 * MINUTE },
      });
    const needs = [limited('a', 'codex', 1), limited('b', 'codex', 1), limited('c', 'codex', 3)];
    const { alerts } = plan([...needs, limited('d', 'claude', 1)]);
    expect(alerts.map((alert) => alert.needs.length)).toEqual([2, 1, 1]);
    expect(alerts[0].body).toMatch(/^Resets at \d.*\nStopped: shop\/a, shop\/b$/);
  });

  it('does not let an old limit with no reset time swallow a new one', () => {
    const old = need('a', 'error', { ago: 60 * MINUTE, usageLimit: true });
    const { alertLog } = plan([old]);
    expect(types(plan([old, need('b', 'error', { usageLimit: true })], { alertLog }))).toEqual([
      'limit',
    ]);
  });

  it('sends no alert of its own for a need that a digest is about to tell of', () => {
    const [old, alertLog] = [need('a', 'blocked'), { told: {}, digestOwed: true }];
    const first = plan([old, need('b', 'error', { ago: 50, steady: false })], { alertLog });
    expect([first.alerts, first.alertLog]).toEqual([[], alertLog]);
    expect(types(plan([old, need('b', 'error', { ago: 300 })], { alertLog }))).toEqual(['digest']);
  });

  it('leaves a silent tool out of a digest', () => {
    const needs = [need('a', 'stuck', { agent: { activity: 'executing' } })];
    expect(types(plan(needs, { alertLog: { told: {}, digestOwed: true } }))).toEqual([]);
  });

  it('sends what was held after a pause when digests are off', () => {
    const settings = { alerts: { digest: false } };
    const needs = [need('a', 'blocked')];
    const { alertLog } = plan(needs, {
      settings,
      board: { ...EMPTY_BOARD, pause: { until: null } },
    });
    expect(types(plan(needs, { settings, alertLog }))).toEqual(['blocked']);
  });

  it('keeps screen text out with the privacy switch, and control characters out always', () => {
    const question = { id: 'q', text: 'rm\x1b[2J\u202e x', options: [] };
    const needs = [need('a', 'blocked', { agent: { question } })];
    expect(plan(needs).alerts[0].body).toBe('rm [2J x');
    const titled = need('Secret task', 'blocked', {
      agent: { question, label: null, title: 'Secret task' },
    });
    expect(plan([titled], { settings: { privacy: true } }).alerts).toMatchObject([
      { title: 'shop · claude needs you', body: 'Blocked', needs: [{ agent: { name: 'shop' } }] },
    ]);
  });
});

it('announces at once a turn that needs a choice, and leaves an offer in the batch', () => {
  const ending = (id: string, text: string) => need(id, 'done', { agent: { question: { text } } });
  const { alerts, held } = plan([
    ending('a', 'Which database should I use?'),
    ending('b', 'Want me to add tests?'),
  ]);
  expect(alerts).toMatchObject([
    { type: 'finished', title: 'shop/a · claude has a question', silent: false },
  ]);
  expect(held.get('b')).toBe('too-soon');
});
