import { beforeEach, expect, test } from 'vitest';
import { EMPTY_CONVERSATION_RECORD } from '../../../main/model/details';
import { DETAILS, lane, timeline } from '../support/replies';
import { usePage } from '../support/use-page';
import { agent, ago, board, view } from '../support/views';

const { ui, role, button, entry, sees, expectSent } = usePage('popover');
const closed = { state: 'closed', closedAt: ago(60) };
const AGENTS = [
  agent('api/migrate', {
    state: 'working',
    branch: 'feature/orders',
    bypass: true,
    subagents: 2,
    lastPromptAt: ago(610),
    eta: { basis: 'counter', done: 12, total: 240, at: null },
    mergeRequest: {
      forge: 'gitlab',
      number: 7,
      title: 'Orders',
      url: 'https://example.test/7',
      state: 'open',
      base: 'main',
      pipeline: 'failed',
    },
  }),
  agent('api/review', { parent: 'migrate', child: true, headless: true, tmux: null }),
  agent('api/cold', { lastPromptAt: ago(3700), bypassHint: '--yolo' }),
  agent('api/far', { host: 'buildbox' }),
  agent('blog/theme', { ...closed, resumable: true }),
  agent('blog/draft', closed),
];
const text = (id) => entry('row', id).innerText();

beforeEach(async () => {
  await ui.page.mouse.move(5, 5);
  await ui.load(view({ board: board(AGENTS) }));
  await ui.serve({ getDetails: DETAILS });
});

test('groups keep hosts apart, closed ones are dim, and a child is indented', async () => {
  const groups = await ui.page
    .getByRole('rowgroup')
    .evaluateAll((all) => all.map((each) => [each.ariaLabel, each.classList.contains('dim')]));
  expect(groups).toEqual([
    ['api', false],
    ['api @buildbox', false],
    ['blog', true],
  ]);
  expect(await text('far')).toContain('@buildbox');
  const left = async (id) => (await entry('row', id).locator('.name').boundingBox()).x;
  expect(await left('review')).toBeGreaterThan(await left('migrate'));
});

test('a row has its branch, bypass, subagents, estimate, request and the clock of its prompt', async () => {
  const row = entry('row', 'migrate');
  for (const part of ['feature/orders', 'Bypass', '~12/240', '10m']) {
    expect(await text('migrate')).toContain(part);
  }
  await role('img', '2 subagents', row).waitFor();
  await role('img', 'Estimate: 12/240 done', row).waitFor();
  await button('!7 Orders (open, pipeline failed)').click();
  await expectSent('openMergeRequest', [{ id: 'migrate' }]);
  expect(await ui.sent('jump')).toEqual([]);
  expect(await text('cold')).toContain('--yolo');
  const lapsed = (id) => role('img', 'Its prompt cache has lapsed', entry('row', id)).count();
  expect([await lapsed('cold'), await lapsed('migrate')]).toEqual([1, 0]);
});

test('a closed row is resumed or forgotten, and a forgotten one goes at once', async () => {
  expect(await button('Resume', entry('row', 'draft')).count()).toBe(0);
  await button('Resume').click();
  await expectSent('resume', [{ id: 'theme' }]);
  await button('Forget', entry('row', 'draft')).click();
  await expectSent('forget', [{ id: 'draft' }]);
  await ui.push(view({ board: board(AGENTS.slice(0, -1)) }));
  await entry('row', 'draft').waitFor({ state: 'detached' });
});

test('the details show the account and the messages, as text', async () => {
  await button('Details of migrate').click();
  await sees('gpt-5-codex');
  expect(await ui.page.locator('.figures dd').allInnerTexts()).toEqual([
    '1.3M',
    '18.4K',
    '46',
    '1h 05m',
  ]);
  expect(await role('region', 'Tasks').innerText()).toContain('1 of 3');
  await role('tab', 'Messages').click();
  await sees('<b>migration</b>');
  expect(await ui.page.locator('.role').allInnerTexts()).toEqual(['Tool', 'Agent', 'You']);
});

test('details that could not be read say why, and show no figures', async () => {
  const missing = 'Two conversations match.';
  await ui.serve({
    getDetails: { ...DETAILS, ...EMPTY_CONVERSATION_RECORD, source: null, missing },
  });
  await button('Details of migrate').click();
  await sees(missing);
  expect(await ui.page.locator('.figures').count()).toBe(0);
});

test('the preview is live and in colour, and only the open view is asked for', async () => {
  const preview = (span) => ui.serve({ getPreview: { columns: 80, lines: [[span]] } });
  await preview({ text: 'first' });
  await button('Details of migrate').click();
  await role('tab', 'Live').click();
  await sees('first');
  const detailsAsked = (await ui.sent('getDetails')).length;
  await preview({ text: 'second', colour: '#ff8800', inverse: true });
  const paper = await ui.page
    .getByText('second')
    .evaluate((span) => getComputedStyle(span).backgroundColor);
  expect(paper).toBe('rgb(255, 136, 0)');
  await expect.poll(async () => (await ui.sent('getPreview')).length).toBeGreaterThan(3);
  expect(await ui.sent('getDetails')).toHaveLength(detailsAsked);
  expect(await ui.sent('launches')).toHaveLength(1);
});

test('a click on a headless row opens its details, with a tail in place of a preview', async () => {
  await ui.serve({ getTail: { from: 'log', lines: ['step 1', 'step 2'] } });
  await entry('row', 'review').click();
  await role('tab', 'Live').click();
  await sees('step 2');
  expect(await ui.page.locator('footer').count()).toBe(0);
  for (const name of ['jump', 'getPreview']) expect(await ui.sent(name)).toEqual([]);
});

test('a label is set from the menu, and the list comes back on the same row', async () => {
  await button('Actions for cold').click();
  await role('menuitem', 'Label…').click();
  await role('textbox', 'Label').waitFor();
  await ui.page.keyboard.type(' billing \n');
  await expectSent('setLabel', [{ id: 'cold', label: 'billing' }]);
  await role('textbox', 'Label').waitFor({ state: 'detached' });
  await ui.page.mouse.move(5, 5);
  await ui.page.keyboard.press('Escape');
  expect(await entry('row', 'cold').getAttribute('aria-selected')).toBe('true');
});

test('the timeline draws each spell to scale, adds up the waiting, and goes back a day', async () => {
  await ui.serve({
    getTimeline: timeline([
      lane('checkout', [
        ['working', '09:00', '10:00'],
        ['blocked', '10:00', '10:30'],
      ]),
      lane('review', [['blocked', '10:45', '11:00']], { child: true }),
    ]),
  });
  await button('Timeline').click();
  await role('listitem', 'review (child): 0s working, 15m waiting').waitFor();
  expect(await ui.page.locator('.totals dd').allInnerTexts()).toEqual(['45m', '1h 00m']);
  const spells = await ui.page
    .locator('.track .period')
    .evaluateAll((all) => all.map(({ style }) => `${style.left} ${style.width}`));
  expect(spells).toEqual(['0% 50%', '50% 25%', '87.5% 12.5%']);
  await ui.serve({ getTimeline: timeline([], { recording: false }) });
  await button('Day before').click();
  await sees('No work was recorded');
  await sees('History is off');
  await expect.poll(async () => (await ui.sent('getTimeline')).at(-1)).toEqual({ daysAgo: 1 });
});
