// Nothing moves under the pointer, and a button that is new takes no press.
import { beforeEach, describe, expect, test } from 'vitest';
import { DETAILS } from '../support/replies';
import { usePage } from '../support/use-page';
import { agent, ago, board, question, view } from '../support/views';

const { ui, role, button, entry, sees, expectSent } = usePage('popover');
const asking = (name, text = `run ${name}`, id = name) =>
  agent(`shop/${name}`, { state: 'blocked', question: { ...question(text, 'Yes', 'No'), id } });
const queued = (agents, changes = {}) =>
  view({
    board: board(
      agents,
      agents.filter(({ state }) => ['blocked', 'error'].includes(state)).map(({ id }) => id),
    ),
    ...changes,
  });
const [a, b, c] = ['a', 'b', 'c'].map((name) => asking(name));
const option = (id, label) => entry('need', id).locator(`[data-label=${label}]`);
const open = async (id) => {
  await ready(ui.page.locator('.options button').first());
  await entry('need', id).click();
};
const ready = (locator) => expect.poll(() => locator.isEnabled()).toBe(true);
const answered = async () =>
  (await ui.sent('answer')).map((one) => `${one.question} ${one.answer.label}`);
const away = () => ui.page.mouse.move(5, 5);
const placeOf = async (locator) => [
  await locator.boundingBox(),
  await ui.page.evaluate(() => innerHeight),
];

