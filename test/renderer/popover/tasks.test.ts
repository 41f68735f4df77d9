// The pages of a task's life: its changes, finishing it, held messages, quotas, and a reboot.
import { beforeEach, expect, test } from 'vitest';
import { CHANGES, FILE_DIFF, FINISH_PLAN } from '../support/needs';
import { CHOICES } from '../support/replies';
import { usePage } from '../support/use-page';
import { agent, ago, board, view } from '../support/views';

const { ui, role, button, entry, sees, expectSent } = usePage('popover');
const docs = (changes = {}) => agent('shop/docs', { repository: '/home/dev/git/main', ...changes });
const listing = (...agents) => view({ board: board(agents) });
const press = (key) => ui.page.keyboard.press(key);

beforeEach(async () => {
  await ui.page.mouse.move(5, 5);
  await ui.load(listing(docs()));
});

test('of 5,000 changed files few are drawn, and the last is read and opened by keys', async () => {
  const files = Array.from({ length: 5000 }, (_, at) => ({ ...CHANGES.files[0], path: `f${at}` }));
  const sharedWith = [{ id: 'other', name: 'search' }];
  await ui.serve({ getChanges: { ...CHANGES, files, sharedWith }, getFileDiff: FILE_DIFF });
  await press('Control+g');
  await sees('shared with search');
  await role('img', '10000 lines added, 5000 removed').waitFor();
  await press('End');
  await ui.page.getByRole('option', { name: 'f4999', selected: true }).waitFor();
  expect(await ui.page.getByRole('option').count()).toBeLessThan(30);
  await expect.poll(async () => (await ui.sent('getFileDiff')).at(-1)?.path).toBe('f4999');
  await expect.poll(() => ui.page.locator('.diff .added').count()).toBe(2);
  await press('Control+o');
  await expectSent('openInEditor', [{ id: 'docs', path: 'f4999' }]);
});

test('Finish obeys a refusal, names what is lost, and asks twice about an agent at work', async () => {
  await ui.serve({ planFinish: { ...FINISH_PLAN, refusals: ['One commit is not merged.'] } });
  await press('Control+Shift+F');
  await sees('One commit is not merged.');
  expect(await ui.page.locator('.foot .primary:disabled').count()).toBe(1);

  await ui.serve({ planFinish: { ...FINISH_PLAN, isAtWork: true }, finish: { done: ['Gone.'] } });
  await role('tab', 'Discard the work').click();
  await role('region', 'Unmerged commits').getByText('Will be lost').waitFor();
  expect(await ui.page.locator('.foot .primary:disabled').count()).toBe(1);
  await ui.page.getByRole('checkbox').check();
  await button('Discard and remove').click();
  await sees('Gone.');
  expect(await ui.sent('finish')).toEqual([{ id: 'docs', mode: 'discard', agreed: 'b1' }]);
});

test('a message is held for a busy agent, shows on its row, and is a draft once taken back', async () => {
  await ui.load(listing(docs({ state: 'working' })));
  await ui.serve({ sendWhenIdle: { status: 'held', id: 'm' }, takeBack: ['Then lint'] });
  await press('Control+r');
  await role('textbox', 'Message').fill('Then lint');
  await button('Send when ready').click();
  await expectSent('sendWhenIdle', [{ id: 'docs', text: 'Then lint', confirmed: false }]);
  await expect.poll(() => role('textbox', 'Message').inputValue()).toBe('');
  const held = [{ id: 'm', text: 'Then lint', heldAt: ago(1), failure: null }];
  await ui.push(listing(docs({ state: 'working', held })));
  await button('Back').click();
  await button('Take back', entry('row', 'docs')).click();
  await expectSent('takeBack', [{ id: 'docs', message: 'm' }]);
  await button('Open').click();
  expect(await role('textbox', 'Message').inputValue()).toBe('Then lint');
});

test('a full context shows in tokens, a place in a word, and a quota only while it is current', async () => {
  const quota = { kind: 'codex', host: 'local', windowMinutes: 300 };
  const usage = [
    { ...quota, usedPercent: 99, resetsAt: ago(5) },
    { ...quota, usedPercent: 82, resetsAt: ago(-900) },
  ];
  const agents = [
    agent('a/full', { context: { used: 152_000, limit: null }, place: 'editor', tmux: null }),
    agent('a/roomy', { context: { used: 152_000, limit: 1_000_000 } }),
  ];
  await ui.load(view({ board: board(agents, [], { usage }) }));
  expect(await entry('row', 'full').innerText()).toMatch(/152k tokens\s+editor/);
  expect(await entry('row', 'roomy').innerText()).not.toContain('152k');
  expect(await ui.page.locator('.usage').innerText()).toMatch(/^Codex 82% · resets [^%]*$/);
});

test('Resume all agrees to a risky command only after it has been shown', async () => {
  const down = { state: 'closed', closedAt: ago(1), interrupted: true };
  const plan = { command: 'codex --yolo', folder: '~', notes: [], hasWarnings: true, basis: 'b' };
  await ui.load(listing(docs(down)));
  await ui.serve({ resumeAll: [{ id: 'docs', status: 'unconfirmed', plan }] });
  await button('Resume all…').click();
  await button('Resume all').click();
  await sees('--yolo');
  await button('Resume it like this').click();
  await expectSent('resumeAll', [
    { ids: ['docs'], agreed: [] },
    { ids: ['docs'], agreed: ['b'] },
  ]);
});

test('a new agent takes a name and a base, and no base where it works in the checkout', async () => {
  await ui.serve({ launchChoices: CHOICES });
  await ui.reply('startAgent', { ok: false, message: 'No.' });
  await press('Control+n');
  await role('textbox', 'Task').fill('Fix it');
  await role('textbox', 'Name').fill('cart');
  await role('textbox', 'Start from').fill('v2');
  await button('Start agent').click();
  await sees('No.');
  await ui.page.getByRole('checkbox', { name: 'Work in this checkout' }).check();
  await button('Start agent').click();
  await expect
    .poll(async () =>
      (await ui.sent('startAgent')).map(({ name, base, here }) => [name, base, here]),
    )
    .toEqual([
      ['cart', 'v2', undefined],
      ['cart', undefined, true],
    ]);
});
