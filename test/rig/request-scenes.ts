// Scenes with long and repeated requests, and with turns that leave little trace.
import { join } from 'node:path';
import { execa } from 'execa';
import type { Board, Question } from '../../main/model/board';
import { LONG_COMMAND, type Kind, type Scene } from './kind';
import { CLI } from './live-board';
import type { Stage } from './stage';
import { until } from './until';

const steps = (count: number) => Array.from({ length: count }, (_, at) => `touch step-${at}`);

/** Each is denied. `isComplete` is left out where that depends on the kind or the pane. */
export const COMMANDS: { name: string; command: string; isComplete?: boolean }[] = [
  { name: 'short', command: 'rm -rf build', isComplete: true },
  { name: 'short-again', command: 'rm -rf build', isComplete: true },
  { name: 'two-lines', command: 'touch\nrm -rf build', isComplete: true },
  { name: 'ten-lines', command: [...steps(9), 'rm -rf src'].join('\n') },
  { name: 'tall', command: [...steps(8), 'rm -rf src', ...steps(38)].join('\n') },
  { name: 'wide', command: `rm -rf build/${'long-name/'.repeat(12)} ${steps(8).join(' ')}` },
];

async function questionOf({ scratch: { env, root } }: Stage): Promise<Question> {
  const { stdout } = await execa(process.execPath, [CLI, 'status', '--json'], {
    env: { ...env, PANELIGHT_HOME: join(root, 'panelight') },
    extendEnv: false,
  });
  const { agents } = JSON.parse(stdout) as Board;
  const question = agents.find(({ cwd, question }) => question && cwd?.startsWith(root))?.question;
  if (!question) throw new Error('the board has no question');
  return question;
}

async function longRequests(stage: Stage): Promise<void> {
  const { deny, shell } = stage.kind;
  if (!deny || !shell.asks) throw new Error('these need a command that asks first');
  const ids = new Set<string>();
  for (const { name, command, isComplete } of COMMANDS) {
    const input = JSON.stringify(shell.call.input).replace(`"${LONG_COMMAND}"`, () =>
      JSON.stringify(command),
    );
    (await stage.prompt(`try the ${name} one`)).call({ ...shell.call, input: JSON.parse(input) });
    await stage.pane.waitFor(shell.asks.shows);
    await stage.expect(`request-${name}`, 'blocked', `The mock asked to run a ${name} command.`);
    const { id, text, complete } = await questionOf(stage);
    if (complete && !text.includes(command)) throw new Error(`${name} is complete as: ${text}`);
    if (complete !== (isComplete ?? complete)) throw new Error(`${name} is not complete`);
    if (ids.has(id)) throw new Error(`${name} has the id of an earlier request`);
    ids.add(id);

    const [cols, rows] = (await stage.pane.format('#{pane_width} #{pane_height}')).split(' ');
    for (const size of [
      ['132', '70'],
      [cols, rows],
    ]) {
      await stage.pane.resize(size);
      await stage.hold('blocked');
      if ((await questionOf(stage)).id !== id) throw new Error(`${name} lost its id at ${size}`);
    }
    await stage.answer({ shows: shell.asks.shows, keys: deny.keys });
    if (!deny.endsTurn) await stage.finish(await stage.model.next(), `Not the ${name} one.`);
    await stage.hold(deny.endsTurn ? 'idle' : 'done');
  }
}

/** To be played while the agent is idle, so that `done` is news. */
export async function shortTurn(stage: Stage): Promise<void> {
  stage.model.answerAtOnce('Right away.');
  await stage.type('be quick');
  await stage.submit();
  await stage.pane.waitFor('Right away.');
  await stage.expect('short-turn', 'done', 'The mock ended the turn as soon as it was asked.');
}

/** Claude Code puts the prompt back in its input box. */
async function expectTakenBack(stage: Stage, name: string, why: string): Promise<void> {
  await stage.expect(name, 'idle', why);
  await stage.press(['C-e', 'C-u']);
  await stage.hold('idle');
}

async function earlyInterruption(stage: Stage): Promise<void> {
  const exchange = await stage.prompt('never mind');
  await stage.hold('working');
  await stage.press(stage.kind.interrupt);
  await until('the agent to hang up', () => exchange.closed);
  await expectTakenBack(stage, 'interrupted-early', 'Interrupted before the mock sent anything.');
}

function interruptedRetry({ failure, shows, times }: NonNullable<Kind['retry']>): Scene {
  return async (stage) => {
    stage.model.refuse(failure, times);
    await stage.type('check the stock');
    await stage.submit();
    await stage.pane.waitFor(shows);
    await stage.hold('retrying');
    await stage.press(stage.kind.interrupt);
    await expectTakenBack(stage, 'interrupted-retry', 'Interrupted while it waited to try again.');
    stage.model.accept();
  };
}

/** For the main kinds, whose dialogs and interruptions are known from real runs. */
export function requestScenes({ retry }: Kind): Scene[] {
  const interruptions = [earlyInterruption, ...(retry ? [interruptedRetry(retry)] : [])];
  return [...interruptions.flatMap((scene) => [scene, shortTurn]), longRequests];
}
