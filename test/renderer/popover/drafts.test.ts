// What is typed stays until it is sent or discarded.
import { beforeEach, expect, test } from 'vitest';
import { CHOICES, DETAILS, launch } from '../support/replies';
import { usePage } from '../support/use-page';
import { agent, ago, board, question, view } from '../support/views';

const { ui, role, button, sees, expectSent } = usePage('popover');
const docs = (changes = {}) => agent('shop/docs', { conversation: 'c1', ...changes });
const other = agent('shop/other', { conversation: 'c2' });
const listing = (...agents) => view({ board: board(agents) });
const box = () => role('textbox', 'Message');
const kept = async () => (await ui.sent('saveDrafts')).at(-1);
const CLOSED = { state: 'closed', closedAt: ago(1) };

async function write() {
  await button('Message docs').click();
  await box().fill('Keep me');
}

beforeEach(async () => {
  await ui.page.mouse.move(5, 5);
  await ui.load(listing(docs(), other));
  await ui.serve({ send: { status: 'failed', message: 'Lost.', lines: [] }, getDetails: DETAILS });
});

test.each([
  ['shows a dialog', [docs({ state: 'blocked', question: question('ls', 'Yes', 'No') })]],
  ['closes', [docs(CLOSED)]],
  ['is forgotten', []],
])('a message can be opened again after its agent %s, until it is discarded', async (_, agents) => {
  await write();
  await ui.push(listing(...agents));
  await ui.show();
  await sees('Unsent message to shop/docs');
  await button('Open').click();
  expect(await box().inputValue()).toBe('Keep me');
  await button('Discard').click();
  await expect.poll(async () => (await kept()).texts).toEqual([]);
  expect(await button('Open').count()).toBe(0);
});

test('a message follows its conversation to a new id', async () => {
  await write();
  await ui.push(listing(other, docs({ id: 'resumed' })));
  await ui.show();
  await button('Message docs').click();
  await button('Send').click();
  await expectSent('send', [{ id: 'resumed', text: 'Keep me', confirmed: false }]);
});

test('a message whose agent has closed goes to another only by choice', async () => {
  await write();
  await ui.push(listing(docs(CLOSED), other));
  await role('combobox', 'Send it to').waitFor();
  expect(await ui.page.locator('.send:disabled').count()).toBe(1);
  await role('combobox', 'Send it to').selectOption('other');
  await role('heading', 'Message shop/other').waitFor();
  await button('Send').click();
  await expectSent('send', [{ id: 'other', text: 'Keep me', confirmed: false }]);
});

test('a label that is being typed outlasts a hiding, and its agent', async () => {
  await button('Details of docs').click();
  await button('Label this agent').click();
  await role('textbox', 'Label').fill('billing');
  await ui.show();
  await button('Open').click();
  expect(await role('textbox', 'Label').inputValue()).toBe('billing');
  await ui.push(listing(other));
  await button('Back').click();
  await sees('Unsaved label for shop/docs: billing');
  await button('Discard').click();
  await expect.poll(async () => (await kept()).texts).toEqual([]);
});

test('a task is handed to the main process, and a failed one does not replace it', async () => {
  const failed = launch(['failed'], { status: 'failed', message: 'No.' });
  await ui.serve({ launchChoices: CHOICES, launches: [failed] });
  await button('New agent').click();
  await role('textbox', 'Task').fill('Add a cart');
  await expect.poll(async () => (await kept()).form.task).toBe('Add a cart');
  await button('Back').click();
  await button('Show').click();
  await button('Edit and try again').click();
  expect(await role('textbox', 'Task').inputValue()).toBe('Fix the login\n\nAdd a cart');
});

test('a draft that could not be written to disk says so', async () => {
  await ui.reply('saveDrafts', { ok: false, message: 'The disk is full.' });
  await write();
  await button('Back').click();
  await sees('lasts only until Panelight quits: The disk is full.');
});