/** Clicks a button in the very task in which the page changes, however slow the machine is. */
const clickOnChange = (selector) =>
  ui.page.evaluate((selector) => {
    const observer = new MutationObserver(() => {
      const found = document.querySelector(selector);
      if (found === null) return;
      observer.disconnect();
      found.click();
      document.body.dataset.clicked = 'yes';
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  }, selector);
const clicked = () => ui.page.locator('body[data-clicked]').waitFor();

beforeEach(async () => {
  await away();
  await ui.load(queued([a, b]));
});

describe('under the pointer', () => {
  test.each([
    ['it grows', queued([a, asking('b', 'one\ntwo\nthree\nfour', 'next')])],
    ['a need above grows', queued([asking('a', 'one\ntwo\nthree\nfour', 'next'), b])],
    ['a need above fails', queued([agent('shop/a', { state: 'error' }), b])],
    ['a need goes, and another comes', queued([c, b])],
    ['a banner comes', queued([a, b], { notice: 'No terminal.' })],
  ])('nothing moves when %s', async (_, later) => {
    await open('b');
    await option('b', 'No').hover();
    const before = await placeOf(option('b', 'No'));
    const text = () => ui.page.locator('body').innerText();
    await ui.push({ ...later, board: { ...later.board, agents: [...later.board.agents, c] } });
    await expect.poll(text).toMatch(/Show \d new/);
    expect(await placeOf(option('b', 'No'))).toEqual(before);
  });

  test('nothing moves when an answer is refused, or a row stops matching the filter', async () => {
    await ui.reply('answer', { ok: false, message: 'That dialog has gone. Nothing was sent.' });
    await ui.page.keyboard.type('run');
    await option('a', 'No').hover();
    const places = () => Promise.all([option('a', 'No'), entry('need', 'b')].map(placeOf));
    const before = await places();
    await option('a', 'No').click();
    await sees('Nothing was sent');
    expect(await places()).toEqual(before);
    await ui.push(queued([agent('shop/a'), b]));
    await sees('No longer waiting');
    expect(await places()).toEqual(before);
  });

  test('a row stays when one above it gains a line, and a group above it closes', async () => {
    const last = agent('shop/last');
    await ui.load(queued([agent('api/first'), last]));
    await entry('row', 'last').hover();
    const before = await placeOf(entry('row', 'last'));
    const closed = { state: 'closed', closedAt: ago(1), bypassHint: '--yolo' };
    await ui.push(queued([agent('api/first', closed), last]));
    await button('Forget').waitFor();
    expect(await placeOf(entry('row', 'last'))).toEqual(before);
  });

  test('the foot stays when a need comes', async () => {
    await button('Quit Panelight').hover();
    const before = await placeOf(button('Quit Panelight'));
    await ui.push(queued([a, b, c]));
    await button('Show 1 new').waitFor();
    expect(await placeOf(button('Quit Panelight'))).toEqual(before);
  });

  test('the details stay when a dialog opens, which the foot then offers', async () => {
    await ui.load(queued([agent('shop/a')]));
    await ui.serve({ getDetails: DETAILS });
    await button('Details of a').click();
    const model = ui.page.getByText('gpt-5-codex');
    await model.hover();
    const before = await placeOf(model);
    await ui.push(queued([a]));
    await button('Answer…').waitFor();
    expect(await placeOf(model)).toEqual(before);
    await button('Answer…').click();
    await button('Allow').click();
    await expect.poll(answered).toEqual(['a Yes']);
  });
});

describe('a button', () => {
  test.each([
    ['has just appeared', [b, c], '[data-agent=b] .options button'],
    ['has just moved', [c, a, b], '[data-agent=a] .options button'],
    [
      'has another request of the same text',
      [asking('a', 'run a', 'next'), b, c],
      '.options button',
    ],
  ])('that %s takes no click, and then does', async (_, agents, selector) => {
    await ready(option('a', 'Yes'));
    await clickOnChange(selector);
    await ui.push(queued(agents));
    await clicked();
    await button('Deny').click();
    await expect.poll(answered).toEqual([expect.stringMatching(/ No$/)]);
  });

  test.each([
    ['dismiss', { state: 'error' }, '[data-shortcut=dismiss]'],
    [
      'resume',
      { state: 'closed', closedAt: ago(1), resumable: true },
      '.row-buttons.lasting button',
    ],
    ['forget', { state: 'closed', closedAt: ago(1) }, '.row-buttons.lasting button'],
  ])('to %s takes no click as it appears', async (request, changes, selector) => {
    await clickOnChange(selector);
    await ui.push(queued([agent('shop/x', changes)]));
    await clicked();
    expect(await ui.sent(request)).toEqual([]);
    await ui.page.locator(selector).first().click();
    await expectSent(request, [{ id: 'x' }]);
  });

  test('that confirms a stop takes no click as it appears', async () => {
    await button('Actions for a', entry('need', 'a')).click();
    await clickOnChange('.confirm .primary');
    await role('menuitem', 'Stop…').click();
    await clicked();
    expect(await ui.sent('stop')).toEqual([]);
  });

  test('takes no click just after a scroll, or a move of the window', async () => {
    await ui.load(queued([a, b, ...[...'defghij'].map((name) => agent(`shop/${name}`)), c]));
    for (const change of ['document.querySelector("main").scrollBy(0, 9)', 'screenX += 40']) {
      await ready(option('a', 'Yes'));
      await ui.page.evaluate(
        `${change}; document.querySelector('[data-agent=a] .options button').click()`,
      );
    }
    expect(await answered()).toEqual([]);
  });

  test('takes no press that began before its request changed, however long it lasts', async () => {
    await ready(option('a', 'Yes'));
    await option('a', 'Yes').hover();
    await ui.page.mouse.down();
    await ui.push(queued([asking('a', 'rm -r', 'next'), b]));
    await sees('rm -r');
    await ready(option('a', 'Yes'));
    await ui.page.mouse.up();
    await option('a', 'No').click();
    await expect.poll(answered).toEqual(['next No']);
    expect(await ui.sent('jump')).toEqual([]);
  });

  test.each(['Enter', 'Space'])('takes no %s that is held through a change', async (key) => {
    await ready(option('a', 'Yes'));
    await ui.page.evaluate(() => document.querySelector('.head button:last-child').focus());
    await ui.page.keyboard.down(key);
    await ui.push(queued([asking('a', 'rm -r', 'next'), b]));
    await sees('rm -r');
    await ready(option('a', 'Yes'));
    await option('a', 'Yes').focus();
    await ui.page.keyboard.down(key);
    await ui.page.keyboard.up(key);
    await option('a', 'No').click();
    await expect.poll(answered).toEqual(['next No']);
  });
});

describe('an entry', () => {
  const jumps = async () => (await ui.sent('jump')).map(({ id }) => id);

  test.each([
    ['need that has just appeared', '.need[data-agent=c]'],
    ['row that has just moved', '.row[data-agent=b]'],
  ])('such as a %s takes no click, and then does', async (_, selector) => {
    await ready(option('a', 'Yes'));
    await clickOnChange(selector);
    await ui.push(queued([c, a, b]));
    await clicked();
    await ready(option('a', 'Yes'));
    expect(await entry('need', 'c').getAttribute('aria-expanded')).toBe('false');
    await entry('need', 'a').locator('.name').click();
    await expect.poll(jumps).toEqual(['a']);
  });

  test('that has just taken the place of the selected one takes no Enter', async () => {
    await ui.page.evaluate(() => {
      const enter = new KeyboardEvent('keydown', { key: 'Enter', bubbles: true });
      const field = document.querySelector('input');
      new MutationObserver(() => field.dispatchEvent(enter)).observe(field, {
        attributeFilter: ['aria-activedescendant'],
      });
    });
    await ui.push(queued([b]));
    await entry('need', 'a').waitFor({ state: 'detached' });
    await ready(option('b', 'Yes'));
    expect(await jumps()).toEqual([]);
    await ui.page.keyboard.press('Enter');
    await expect.poll(jumps).toEqual(['b']);
  });
});

describe('a shortcut', () => {
  test('stays with the first need when another goes ahead of it', async () => {
    await ready(option('a', 'Yes'));
    await ui.push(queued([c, a, b]));
    await entry('need', 'c').waitFor();
    await ready(option('a', 'Yes'));
    await ui.page.keyboard.press('Control+1');
    await expect.poll(answered).toEqual(['a Yes']);
  });

  test('only selects the need that took the place of one that went', async () => {
    await ready(option('a', 'Yes'));
    await ui.push(queued([b]));
    await entry('need', 'a').waitFor({ state: 'detached' });
    await ready(option('b', 'Yes'));
    await ui.page.keyboard.press('Control+1');
    await ui.page.keyboard.press('Control+2');
    await expect.poll(answered).toEqual(['b No']);
  });

  test('that is pressed over and over does not answer the next request', async () => {
    await ui.page.evaluate(() => {
      const press = (type) =>
        document.body.dispatchEvent(
          Object.defineProperty(
            new KeyboardEvent(type, { code: 'Digit1', key: '1', ctrlKey: true, bubbles: true }),
            'timeStamp',
            { value: globalThis.at },
          ),
        );
      globalThis.at = performance.now();
      press('keydown');
      // Five presses a second, also where the machine is too busy to deliver them in time.
      setInterval(() => {
        for (; globalThis.at < performance.now(); globalThis.at += 200)
          ['keydown', 'keyup'].map(press);
      }, 200);
    });
    await ui.push(queued([asking('a', 'rm -r', 'next'), b]));
    await sees('rm -r');
    await ready(option('a', 'Yes'));
    const since = await ui.page.evaluate('at');
    await expect.poll(() => ui.page.evaluate('at')).toBeGreaterThan(since + 600);
    expect(await answered()).not.toContain('next Yes');
  });
});
