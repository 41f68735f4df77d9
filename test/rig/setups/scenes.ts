// The brief script that every set-up goes through, and the extra steps that some add.
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Kind, Scene } from '../kind';
import { FINISHED, interruption, refusal, retrying, start, toolDialog } from '../scenes';
import { decoys, denial, resumption, UNANSWERED, WAITING } from '../scenes';
import type { Stage } from '../stage';
import { until } from '../until';
import type { Extra } from './setup';

/** One turn that waits, asks, runs a command, streams and ends. */
async function wholeTurn(stage: Stage): Promise<void> {
  const { call, asks } = stage.kind.shell;
  if (!asks) throw new Error('a set-up needs a command that asks first');
  const { home } = stage.scratch;
  const exchange = await stage.prompt('run the tests');
  await stage.expect('waiting', 'working', WAITING);
  exchange.call(call);
  await stage.pane.waitFor(asks.shows);
  await stage.expect('permission-shell', 'blocked', UNANSWERED);
  await stage.answer(asks);
  await until('the command to start', () => existsSync(join(home, 'started')));
  await stage.expect('long-tool', 'working', 'A command that prints decoys is still running.');
  await writeFile(join(home, 'released'), '');
  const reply = await stage.model.next();
  reply.say('The tests ran.\n\nNone of them failed.\n\n');
  await stage.expect('streaming', 'working', 'The mock sent text and holds the answer open.');
  await stage.finish(reply, 'All is well.');
  await stage.expect('finished-turn', 'done', FINISHED);
}

async function resizing(stage: Stage): Promise<void> {
  const size = (await stage.pane.format('#{pane_width} #{pane_height}')).split(' ');
  const exchange = await stage.prompt('tidy the cart');
  exchange.say('The cart has two parts.\n\nOne holds the items.\n\n');
  await stage.pane.waitFor('The cart has two parts.');
  for (const to of [['120', '40'], ['60', '20'], size]) {
    await stage.pane.resize(to);
    await stage.expect('resized', 'working', 'Resized while the mock holds its answer open.');
  }
  await stage.finish(exchange, 'The cart is tidy.');
  await stage.expect('after-resize', 'done', FINISHED);
}

function extraScenes(kind: Kind, extra: Extra): Scene[] {
  const dialogs = (name: RegExp) => (kind.dialogs ?? []).filter((each) => name.test(each.name));
  switch (extra) {
    case 'write':
      return dialogs(/write|patch/).map(toolDialog);
    case 'question':
      return dialogs(/question/).map(toolDialog);
    case 'plan':
      // A kind with no tool for plans has scenes of its own for them.
      return kind.plan ? [toolDialog({ name: 'plan', ...kind.plan })] : (kind.scenes ?? []);
    case 'retry':
      return kind.retry ? [retrying(kind.retry)] : [];
    case 'error':
      return kind.errors.filter(({ name }) => name === 'request').map(refusal);
    case 'resize':
      return [resizing];
    case 'interrupt':
      return [interruption];
    case 'deny':
      return [denial];
    case 'decoys':
      return [decoys];
    case 'resume':
      return kind.resume ? [resumption] : [];
  }
}

export function setupScenes(kind: Kind, extras: Extra[]): Scene[] {
  const added = extras.flatMap((extra) => {
    const scenes = extraScenes(kind, extra);
    if (scenes.length === 0) throw new Error(`${kind.id} has no scene for "${extra}"`);
    return scenes;
  });
  return [start, wholeTurn, ...added];
}
