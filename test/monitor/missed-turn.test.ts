import { expect, it } from 'vitest';
import { hasMissedTurn } from '../../main/monitor/state/missed-turn';
import { advance, begin } from '../../main/monitor/state/track';

it.each([
  ['all of the conversation before it', 'Rightaway.Thepricesarefine.nevermind', true],
  ['only its last words', 'nevermind', true],
  ['another conversation', 'somethingelse', false],
  ['too little to tell', 'd', false],
])('a short turn under %s', (_, beforePrompt, isMissed) => {
  const track = { state: 'idle', inTurn: false, baseline: 'Thepricesarefine.nevermind' };
  const reading = {
    verdict: { state: 'idle', summary: 'Right away.' },
    conversation: { beforePrompt, last: `${beforePrompt}bequickRightaway.` },
  };
  expect(hasMissedTurn(track as never, reading as never, 0)).toBe(isMissed);
});

it.each([
  ['a first turn of a new agent', 'new', true],
  ['a conversation that was slow to load', 'idle', false],
])('text on a screen that was empty is %s', (_, state, isMissed) => {
  const track = { state, inTurn: false, baseline: '', stateSeenAt: 0 };
  const reading = {
    verdict: { state: 'idle', summary: 'Right away.' },
    conversation: { beforePrompt: '', last: 'bequickRightaway.' },
  };
  expect(hasMissedTurn(track as never, reading as never, 5000)).toBe(isMissed);
});

it.each([
  [
    'a reply that is drawn after its status has ended',
    'Thepricesarefine.bequickRightaway.',
    'done',
  ],
  ['a prompt that Esc gave back, and that was then cleared', 'Thepricesarefine.', 'idle'],
])('tells %s', (_, last, state) => {
  const read = (shown: string, conversation?: object) =>
    ({ verdict: { state: shown, summary: 'A reply.' }, conversation, lastOutputAt: 0 }) as never;
  const typed = { last: 'Thepricesarefine.', beforePrompt: '', mayBeRestored: true };
  const final = read('idle', { ...typed, last, mayBeRestored: false });
  let track = begin('a', read('idle', typed), undefined, 0);
  track = advance(track, read('working'), 10, Infinity);
  track = advance(track, read('idle', typed), 130, Infinity);
  for (const now of [250, 1000]) track = advance(track, final, now, Infinity);
  expect(track.state).toBe(state);
});

it.each([
  ['a short turn that was finished', 60_000, false, 'done'],
  ['a short turn that was stopped too', 60_000, true, 'idle'],
  ['another conversation, prompted earlier', 30_000, false, 'idle'],
])('takes late records of %s', (_, promptedAt, interrupted, state) => {
  const read = (shown: string, promptedAt: number, interrupted: boolean) =>
    ({
      verdict: { state: shown, summary: 'A reply.', interrupted },
      promptedAt,
      lastOutputAt: 0,
    }) as never;
  let track = begin('a', read('idle', 1, true), undefined, 10);
  track = advance(track, read('working', 1, false), 60_000, Infinity);
  for (const now of [60_100, 61_000]) track = advance(track, read('idle', 1, true), now, Infinity);
  expect(track.state).toBe('idle');
  const late = read('idle', promptedAt, interrupted);
  for (const now of [61_200, 62_000]) track = advance(track, late, now, Infinity);
  expect(track.state).toBe(state);
});
