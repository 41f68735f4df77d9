import { describe, expect, it } from 'vitest';
import { advance, begin, factsOf } from '../../main/monitor/state/track';

const MINUTE = 60_000;
const BEAT = 250;

/** A line break in the text stands for the pane's wrapping, and `…` for a part out of view. */
function request(text: string) {
  const missing = text.includes('…') ? 'part' : text.includes('\n') ? 'spacing' : null;
  return { text, options: [], missing, identity: text.replace(/\n */g, ' '), lacksTop: false };
}

/** `blocked:rm a` is a dialog that asks that; `working:3` is work with that progress. */
function reading(shown: string, verdict = {}, size = '80x24') {
  const [state, detail] = shown.split(':');
  return {
    verdict: {
      ...{ state, rule: state, evidence: [], reason: null, summary: 'a reply', asks: null },
      ...{ title: null, activity: null, background: false, interrupted: false, limit: null },
      question: state === 'blocked' && detail ? request(detail) : null,
      ...verdict,
    },
    size,
    progress: state === 'working' ? (detail ?? 'same') : null,
    resetsAt: null,
    lastOutputAt: 0,
  };
}

function agent(first: string, remembered?, size?: string) {
  let now = 1_000_000;
  let track = begin('a', reading(first, {}, size), remembered, now);
  const states = [track.state];
  const confirmed = new Set<string>();
  return {
    states,
    confirmed,
    track: () => track,
    sleep: (ms: number) => (now += ms),
    shows(shown: string, ms: number, verdict = {}, size?: string) {
      for (const end = now + ms; now < end;) {
        track = advance(track, reading(shown, verdict, size), (now += BEAT), 10 * MINUTE);
        if (track.state !== states.at(-1)) states.push(track.state);
        if (track.episode && track.confirmed && !track.pending) confirmed.add(track.episode.id);
      }
      return this;
    },
  };
}

describe('a turn', () => {
  it('ends once, however often its spinner blinks out', () => {
    const one = agent('working');
    for (let count = 0; count < 20; count++) one.shows('working', 3000).shows('idle', 500);
    one.shows('idle', 5000);
    expect(one.states).toEqual(['working', 'done']);
    expect(one.confirmed.size).toBe(1);
  });

  it('is not done when the person ended it, or when none was seen to begin', () => {
    expect(agent('working').shows('idle', 2000, { interrupted: true }).states.at(-1)).toBe('idle');
    const late = agent('working').shows('idle', 1000).shows('idle', 500, { interrupted: true });
    expect(late.states.at(-1)).toBe('idle');
    expect(agent('idle').shows('idle', 2000).states).toEqual(['idle']);
    expect(agent('idle').shows('blocked:trust?', 1000).shows('idle', 2000).states.at(-1)).toBe(
      'idle',
    );
  });

  it('is idle when a dialog gives way to a bare prompt, and done when to a reply', () => {
    const asked = () => agent('working').shows('blocked:rm a', 1000);
    expect(asked().shows('idle', 2000, { summary: null }).states.at(-1)).toBe('idle');
    expect(asked().shows('idle', 2000).states.at(-1)).toBe('done');
  });

  it('is done after a dialog, even if the work around that was too quick to see', () => {
    const one = agent('working').shows('idle', 2000).shows('blocked:a', 1000).shows('idle', 2000);
    expect(one.states).toEqual(['working', 'done', 'blocked', 'done']);
  });

  it('is done if it ended while Panelight was not running', () => {
    expect(agent('idle', factsOf(agent('working').track())).states).toEqual(['done']);
  });
});

describe('an episode', () => {
  it('is not confirmed by a flicker', () => {
    const one = agent('working').shows('blocked:rm a', BEAT).shows('working', 2000);
    expect(one.states).toEqual(['working', 'blocked', 'working']);
    expect(one.confirmed.size).toBe(0);
  });

  it('outlasts redraws, overlays, unreadable spells and resizes', () => {
    const one = agent('blocked:rm -rf build').shows('blocked:rm -rf build', 1000);
    one.shows('unknown', BEAT).shows('blocked:rm -rf\n  build', 1000);
    one.shows('hidden', MINUTE).shows('blocked', 1000);
    expect(one.track().verdict.question.text).toContain('build');
    one.shows('blocked:rm -rf…', 3000, {}, '20x10').shows('blocked:rm -rf build', 3000);
    one.shows('unknown', MINUTE).shows('blocked:rm -rf build', 1000);
    expect(one.states).toEqual(['blocked', 'unknown', 'blocked']);
    expect(one.confirmed.size).toBe(1);
  });

  it('is new for another question, and for the same one after an answer', () => {
    const one = agent('blocked:a').shows('blocked:a', 1000).shows('blocked:b', 1000);
    expect(one.shows('working', 1000).shows('blocked:b', 1000).confirmed.size).toBe(3);
  });

  it('is new for a command that differs only by a space', () => {
    const one = agent('blocked:rm ./a').shows('blocked:rm ./a', 1000);
    expect(one.shows('blocked:rm ./ a', 1000).confirmed.size).toBe(2);
  });

  it('is new for another question that comes with a resize', () => {
    const one = agent('blocked:Run\nls').shows('blocked:Run\nls', 1000);
    expect(one.shows('blocked:Run\nrm', 3000, {}, '20x10').confirmed.size).toBe(2);
    const other = agent('blocked:rm a/b').shows('blocked:rm a/b', 1000);
    expect(other.shows('blocked:rm a', 3000, {}, '20x10').confirmed.size).toBe(2);
  });

  it('outlasts the cropped screen that tmux shows until the agent has drawn again', () => {
    const one = agent('blocked:rm build').shows('blocked:rm build', 1000);
    one.shows('blocked:rm bu', 750, {}, '20x10');
    expect(one.track().verdict.question.text).toBe('rm build');
    expect(one.shows('blocked:rm\nbuild', 3000, {}, '20x10').confirmed.size).toBe(1);
  });

  it('is new for the same question or error after one look at work', () => {
    for (const need of ['blocked:a', 'error']) {
      const one = agent(need).shows(need, 1000).shows('working', BEAT).shows(need, 1000);
      expect(one.confirmed.size).toBe(2);
    }
  });

  it('is the same after a restart, unless the question has changed', () => {
    const before = agent('working').shows('blocked:a', 1000).track();
    const after = (shown: string, size?: string) => agent(shown, factsOf(before), size).track();
    expect(after('blocked:a').episode).toEqual(before.episode);
    expect(after('blocked:b', '20x10').episode.id).not.toBe(before.episode.id);
    expect(after('blocked:b').episode.id).not.toBe(before.episode.id);
  });
});

describe('stuck', () => {
  it('comes after the set time without progress, survives a restart, and ends with progress', () => {
    const one = agent('working').shows('working', 10 * MINUTE - 1000);
    expect(one.states).toEqual(['working']);
    const facts = factsOf(one.shows('working', 2000).track());
    expect(agent('working', facts).states).toEqual(['stuck']);
    expect(agent('working:moved', facts).states).toEqual(['working']);
    expect(one.shows('working:moved', BEAT).states).toEqual(['working', 'stuck', 'working']);
  });

  it('does not count sleep, a clock change, or time spent waiting for a person', () => {
    const one = agent('working').shows('working', MINUTE);
    one.sleep(20 * MINUTE);
    one.shows('working', MINUTE).sleep(-60 * MINUTE);
    one.shows('working', MINUTE).shows('blocked:a', 20 * MINUTE);
    one.shows('working', 9 * MINUTE).shows('idle', 20 * MINUTE);
    expect(one.states).toEqual(['working', 'blocked', 'working', 'done']);
  });
});
