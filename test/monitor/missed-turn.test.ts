import { expect, it } from 'vitest';
import { hasMissedTurn } from '../../main/monitor/state/missed-turn';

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
