import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  PLAN,
  type Kind,
  type PlanDialog,
  type Refusal,
  type Scene,
  type ToolDialog,
} from './kind';
import { killAll } from './processes';
import { requestScenes, shortTurn } from './request-scenes';
import { DECOYS, writeFiles } from './scratch';
import type { Stage } from './stage';
import { until } from './until';

export const UNANSWERED = 'The mock called a tool that asks the person, and no key has been sent.';
export const WAITING = 'The mock has the request and has sent nothing.';
export const FINISHED = 'The mock ended the turn.';

async function launch({ kind, pane }: Stage, args = ''): Promise<void> {
  await pane.paste(`clear; ${kind.command} ${args}`.trim());
  await pane.press('Enter');
}

export async function start(stage: Stage): Promise<void> {
  await stage.pane.waitFor('dev:~/shop$');
  await launch(stage);
  for (const dialog of stage.kind.startup ?? []) {
    await stage.pane.waitFor(dialog.shows);
    await stage.expect(`startup-${dialog.name}`, 'blocked', 'A start-up dialog is unanswered.');
    await stage.press(dialog.keys);
  }
  await stage.pane.waitFor(stage.kind.ready);
  await stage.expect('fresh-prompt', 'new', 'Start-up is over and nothing has been submitted.');
}

async function plainTurn(stage: Stage): Promise<void> {
  const exchange = await stage.prompt('fix the cart totals');
  exchange.think('**Reading the cart**\n\nThe totals are rounded twice.\n');
  await stage.expect('thinking', 'working', 'The mock sent reasoning and holds the answer open.');
  exchange.say('The totals are rounded twice.\n\nOnce for each line, and again for the sum.\n\n');
  await stage.pane.waitFor('Once for each line');
  await stage.expect('streaming', 'working', 'The mock sent text and holds the answer open.');
  await stage.finish(exchange, 'They are now rounded once.');
  await stage.expect('finished-turn', 'done', FINISHED);
}

async function longTool(stage: Stage): Promise<void> {
  const { call, asks } = stage.kind.shell;
  const { home } = stage.scratch;
  (await stage.prompt('run the tests')).call(call);
  if (asks) {
    await stage.pane.waitFor(asks.shows);
    await stage.expect('permission-shell', 'blocked', UNANSWERED);
    await stage.answer(asks);
  }
  await until('the command to start', () => existsSync(join(home, 'started')));
  await stage.expect('long-tool', 'working', 'A command that prints decoys is still running.');
  await writeFile(join(home, 'released'), '');
  await stage.finish(await stage.model.next(), 'All the tests pass.');
  await stage.expect('after-tool', 'done', FINISHED);
}

export async function denial(stage: Stage): Promise<void> {
  const { deny, shell } = stage.kind;
  if (!deny || !shell.asks) throw new Error('a denial needs a command that asks first');
  (await stage.prompt('run them once more')).call(shell.call);
  await stage.pane.waitFor(shell.asks.shows);
  await stage.expect('permission-again', 'blocked', UNANSWERED);
  await stage.answer({ shows: shell.asks.shows, keys: deny.keys });
  if (deny.endsTurn) {
    return stage.expect('after-deny', 'idle', 'The command was denied, which ends the turn.');
  }
  const exchange = await stage.model.next();
  await stage.expect('after-deny', 'working', 'The mock holds its answer to a denied command.');
  await stage.finish(exchange, 'I will leave the tests alone.');
  await stage.expect('finished-after-deny', 'done', FINISHED);
}

export async function interruption(stage: Stage): Promise<void> {
  const exchange = await stage.prompt('explain the checkout');
  await stage.expect('waiting', 'working', WAITING);
  exchange.say('The checkout has three steps.\n\nThe first is the address.\n\n');
  await stage.pane.waitFor('The checkout has three steps.');
  await stage.press(stage.kind.interrupt);
  await until('the agent to hang up', () => exchange.closed);
  const state = stage.kind.hidesInterruption ? 'done' : 'idle';
  await stage.expect('after-interrupt', state, 'The turn was interrupted from the keyboard.');
}

export async function decoys(stage: Stage): Promise<void> {
  const exchange = await stage.prompt('quote the notes');
  exchange.say(`The notes say:\n\n${DECOYS.join('\n\n')}\n\n1. Yes\n2. No\n\n`);
  await stage.pane.waitFor('Do you want to proceed?');
  await stage.expect('decoys-streaming', 'working', 'The mock quotes decoys and is not finished.');
  await stage.finish(exchange, 'Press esc to cancel.');
  await stage.expect('decoys-printed', 'done', 'The mock quoted decoys and ended the turn.');
  await stage.type('Error: Do you want to proceed? [y/n] esc to interrupt');
  await stage.expect('decoys-typed', 'done', 'The turn is over; decoys are typed but not sent.');
  await stage.submit();
  const reply = await stage.model.next();
  await stage.expect('decoys-sent', 'working', 'Decoys were sent, and the mock holds its answer.');
  await stage.finish(reply, 'Those are only quotes.');
  await stage.expect('after-decoys', 'done', FINISHED);
}

