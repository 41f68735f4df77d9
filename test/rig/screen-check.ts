// Checks a step by the screen alone, as for an agent behind ssh, which has no records to read.
import { setTimeout as delay } from 'node:timers/promises';
import { classify } from '../../main/agents';
import type { State } from '../../main/model/states';
import { kindNamed } from '../agents/corpus';
import type { Pane } from './pane';
import { labelOf } from './recording';
import { until } from './until';

const REACH_MS = 4_000;
/** The state must still be there after this long, so that the last step's screen does not pass. */
const HOLD_MS = 700;
const SHOWN_LINES = 10;

/** Resolves to what is wrong, or to null. */
export async function checkScreen(kind: string, pane: Pane, state: State): Promise<string | null> {
  let fault: string | null = null;
  const isRight = async (): Promise<boolean> => {
    const screen = { text: await pane.screen(), title: await pane.format('#{pane_title}') };
    const verdict = classify(kindNamed(kind), screen);
    const read = verdict.state === 'new' ? 'idle' : verdict.state;
    // The screen may have moved on by the time the step is reported.
    const end = screen.text.trimEnd().split('\n').slice(-SHOWN_LINES).join('\n');
    const wrong = `the screen alone read ${read} (${verdict.rule}), and ended with\n${end}`;
    fault = read === labelOf(state) ? null : wrong;
    return fault === null;
  };
  const holds = async () => (await isRight()) && delay(HOLD_MS).then(isRight);
  await until(state, holds, REACH_MS).catch(() => false);
  return fault;
}
