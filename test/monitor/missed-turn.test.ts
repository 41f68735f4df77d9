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
