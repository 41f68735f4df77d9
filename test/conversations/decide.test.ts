import { describe, expect, it } from 'vitest';
import { decide } from '../../main/monitor/state/decide';

const screenOf = (state) => ({
  state,
  rule: 'a-rule',
  evidence: [],
  background: false,
  interrupted: false,
});
const nativeOf = (state, sure = true) => ({ state, sure, reason: null, evidence: 'its file' });
const evidence = (screen, more) => ({
  ...{ native: null, report: null, unprompted: false, previous: 'unknown' },
  screen: screenOf(screen),
  ...more,
});

describe('a native status', () => {
  it.each([
    ['blocked', 'working', 'blocked'],
    ['idle', 'working', 'working'],
    ['retrying', 'working', 'retrying'],
    ['error', 'working', 'working'],
    ['working', 'idle', 'idle'],
    ['error', 'idle', 'error'],
    ['new', 'idle', 'new'],
    ['hidden', 'blocked', 'blocked'],
    ['unknown', 'idle', 'idle'],
    ['idle', 'error', 'idle'],
  ])('with a screen of %s, %s gives %s', (screen, native, state) => {
    expect(decide(evidence(screen, { native: nativeOf(native) }), null, 0).verdict.state).toBe(
      state,
    );
  });

  it('does not let an overlay clear an error', () => {
    const hidden = evidence('hidden', { native: nativeOf('idle'), previous: 'error' });
    expect(decide(hidden, null, 0).verdict.state).toBe('hidden');
  });

  it('only fills in for the screen where it is not tied to the process', () => {
    const native = nativeOf('working', false);
    const by = ['idle', 'hidden', 'unknown'].map(
      (one) => decide(evidence(one, { native }), null, 0).by,
    );
    expect(by).toEqual(['screen', 'screen', 'native']);
  });

  it('is an error after a failed turn with no screen, unless that was before a resume', () => {
    const failed = { native: nativeOf('idle'), conversation: { failure: 'Overloaded' } };
    const stateOf = (more) =>
      decide(evidence('unknown', { ...failed, ...more }), null, 0).verdict.state;
    expect([stateOf({}), stateOf({ isReopened: true })]).toEqual(['error', 'idle']);
  });

  it('outranks a report', () => {
    const both = evidence('unknown', {
      native: nativeOf('idle'),
      report: { state: 'working', at: 0 },
    });
    expect(decide(both, null, 0).verdict.state).toBe('idle');
  });
});

describe('a report', () => {
  function states(...looks: [now: number, screen: string, reportAt?: number][]) {
    let conflict = null;
    return looks.map(([now, screen, at = 0]) => {
      const decision = decide(
        evidence(screen, { report: { state: 'working', at } }),
        conflict,
        now,
      );
      conflict = decision.conflict;
      return decision.verdict.state;
    });
  }

  it('counts until the screen has contradicted it for two seconds, and then never again', () => {
    const seen = states(
      [0, 'working'],
      [5000, 'idle'],
      [6999, 'idle'],
      [7000, 'idle'],
      [8000, 'unknown'],
    );
    expect(seen).toEqual(['working', 'working', 'working', 'idle', 'unknown']);
  });

  it('is contradicted by neither an overlay nor an unknown screen', () => {
    expect(states([0, 'hidden'], [9000, 'unknown'])).toEqual(['working', 'working']);
  });

  it('is already overruled at a first look long after, but the next one counts', () => {
    expect(states([9000, 'idle'], [9500, 'idle', 9400])).toEqual(['idle', 'working']);
  });
});
