import { moveTo, type Move } from '../../agents/controls/options';
import type { Question } from '../../model/board';
import type { LiveAgent, Look } from '../live-agent';

const MOVE_MS = 2000;
const CLOSE_MS = 5000;

export const STALE = 'That dialog is no longer showing, so nothing was sent.';

/** Chooses the option at `index`, from 0, if the pane shows this very question. */
export async function answer(agent: LiveAgent, question: Question, index: number): Promise<void> {
  const plan = ({ page, view, verdict }: Look): Move =>
    moveTo({ page, styled: view.styled, verdict, controls: agent.controls }, index);

  for (let steps = 0; steps <= question.options.length; steps++) {
    const look = await agent.reach();
    if (!shows(agent, look, question)) throw new Error(STALE);
    if (look.box?.text) {
      throw new Error('A draft in its input box would take the key, so nothing was sent.');
    }
    const move = plan(look);
    if ('refusal' in move) throw new Error(`${move.refusal} Nothing was sent.`);
    if ('answer' in move) {
      for (const key of move.answer) await agent.press(look, key);
      return move.ticks ? confirmTick(agent, look) : confirmClosed(agent, question);
    }
    await agent.press(look, move.step);
    const hasMoved = (next: Look): boolean => {
      const nextMove = plan(next);
      return 'answer' in nextMove || ('step' in nextMove && nextMove.from !== move.from);
    };
    const moved = await agent.watch(MOVE_MS, hasMoved);
    if (moved !== null && shows(agent, moved, question) && !hasMoved(moved)) break;
  }
  throw new Error('The selection did not reach that option, so the dialog was not answered.');
}

function dialogIn({ controls }: LiveAgent, { verdict, page }: Look): Look['verdict']['question'] {
  const isOpen = verdict.state === 'blocked' && !controls.answered?.test(page.lines.text);
  return isOpen ? verdict.question : null;
}

function shows(agent: LiveAgent, look: Look, { text, options }: Question): boolean {
  const shown = dialogIn(agent, look);
  return (
    shown?.text === text &&
    shown.options.join('\n') === options.map(({ label }) => label).join('\n')
  );
}

async function confirmClosed(agent: LiveAgent, question: Question): Promise<void> {
  // Twice, since a redraw can blank the dialog for a moment.
  let absent = 0;
  const last = await agent.watch(CLOSE_MS, (look) => {
    // By its text alone: a key that went into an option's text field changes only the label.
    absent = dialogIn(agent, look)?.text === question.text ? 0 : absent + 1;
    return absent >= 2;
  });
  if (last !== null && absent === 0) {
    throw new Error('The key was sent once, but the same dialog is showing. Look at the pane.');
  }
}

async function confirmTick(agent: LiveAgent, before: Look): Promise<void> {
  const hasChanged = (look: Look): boolean =>
    look.page.text('dialog') !== before.page.text('dialog');
  const last = await agent.watch(CLOSE_MS, hasChanged);
  if (last !== null && !hasChanged(last)) {
    throw new Error('The key was sent once, but the box was not ticked. Look at the pane.');
  }
}
