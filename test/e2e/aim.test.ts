// The real app, tmux, pointer and keys, with ten stand-in agents that never keep still. The seed
// decides what the agents and the person choose; how their steps interleave is up to the machine.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { poll } from '../../main/actions/poll';
import { createScene, driveApp } from '../support/app';
import { installEyes, type Press, type Seen, type Target } from './aim/eyes';
import { seeded } from './aim/random.cjs';

const SEED = process.env.SEED ?? '1';
const ANSWERS = 500;
/** Someone who takes longer than this over a press has seen what changed meanwhile. */
const REACTION_LIMIT_MS = 750;
const PATIENCE_MS = 120_000;
const OFF_THE_POPOVER = [400, 300];

const words = ({ request, label }: Target) => `${request} ${label}`;

test(`each of ${ANSWERS} or more answers reaches the request that it was aimed at, or is refused`, async () => {
  const { stage, desktop, end } = await createScene();
  onTestFinished(end);
  const [program, log] = [join(stage.folder('path'), 'claude'), join(stage.dir, 'keys')];
  const source = JSON.stringify(join(import.meta.dirname, 'aim/restless-agent.cjs'));
  fs.writeFileSync(program, `#!${process.execPath}\nrequire(${source});`, { mode: 0o755 });
  fs.writeFileSync(log, '');
  for (const name of 'abcdefghij') await stage.open([program, log, name, SEED], { session: name });
  await stage.cli(['pause']);
  const { popover, openPopover } = await driveApp(stage, desktop);
  await openPopover();
  await expect.poll(() => popover.locator('.row').count()).toBe(10);
  await popover.evaluate(installEyes, REACTION_LIMIT_MS);

  const random = seeded(SEED);
  const { xdotool } = desktop;
  const onTheList: number[] = await popover.evaluate('[screenX + 200, screenY + 70]');
  const leave = () => xdotool('mousemove', ...OFF_THE_POPOVER);

  /** Waits for a dimmed button, and otherwise looks for another need. */
  async function findSomething(by: 'mouse' | 'keys', seen: Seen[]) {
    if (by === 'keys') {
      if (seen.some(({ selected }) => selected)) return;
      return xdotool('key', random.pick(['Up', 'Up', 'Down', 'ctrl+l']));
    }
    // The pointer holds the list still. Leaving lets it catch up.
    await xdotool('mousemove', ...onTheList.map((at) => at + Math.round(random.between(0, 5))));
    if (seen.length === 0) await leave();
  }

  /** Looks, picks a button, and presses a moment later. Null if nothing was pressed in time. */
  async function answer(by: 'mouse' | 'keys', isHasty: boolean) {
    const all: Seen[] = await popover.evaluate('eyes.look()');
    const usable = all.filter(({ ready }) => ready || isHasty);
    const aim: Seen = random.pick(usable.filter(({ selected }) => selected || by === 'mouse'));
    if (aim === undefined) {
      await findSomething(by, all);
      return null;
    }
    const react = ['sleep', (random.chance(0.2) ? random.between(100, 550) : 0) / 1000];
    const reach = ['mousemove', aim.x, aim.y];
    const steps = random.pick([
      [...react, ...reach],
      [...reach, ...react],
    ]);
    if (by === 'keys') await xdotool(...react, 'key', '--delay', 0, `ctrl+${aim.option}`);
    else await xdotool(...steps, 'mousedown', 1, 'mouseup', 1);
    const press: Press = await popover.evaluate('eyes.press()');
    if (press?.met) expect(words(press.met), `by ${by}, seed ${SEED}`).toBe(words(aim));
    return press && { by, aim: words(aim), taken: press.met !== null };
  }

  const answers = [];
  function tally() {
    const taken = answers.filter(({ taken }) => taken);
    const lines = fs.readFileSync(log, 'utf8').split('\n').slice(0, -1);
    const keys = lines.map((line) => JSON.parse(line));
    const reached = keys.filter(({ open }) => open).map(words);
    const [mouse, shortcut] = ['mouse', 'keys'].map(
      (way) =>
        new Set(
          taken.filter(({ by, aim }) => by === way && reached.includes(aim)).map(({ aim }) => aim),
        ).size,
    );
    // A page that refused everything would never be wrong.
    const isEnough = reached.length > ANSWERS / 5 && Math.min(mouse, shortcut) > ANSWERS / 20;
    return { taken, keys, reached, mouse, shortcut, isEnough };
  }

  // On a busy machine more of them come too late and are refused, so more are given.
  while (answers.length < (tally().isEnough ? ANSWERS : ANSWERS * 3)) {
    // A spell with the pointer on the list, with the keys alone, or coming from outside each time.
    const way = random.pick(['hover', 'hover', 'keys', 'keys', 'visit']);
    if (way === 'keys') await leave();
    const goal = answers.length + (way === 'visit' ? 4 : 15);
    while (answers.length < goal) {
      // More often than not, the person does not wait for a dimmed button.
      const isHasty = random.chance(0.7);
      if (way === 'visit') await leave();
      const attempt = () => answer(way === 'keys' ? 'keys' : 'mouse', isHasty);
      answers.push(await poll(attempt, PATIENCE_MS, 40));
      expect(answers.at(-1), 'a button to press').not.toBeNull();
    }
  }

  const { taken, keys, reached, mouse, shortcut, isEnough } = tally();
  expect(reached.filter((one) => !taken.some(({ aim }) => aim === one))).toEqual([]);
  // An agent can withdraw its request while the key is on its way. The key then meets no dialog.
  const tooLate = keys.filter(({ open }) => !open).map(({ request }) => request);
  expect(tooLate.filter((one) => !taken.some(({ aim }) => aim.startsWith(`${one} `)))).toEqual([]);
  console.log(
    `Of ${answers.length} answers ${mouse} went through by mouse and ${shortcut} by keys. ` +
      `The page refused ${answers.length - taken.length}, and ${tooLate.length} met no dialog.`,
  );
  expect(isEnough).toBe(true);
}, 1_200_000);
