import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { openPage, type OpenPage } from '../support/open-page';
import { agent, ago, board, MORNING, MORNING_QUEUE, question, view } from '../support/views';

const morning = view({ board: board(MORNING, MORNING_QUEUE) });
const problem = (code, message = 'It went wrong.') => ({ code, host: 'local', message });

let ui: OpenPage;
beforeAll(async () => void (ui = await openPage('popover')));
afterAll(() => ui?.close());
beforeEach(async () => {
  await ui.page.mouse.move(5, 5);
  await ui.load(morning);
});
afterEach(() => expect(ui.errors.splice(0)).toEqual([]));

const ids = (selector) => () =>
  ui.page.locator(selector).evaluateAll((all) => all.map((each) => each.dataset.agent));
const needs = ids('.need');
const rows = ids('.row');
const selected = ids('[aria-selected=true]');
const button = (name, within = ui.page) => within.getByRole('button', { name, exact: true });
const entry = (look, id) => ui.page.locator(`.${look}[data-agent=${id}]`);
const expectSent = (name, payloads) => expect.poll(() => ui.sent(name)).toEqual(payloads);
const height = () => ui.page.evaluate(() => innerHeight);

async function press(...keys) {
  for (const key of keys) await ui.page.keyboard.press(key);
}

test('the queue comes first as needs, then every agent by project', async () => {
  expect(await needs()).toEqual(['checkout', 'auth']);
  expect(await rows()).toEqual(['auth', 'migrate', 'checkout', 'docs']);
  expect(await entry('need', 'checkout').innerText()).toContain(
    'Run the database migration\nnpm run migrate',
  );
  expect(await entry('need', 'checkout').getAttribute('aria-expanded')).toBe('true');
  expect(await entry('need', 'auth').innerText()).toContain('Usage limit reached');
  const api = ui.page.getByRole('rowgroup', { name: 'api' });
  await api.getByRole('img', { name: '1 failed' }).waitFor();
  await api
    .getByRole('row', { name: 'api/migrate, Executing, Running the tests, Codex, api:1.0' })
    .waitFor();
});

