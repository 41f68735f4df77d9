import { expect, test } from 'vitest';
import { CHOICES } from '../support/replies';
import { usePage } from '../support/use-page';
import { board, view } from '../support/views';

const { ui, role, button, sees } = usePage('preferences');
const saved = () => expect.poll(async () => (await ui.settings()).actions.repositories);

async function enter(label: string, text: string) {
  await role('textbox', label).fill(text);
  await ui.page.keyboard.press('Enter');
}

test("a repository's set-up is added, edited and removed", async () => {
  await ui.load(view(board([])));
  await ui.serve({ launchChoices: CHOICES });
  await role('tab', 'Actions').click();
  await enter('Add a repository', 'shop');
  await sees('Give the whole path');
  await enter('Add a repository', 'box:~/git/shop');
  await enter('Ignored files to copy', '.env, local/*.json,');
  const shop = { host: 'box', path: '~/git/shop', copy: ['.env', 'local/*.json'], setup: '' };
  await saved().toEqual([shop]);
  await expect.poll(() => role('textbox', 'Ignored files to copy').inputValue()).toMatch(/json$/);
  await enter('Set-up command', ' npm ci');
  await saved().toEqual([{ ...shop, setup: 'npm ci' }]);
  await expect.poll(() => role('textbox', 'Set-up command').inputValue()).toBe('npm ci');
  await button('Remove box:~/git/shop').click();
  await saved().toEqual([]);
});
