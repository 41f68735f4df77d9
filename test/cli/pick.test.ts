import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { STOP_SIGNALS } from '../../main/cli/signals';
import { shellQuote } from '../../main/hosts/shell';
import { isRunning } from '../../main/platform/is-running';
import { homeOf } from '../../main/store/home';
import { PERMISSION, useActionStage } from '../actions/support';
import { CLI } from '../support/stage';
import { until } from '../support/until';

const PICK = [process.execPath, CLI, 'pick'];

/** `pick` refuses a key that comes too soon, so this presses it until it has had its effect. */
function pressUntil(press: () => Promise<unknown>, hasActed: () => unknown) {
  const tried = async () => Boolean(await hasActed()) || void (await press());
  return expect.poll(tried, { interval: 1200, timeout: 40_000 }).toBe(true);
}

it('answers and replies in a pane, with no app running, and takes no paste for keys', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION] });
  const { pane } = await stage.open(PICK, { session: 'picker' });
  const press = (key: string) => stage.tmux('send-keys', '-t', pane, key);
  const paste = (text: string, ...flags: string[]) =>
    stage.tmux('set-buffer', text, ';', 'paste-buffer', ...flags, '-t', pane);
  const has = (text: string) => async () => (await stage.screen(pane)).includes(text);

  await stage.shows(pane, '2. Yes, and switch to auto mode');
  await paste('a', '-p');
  await stage.shows(pane, 'Pasted text is ignored');
  await pressUntil(() => press('2'), has('grants a lasting right'));
  await press('n');
  await stage.shows(pane, 'a allow');
  expect(agent.stdin()).toBe('');
  await pressUntil(
    () => press('a'),
    () => agent.chosen().length > 0,
  );
  expect(agent.chosen()).toEqual(['Yes']);

  await stage.shows(pane, 'r reply');
  await pressUntil(() => press('r'), has('Reply:'));
  await press('C-u');
  await stage.shows(pane, 'Reply: ▏');
  await paste('and q\nthen test');
  await stage.shows(pane, 'and q⏎then test');
  await press('Enter');
  await expect.poll(agent.submitted).toEqual(['and q\nthen test']);

  await stage.shows(pane, 'Sent.');
  await pressUntil(() => press('r'), has('Reply:'));
  await press('C-u');
  await stage.shows(pane, 'Reply: ▏');
  await paste('half a thought', '-p');
  await stage.shows(pane, 'half a thought');
  await press('C-c');
  const kept = await until('the text', () => readFileSync(homeOf(stage.env).unsent, 'utf8'));
  expect(kept).toBe('half a thought');
});

it.each(['a closed pane', ...STOP_SIGNALS])('keeps half-typed text after %s', async (end) => {
  const stage = useActionStage();
  await stage.agent();
  const { pane, pid } = await stage.open(PICK, { session: 'picker' });
  await stage.shows(pane, 'r reply');
  await pressUntil(
    () => stage.tmux('send-keys', '-t', pane, 'r'),
    async () => (await stage.screen(pane)).includes('Reply:'),
  );
  await stage.tmux('set-buffer', 'half a thought', ';', 'paste-buffer', '-p', '-t', pane);
  await stage.shows(pane, 'half a thought');
  if (end === 'a closed pane') await stage.tmux('kill-pane', '-t', pane);
  else process.kill(pid, end);
  // tmux 3.3a can leave a pane's program a zombie until another child of its own exits.
  await until('its end', () => stage.tmux('run-shell', '-b', 'true').then(() => !isRunning(pid)));
  expect(readFileSync(homeOf(stage.env).unsent, 'utf8')).toContain('half a thought');
});

it('follows the board in a popup, and closes it after a jump', async () => {
  const stage = useActionStage();
  await stage.open(['sleep', '86400'], { session: 'home' });
  const client = await stage.attach('home');
  await stage.watch();
  const command = PICK.map(shellQuote).join(' ');
  await stage.tmux('bind-key', '-n', 'F5', 'display-popup', '-E', '-w80%', '-h80%', command);
  await client.press('F5');
  const shows = (text: string) => async () => (await client.screen()).includes(text);
  await until('the popup', shows('No agents'));

  const agent = await stage.agent({ dialogs: [PERMISSION] }, { session: 'shop' });
  await until('the request', shows('3. No'));
  await client.press('-l', '\x1b[200~a\x1b[201~');
  await until('the refusal', shows('Pasted text is ignored'));
  const hasJumped = async () => (await client.view()).pane === agent.pane;
  await pressUntil(() => client.press('Enter'), hasJumped);
  await expect.poll(shows('enter jump')).toBe(false);
});

it('needs a terminal', async () => {
  expect(await useActionStage().cli(['pick'])).toMatchObject({ exitCode: 2, stdout: '' });
});