test('arrows move the selection, which a screen reader follows, and Enter jumps', async () => {
  await press('ArrowUp', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  await expectSent('jump', [{ id: 'migrate' }]);
  expect(await ui.page.getByRole('combobox').getAttribute('aria-activedescendant')).toBe(
    await entry('row', 'migrate').getAttribute('id'),
  );
});

test('typing filters; Esc clears the filter, and then hides the popover', async () => {
  await ui.page.keyboard.type('shop doc');
  await expect.poll(ids('[data-agent]')).toEqual(['docs']);
  await press('Enter', 'z');
  await ui.page.getByText('No agent matches').waitFor();
  await press('Enter', 'Escape');
  await expect.poll(rows).toHaveLength(4);
  expect(await ui.sent('jump')).toEqual([{ id: 'docs' }]);
  expect(await ui.sent('hidePopover')).toEqual([]);
  await press('Escape');
  await expectSent('hidePopover', [undefined]);
});

test('typing filters from wherever the focus is', async () => {
  await press('Tab');
  await ui.page.keyboard.type('docs');
  await expect.poll(() => ui.page.getByRole('combobox').inputValue()).toBe('docs');
});

test('the filter is still there after a visit to a page, and typing goes on at its end', async () => {
  await ui.page.keyboard.type('shop');
  await button('New agent').click();
  await button('Back').click();
  await expect.poll(rows).toEqual(['checkout', 'docs']);
  await ui.page.keyboard.type(' doc');
  await expect.poll(rows).toEqual(['docs']);
});

test('each showing starts with no filter, no menu and the first entry selected', async () => {
  await ui.page.keyboard.type('api');
  await press('ArrowDown', 'ArrowRight');
  await ui.page.getByRole('menu').waitFor();
  await ui.show();
  await expect.poll(selected).toEqual(['checkout']);
  expect(await rows()).toHaveLength(4);
  expect(await ui.page.getByRole('menu').count()).toBe(0);
  await press('Enter');
  await expectSent('jump', [{ id: 'checkout' }]);
});

const later = view({
  board: board(
    [
      agent('aaa/fresh', { state: 'blocked' }),
      MORNING[0],
      MORNING[1],
      agent('shop/checkout', { state: 'working' }),
      MORNING[3],
    ],
    ['fresh', 'auth'],
  ),
});

test('nothing moves under the pointer, and the order catches up when it leaves', async () => {
  await entry('row', 'migrate').hover();
  const before = await entry('row', 'migrate').boundingBox();
  await ui.push(later);
  await expect.poll(() => entry('row', 'checkout').getAttribute('data-state')).toBe('working');
  expect(await needs()).toEqual(['checkout', 'auth']);
  expect(await entry('need', 'checkout').innerText()).toContain('No longer waiting');
  expect(await entry('row', 'migrate').boundingBox()).toEqual(before);
  await ui.page.mouse.move(5, 5);
  await expect.poll(needs).toEqual(['fresh', 'auth']);
});

test('nothing moves while the keyboard is in the list, and what is held back is offered', async () => {
  await press('ArrowDown');
  await ui.push(later);
  await button('Show 1 new').waitFor();
  expect(await needs()).toEqual(['checkout', 'auth']);
  await button('Show 1 new').dispatchEvent('click');
  await expect.poll(needs).toEqual(['fresh', 'auth']);
  expect(await selected()).toEqual(['auth']);
});

test('a pointer left on the empty page holds back none of the agents that then arrive', async () => {
  await ui.load(view());
  await button('Try the demo').click();
  await ui.push(view({ board: board(MORNING, ['auth']) }));
  await expect.poll(needs).toEqual(['auth']);
  await ui.push(morning);
  await expect.poll(needs).toEqual(['checkout', 'auth']);
});

test.each([
  ['Snooze', 'Snooze for 1 hour', 'snooze', { minutes: 60 }],
  ['Actions for checkout', 'Mute', 'setMuted', { muted: true }],
])(
  'after %s by mouse the need goes at once, and the next opens',
  async (menu, item, name, rest) => {
    await button(menu, entry('need', 'checkout')).click();
    await ui.page.getByRole('menuitem', { name: item }).click();
    await expectSent(name, [{ id: 'checkout', ...rest }]);
    await ui.push(view({ board: board(MORNING, ['auth']) }));
    await expect.poll(needs).toEqual(['auth']);
    await button('Dismiss', entry('need', 'auth')).click();
    await expectSent('dismiss', [{ id: 'auth' }]);
    expect(await ui.sent('jump')).toEqual([]);
  },
);

test('the keyboard reaches the actions of a row, and Esc closes only the menu', async () => {
  await press(
    'PageDown',
    'ArrowRight',
    'Escape',
    'ArrowRight',
    ...Array(4).fill('ArrowDown'),
    'Enter',
  );
  await expectSent('markUnseen', [{ id: 'docs' }]);
  expect(await ui.sent('hidePopover')).toEqual([]);
  expect(await ui.sent('jump')).toEqual([]);
});

test('muted, snoozed and background work are marked', async () => {
  await ui.load(
    view({
      board: board([agent('a/b', { muted: true, background: true, snoozedUntil: ago(-60) })]),
    }),
  );
  for (const name of ['Muted', 'Snoozed until', 'Background work']) {
    expect(await entry('row', 'b').getByRole('img', { name }).count()).toBe(1);
  }
});

test('a menu stays inside a short window', async () => {
  await ui.load(view({ board: board([agent('a/b', { state: 'error' })], ['b']) }));
  await press('ArrowRight');
  await expect
    .poll(async () => {
      const menu = await ui.page.getByRole('menu').boundingBox();
      return menu.y >= 0 && menu.y + menu.height <= (await height());
    })
    .toBe(true);
});

test('alerts are paused from the menu, and resumed from the banner', async () => {
  await button('Pause').click();
  await ui.page.getByRole('menuitem', { name: 'Until I resume' }).click();
  await expectSent('pause', [{ minutes: null }]);
  await ui.push(view({ board: board(MORNING, [], { pause: { until: null } }) }));
  await button('Resume').click();
  await expectSent('unpause', [undefined]);
});

test('problems, notices and refusals are shown, and each button asks for its own thing', async () => {
  await ui.push(
    view({
      demo: true,
      notice: 'No terminal.',
      board: board(MORNING, [], { problems: [problem('tmux-hung', 'tmux hangs.')] }),
    }),
  );
  await ui.page.getByRole('alert').getByText('tmux hangs.').waitFor();
  await ui.page.getByRole('alert').getByText('No terminal.').waitFor();
  const requests = {
    Close: 'clearNotice',
    'Exit demo': 'stopDemo',
    Preferences: 'openPreferences',
    'Quit Panelight': 'quit',
  };
  for (const [label, name] of Object.entries(requests)) {
    await button(label).click();
    await expectSent(name, [undefined]);
  }
  await ui.reply('jump', { ok: false, message: 'That pane is gone.' });
  await entry('row', 'auth').click();
  await ui.page.getByRole('alert').getByText('That pane is gone.').waitFor();
});

test("a problem's button asks for the section of the preferences that mends it", async () => {
  const problems = [
    problem('host-down'),
    { ...problem('tmux-missing'), host: 'box' },
    problem('rule-too-slow'),
    problem('alert-command-failed'),
  ];
  await ui.load(view({ board: board(MORNING, [], { problems }) }));
  for (const fix of await button('Preferences', ui.page.getByRole('alert')).all())
    await fix.click();
  await expectSent(
    'openPreferences',
    ['hosts', 'hosts', 'agents', 'alerts'].map((section) => ({ section })),
  );
});

test.each([
  [[], 'No agents yet', 'Try the demo', 'startDemo'],
  [[problem('tmux-no-server')], 'tmux is not running', 'Try the demo', 'startDemo'],
  [
    [problem('tmux-missing')],
    'tmux was not found',
    'Set the tmux path',
    'openPreferences',
    { section: 'general' },
  ],
])(
  'an empty board with the problems %j says %j',
  async (problems, title, label, request, payload = undefined) => {
    await ui.load(view({ board: board([], [], { problems }) }));
    await ui.page.getByRole('heading', { name: title }).waitFor();
    expect(await ui.page.getByRole('main').getByRole('button').allInnerTexts()).toEqual([label]);
    expect(await ui.page.getByRole('alert').count()).toBe(0);
    await button(label).click();
    await expectSent(request, [payload]);
  },
);

test('markup from a screen stays text, and long text stays inside the window', async () => {
  const text = `<img src=x><b>&amp; مرحبا 結帳 ${'w'.repeat(300)}`;
  const odd = agent('a/b', {
    name: text,
    kind: text,
    project: `/${text}`,
    group: { name: text, path: `/${text}` },
    host: text,
    branch: text,
    bypass: true,
    bypassHint: text,
    state: 'blocked',
    question: question(text, text),
    tmux: { ...MORNING[0].tmux, session: text },
  });
  await ui.load(
    view({
      notice: text,
      board: board([odd], ['b'], { problems: [problem('tmux-failed', text)] }),
    }),
  );
  expect(await ui.page.locator('.request').textContent()).toBe(text);
  expect(await ui.page.locator('img, b').count()).toBe(0);
  const overflowing = await ui.page
    .locator('body *')
    .evaluateAll((all) =>
      all
        .filter((each) => each.getBoundingClientRect().right > innerWidth)
        .map((each) => each.className),
    );
  expect(overflowing).toEqual([]);
});

test('a hundred rows are drawn as they are scrolled to, and the selection stays in view', async () => {
  const many = Array.from({ length: 100 }, (_, index) =>
    agent(`p${Math.floor(index / 10)}/a${index}`),
  );
  await ui.load(view({ board: board(many) }));
  await expect.poll(height).toBe(640);
  expect((await rows()).length).toBeLessThan(100);
  const scrolledRows = async () => {
    await ui.page.evaluate(() => document.querySelector('main').scrollBy(0, 2000));
    return rows();
  };
  await expect.poll(scrolledRows).toHaveLength(100);
  await ui.load(view({ board: board(many) }));
  await press(...Array(13).fill('PageDown'));
  await expect.poll(selected).toEqual(['a99']);
  const { y, height: rowHeight } = await entry('row', 'a99').boundingBox();
  expect(y).toBeGreaterThan(0);
  expect(y + rowHeight).toBeLessThanOrEqual((await ui.page.locator('footer').boundingBox()).y);
});

test('the window is as tall as the page, with nothing to scroll', async () => {
  const spare = () =>
    ui.page.evaluate(
      () =>
        document.querySelector('main').clientHeight -
        document.querySelector('.content').offsetHeight,
    );
  await ui.load(view({ board: board(MORNING.slice(2), ['checkout']) }));
  await expect.poll(spare).toBe(0);
  await ui.page.keyboard.type('docs');
  await expect.poll(height).toBeLessThan(200);
  await expect.poll(spare).toBe(0);
});

test('clocks tick', async () => {
  await ui.load(view({ board: board([agent('a/b', { since: ago(1) })]) }));
  await ui.show();
  const clock = () => ui.page.locator('time').innerText();
  await expect.poll(clock).not.toBe(await clock());
});
