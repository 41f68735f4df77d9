import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { AlertDispatcher } from '../../main/alerts/dispatcher';
import { planAlerts } from '../../main/alerts/plan';
import { planRetries } from '../../main/alerts/retries';
import { planUsage } from '../../main/alerts/usage';
import { alertLogSchema, EMPTY_ALERT_LOG } from '../../main/model/alert-log';
import { EMPTY_BOARD } from '../../main/model/board';
import { pairingFor, serverSchema, UNPAIRED } from '../../main/model/phone';
import { settingsSchema } from '../../main/model/settings';
import { newEpisode } from '../../main/monitor/state/episode';

const START = Date.parse('2030-01-07T10:00:00Z');
const MINUTE = 60_000;
const PHONE = { server: 'https://ntfy.example.com', topic: 'secret' };
const AT_DESK = { idleMs: 0, locked: false };

function need({ episode = {}, agent = {}, ...rest } = {}) {
  return {
    agent: {
      ...{ id: 'a', state: 'blocked', kind: 'claude', project: '/shop', parent: null },
      ...{ name: 'Fire Bob', title: 'Fire Bob', label: null, question: { text: 'rm payroll' } },
      ...{ since: new Date(START).toISOString(), ...agent },
    },
    episode: { ...newEpisode('a', 'blocked', null, START), ...episode },
    ...{ steady: true, looking: false, usageLimit: false, noticedAt: START - 5000, ...rest },
  };
}

/** Plans as the dispatcher does. The log goes through its stored form, as it does in a restart. */
function planner(settings: object = { phone: PHONE }) {
  let alertLog = EMPTY_ALERT_LOG;
  return (minutes: number, { needs = [need()], presence = AT_DESK, board = {} } = {}) => {
    const input = {
      ...{ needs, presence, alertLog, unconfirmedEpisodes: [], now: START + minutes * MINUTE },
      board: { ...EMPTY_BOARD, queue: needs.map(({ agent }) => agent.id), ...board },
      settings: settingsSchema.parse(settings),
    } as never;
    const [plan, { alerts, usageTold }] = [planAlerts(input), planUsage(input)];
    const { deliveries, unsent } = planRetries(input, [...plan.alerts, ...alerts]);
    alertLog = alertLogSchema.parse(
      JSON.parse(JSON.stringify({ ...plan.alertLog, unsent, usageTold })),
    );
    return { desk: [...plan.alerts, ...alerts], phone: deliveries.map(({ alert }) => alert) };
  };
}

describe('the phone', () => {
  it('gets an alert once, when the need has waited', () => {
    const at = planner();
    expect([0, 2.9, 3, 4].map((minutes) => at(minutes).phone.length)).toEqual([0, 0, 1, 0]);
  });

  it.each([
    [{ idleMs: 0, locked: true }, 1],
    [{ idleMs: 2 * MINUTE, locked: false }, 1],
    [{ idleMs: null, locked: false }, 0],
  ])('with the presence %j gets %i at once', (presence, count) => {
    expect(planner()(0, { presence }).phone).toHaveLength(count);
  });

  it.each([
    ['answered', { needs: [] }],
    ['seen', { needs: [need({ episode: { seen: true } })] }],
    ['muted', { needs: [need({ agent: { muted: true } })] }],
    ['paused', { board: { pause: { until: null } } }],
  ])('gets nothing that was %s meanwhile', (_, later) => {
    const at = planner();
    at(0);
    expect(at(4, later).phone).toEqual([]);
  });

  it('gets nothing unless it is paired', () => {
    expect(planner({ phone: { afterMinutes: 0 } })(0).phone).toEqual([]);
  });

  it.each([
    [{}, false, 'shop · claude needs you / Blocked'],
    [{ showsText: true }, true, 'shop · claude needs you / Blocked'],
    [{ showsText: true }, false, 'shop/Fire Bob · claude needs you / rm payroll'],
  ])('with %j and privacy %j is told "%s"', (allowed, privacy, text) => {
    const [{ title, body }] = planner({
      privacy,
      phone: { ...PHONE, afterMinutes: 0, ...allowed },
    })(0).phone;
    expect(`${title} / ${body}`).toBe(text);
  });

  it.each([
    [{ name: 'Fire Bob and…', title: 'Fire Bob and Eve' }, 'shop', 'shop'],
    [{ name: 'Fire Bob', title: null }, 'shop/Fire Bob', 'shop'],
    [{ name: 'hr', label: 'hr' }, 'shop/hr', 'shop/hr'],
    [{ project: '/fire-bob', repository: '/shop' }, 'fire-bob', 'shop'],
  ])('with privacy, calls %j "%s" at the desk and "%s" itself', (agent, ...names) => {
    const at = planner({ privacy: true, phone: { ...PHONE, afterMinutes: 0 } });
    const { desk, phone } = at(0, { needs: [need({ agent })] });
    expect([...desk, ...phone].map(({ title }) => title.split(' · ')[0])).toEqual(names);
  });

  it('keeps its topic for the same server, and gets a new one for another', () => {
    const first = pairingFor('https://a.example/', UNPAIRED);
    expect(first.topic).toMatch(/^panelight-[\da-f]{32}$/);
    expect(pairingFor('https://a.example', first)).toEqual(first);
    expect(pairingFor('https://b.example', first).topic).not.toBe(first.topic);
  });

  it.each([
    'ntfy.example',
    'file:///x',
    'https://me:pw@a.example',
    'https://a.example?x',
    'http://[',
  ])('takes %s for no server', (address) =>
    expect(serverSchema.safeParse(address).success).toBe(false),
  );
});