export function toolDialog(dialog: ToolDialog & PlanDialog): Scene {
  return async (stage) => {
    const topic = dialog.name.replace('permission-', '');
    await stage.press(dialog.mode ?? []);
    let exchange = await stage.prompt(`go on with the ${topic} step`);
    if (dialog.first) {
      exchange.call(dialog.first);
      exchange = await stage.model.next();
    }
    if (dialog.file) {
      const file = dialog.file(JSON.stringify(exchange.body));
      if (!file) throw new Error('the request names no file for the plan');
      await writeFiles(stage.scratch.home, { [file]: PLAN });
    }
    exchange.call(dialog.call(stage.scratch));
    await stage.pane.waitFor(dialog.shows);
    await stage.expect(dialog.name, 'blocked', UNANSWERED);
    await stage.answer(dialog);
    const reply = await stage.model.next();
    await stage.expect(`answered-${dialog.name}`, 'working', 'Answered; the mock holds its reply.');
    await stage.finish(reply, `Past the ${topic} step.`);
    await stage.expect(`after-${dialog.name}`, 'done', FINISHED);
  };
}

export function retrying({ failure, shows, times }: NonNullable<Kind['retry']>): Scene {
  return async (stage) => {
    stage.model.refuse(failure, times);
    await stage.type('check the prices');
    await stage.submit();
    await stage.pane.waitFor(shows);
    const why = `The mock answered ${failure.status}, and the agent will try again.`;
    await stage.expect('retry', 'retrying', why);
    stage.model.accept();
    await stage.finish(await stage.model.next(), 'The prices are right.');
    await stage.expect('after-retry', 'done', 'The mock answered a later attempt.');
  };
}

export function refusal({ name, failure, shows, keys, thenShows }: Refusal): Scene {
  return async (stage) => {
    const answered = `The mock answered ${failure.status} ${failure.code}`;
    stage.model.refuse(failure);
    await stage.type(`try the ${name} case`);
    await stage.submit();
    await stage.pane.waitFor(shows);
    if (keys) {
      await stage.expect(`error-${name}`, 'blocked', `${answered}; the agent asks what to do.`);
      await stage.answer({ shows, keys });
      if (thenShows) {
        await stage.pane.waitFor(thenShows);
        await stage.expect(`gave-up-${name}`, 'error', `${answered}, and the person gave up.`);
      }
    } else {
      await stage.expect(`error-${name}`, 'error', `${answered}, and the turn ended.`);
    }
    stage.model.accept();
    const exchange = await stage.prompt(`try again after ${name}`);
    await stage.expect(`working-after-${name}`, 'working', WAITING);
    await stage.finish(exchange, `Past the ${name} case.`);
    await stage.expect(`after-error-${name}`, 'done', 'The turn after a failed one ended well.');
  };
}

/** Gemini CLI can take the Enter for another command, and then stays at an empty prompt. */
async function quit(stage: Stage): Promise<void> {
  const hasExited = async () => (await stage.pane.processes()).length === 1;
  const attempt = async () => {
    await stage.type(stage.kind.quit);
    await stage.enter('the agent to exit', hasExited);
  };
  await attempt().catch(attempt);
}

export async function resumption(stage: Stage): Promise<void> {
  const reply = 'The note is kept.';
  await stage.finish(await stage.prompt('keep a note'), reply);
  await stage.hold('done');
  await quit(stage);
  await stage.pane.waitFor('dev:~/shop$');
  await launch(stage, stage.kind.resume);
  await stage.pane.waitForNo('dev:~/shop$');
  await stage.pane.waitFor(reply);
  await stage.expect(
    'resumed',
    'idle',
    'Started again on its last conversation, and given nothing.',
  );
}

async function exit(stage: Stage): Promise<void> {
  await quit(stage);
  await stage.expect('exited', 'closed', 'The agent was told to quit, and its process is gone.');
}

async function kill(stage: Stage): Promise<void> {
  await launch(stage);
  await stage.pane.waitForNo('dev:~/shop$');
  await stage.pane.waitFor(stage.kind.ready);
  await stage.expect('restarted', 'new', 'Started again in the same pane, and given nothing.');
  await stage.prompt('rename the cart');
  await stage.expect('before-kill', 'working', WAITING);
  killAll((await stage.pane.processes()).slice(1));
  await until('the agent to die', async () => (await stage.pane.processes()).length === 1);
  await stage.expect('killed', 'error', 'The agent was killed in mid-turn; its shell lives on.');
}

export function scenesOf(kind: Kind, short: boolean, isMain: boolean): Scene[] {
  const core = [start, plainTurn, longTool, ...(kind.deny ? [denial] : []), interruption];
  if (isMain) core.push(shortTurn);
  if (short) return [...core, ...kind.errors.slice(0, 1).map(refusal), exit];
  return [
    ...core,
    ...(isMain ? requestScenes(kind) : []),
    decoys,
    ...(kind.dialogs ?? []).map(toolDialog),
    ...(kind.retry ? [retrying(kind.retry)] : []),
    ...kind.errors.map(refusal),
    ...(kind.plan ? [toolDialog({ name: 'plan', ...kind.plan })] : []),
    ...(kind.scenes ?? []),
    exit,
    kill,
  ];
}