describe('a quota', () => {
  const using = (usedPercent: number, endsInMinutes: number, more = {}) => {
    const resetsAt = new Date(START + endsInMinutes * MINUTE).toISOString();
    const usage = [{ kind: 'codex', host: 'local', windowMinutes: 300, usedPercent, resetsAt }];
    return { needs: [], board: { usage, ...more } };
  };

  it('is announced once in each window, though the reported end varies', () => {
    const at = planner();
    expect(at(0, using(89, 60)).desk).toEqual([]);
    expect(at(1, using(91.5, 60)).desk).toMatchObject([
      { type: 'usage', title: 'codex has used 91% of its 5h quota' },
    ]);
    expect(at(2, { needs: [] }).desk).toEqual([]);
    expect(at(60.5, using(99, 61)).desk).toEqual([]);
    expect(at(200, using(95, 362)).desk).toHaveLength(1);
  });

  it('is not announced in a pause, after its window, or when that is switched off', () => {
    const at = planner();
    expect(at(0, using(95, 60, { pause: { until: null } })).desk).toEqual([]);
    expect(at(1, using(95, 60)).desk).toHaveLength(1);
    expect(planner()(61, using(95, 60)).desk).toEqual([]);
    expect(planner({ alerts: { usagePercent: 0 } })(0, using(95, 60)).desk).toEqual([]);
  });

  it('goes to the phone only once the person is away', () => {
    const at = planner();
    expect([0, 10].flatMap((minutes) => at(minutes, using(95, 60)).phone)).toEqual([]);
    const away = { ...using(95, 60), presence: { idleMs: 0, locked: true } };
    expect(at(11, away).phone).toMatchObject([{ type: 'usage' }]);
  });

  it('goes by whether the person is away now, though no agent waits', async () => {
    const posted = vi.spyOn(globalThis, 'fetch').mockResolvedValue(Response.json({}));
    onTestFinished(() => posted.mockRestore());
    const monitor = {
      ...{ board: { ...EMPTY_BOARD, ...using(95, 60).board }, needs: () => [] },
      ...{ presence: { idleMs: 0, locked: true }, agents: { missing: new Map() } },
    };
    let now = START;
    const presence = vi.fn(() => Promise.resolve({ idleMs: now - START, locked: false }));
    const parts = {
      ...{ monitor, saved: { ledger: EMPTY_ALERT_LOG }, now: () => now, desktop: { presence } },
      settingsFile: { settings: settingsSchema.parse({ phone: PHONE }) },
    };
    const delegate = { send: () => Promise.resolve(), isOwner: () => true, onOutcome: vi.fn() };
    const dispatcher = new AlertDispatcher(parts as never, {}, delegate as never);
    const counts = [];
    for (const minutes of [0, 0, 2, 2, 5]) {
      now = START + minutes * MINUTE;
      dispatcher.dispatch();
      await presence.mock.results.at(-1).value;
      counts.push([presence.mock.calls.length, posted.mock.calls.length].join());
    }
    expect(counts).toEqual(['1,0', '1,0', '2,0', '2,1', '2,1']);
    expect(posted.mock.calls[0][1].body).toContain('95%');
  });
});
