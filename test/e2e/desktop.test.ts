import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createScene, driveApp, startApp } from '../support/app';
import { asking, BLOCKED, FAILED, FINISHED, QUESTION, WORKING } from '../support/stage';
import { until } from '../support/until';

const SHELL = ['sleep', '9999'];
const SLOW = { timeout: 120_000 };

async function useScene() {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  const sent = async () => (await scene.desktop.notifications()).history;
  const displayed = async () => (await scene.desktop.notifications()).displayed;
  return { ...scene, sent, displayed };
}

describe('the tray app', SLOW, () => {
  it('turns red, notifies once, and on a click raises the right xterm on the right pane', async () => {
    const { stage, desktop, tint, terminal, sent, displayed } = await useScene();
    await stage.open(SHELL, { session: 'mail' });
    await stage.open(SHELL, { session: 'shop' });
    const shell = await stage.open(SHELL, { session: 'shop', name: 'checkout' });
    await stage.tmux('resize-window', '-t', shell.pane, '-x', '161', '-y', '24');
    const agent = await stage.agent({ session: 'shop', beside: shell.pane });
    const [shop, mail] = [await terminal('shop'), await terminal('mail')];
    const app = await startApp(stage, desktop);
    await expect.poll(tint).toBe('yellow');

    agent.paint(asking('cat <a> && echo "<b>hi</b>"'));
    await expect.poll(tint).toBe('red');
    await expect.poll(displayed).toBe(1);
    expect(await desktop.activeWindow()).toBe(mail);
    await desktop.clickNotification();
    await expect.poll(desktop.activeWindow).toBe(shop);
    expect(await stage.format('shop:', '#{pane_id}')).toBe(agent.pane);

    agent.paint(WORKING);
    await expect.poll(tint).toBe('yellow');
    expect(await sent()).toEqual([
      {
        app: 'Panelight',
        summary: 'shop/checkout · claude needs you',
        body: 'Run the database migration\ncat &lt;a&gt; &amp;&amp; echo "&lt;b&gt;hi&lt;/b&gt;"',
      },
    ]);
    expect(await app.stop()).toBe(0);
    expect(await stage.tmux('show-options', '-p', '-t', agent.pane)).toBe('');
  });

  it('withdraws a banner once answered, sends none again on restart, and sums up a crowd', async () => {
    const { stage, desktop, tint, sent, displayed } = await useScene();
    const [first, ...crowd] = [await stage.agent()];
    for (let count = 0; count < 4; count++) crowd.push(await stage.agent());
    const app = await startApp(stage, desktop);
    first.paint(BLOCKED);
    await expect.poll(displayed).toBe(1);
    first.paint(WORKING);
    await expect.poll(displayed).toBe(0);

    for (const agent of crowd) agent.paint(QUESTION);
    await expect.poll(async () => (await sent()).at(-1).summary).toBe('4 agents need you');
    expect(await displayed()).toBe(1);
    await app.stop();
    const before = (await sent()).length;

    await startApp(stage, desktop);
    await expect.poll(tint).toBe('red');
    first.paint(FAILED);
    const after = await until('the next banner', async () => (await sent()).slice(before)[0]);
    // So soon after the crowd's, it may join their summary.
    expect(`${after.summary} ${after.body}`).toMatch(/API Error|^5 agents need you/);
  });

  it('is silent about the terminal in front, but not about one behind it', async () => {
    const { stage, desktop, tint, terminal, sent } = await useScene();
    const agent = await stage.agent();
    const window = await terminal('main');
    await startApp(stage, desktop);
    await desktop.xdotool('key', 'shift');
    agent.paint(BLOCKED);
    await expect.poll(async () => (await stage.status()).agents[0].seen).toBe(true);
    await expect.poll(tint).toBe('red');

    await desktop.openXterm();
    agent.paint(QUESTION);
    await expect
      .poll(async () => (await sent()).map(({ body }) => body))
      .toEqual(['How should prices be stored?']);
    agent.paint(WORKING);
    await expect.poll(tint).toBe('yellow');
    agent.paint(FINISHED);
    await expect.poll(tint).toBe('blue');
    await desktop.xdotool('windowactivate', '--sync', window, 'key', 'shift');
    await expect.poll(tint).toBe('green');
  });

  it('takes over from watch, and lets watch notify again when it quits', async () => {
    const { stage, desktop, tint, sent } = await useScene();
    const agent = await stage.agent();
    await stage.watch('--notify');
    const app = await startApp(stage, desktop);
    await expect.poll(tint).toBe('yellow');
    agent.paint(BLOCKED);
    await until('the banner', async () => (await sent()).length > 0);
    expect(await stage.cli([])).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('running already'),
    });
    await app.stop();
    agent.paint(asking('printf "a\\n" <x'));
    await expect
      .poll(async () => (await sent()).map(({ body }) => body.split('\n')[1]))
      .toEqual(['npm run migrate', 'printf "a\\n" &lt;x']);
  });

  it('walks six blocked agents with one key, and --back restores the start', async () => {
    const { stage, desktop, tint, terminal } = await useScene();
    const agents = [];
    const splitWindow = async (session: string) => {
      const shell = await stage.open(SHELL, { session });
      await stage.tmux('resize-window', '-t', shell.pane, '-x', '161', '-y', '24');
      agents.push(await stage.agent({ session, beside: shell.pane, shows: BLOCKED }));
      return shell;
    };
    const start = await splitWindow('home');
    await splitWindow('home');
    const zoomed = await splitWindow('other');
    await splitWindow('other');
    await splitWindow('detached');
    agents.push(await stage.agent({ session: 'detached', shows: BLOCKED }));
    for (const { pane } of [start, zoomed]) await stage.tmux('resize-pane', '-Z', '-t', pane);
    await terminal('other');
    const home = await terminal('home');
    await startApp(stage, desktop);
    await expect.poll(tint).toBe('red');

    /** What the terminal that has the focus shows. */
    const inFront = async () => {
      const xterm = await desktop.xdotool('getactivewindow', 'getwindowpid');
      const clients = await stage.tmux(
        'lsc',
        '-F',
        '#{client_pid} #{session_name} #{pane_id} #{window_zoomed_flag}',
      );
      const parentOf = (pid) =>
        readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[1];
      const [, session, pane, zoom] = clients
        .split('\n')
        .map((row) => row.split(' '))
        .find(([pid]) => parentOf(pid) === xterm);
      return { session, pane, zoom };
    };
    const origin = await inFront();
    const board = await stage.status();
    const stops = board.queue.map((id) => board.agents.find((agent) => agent.id === id).tmux.pane);
    expect(stops.toSorted()).toEqual(agents.map(({ pane }) => pane).sort());
    for (const stop of stops) {
      await desktop.xdotool('key', 'ctrl+alt+j');
      await expect.poll(inFront).toMatchObject({ pane: stop, zoom: '0' });
    }
    expect(await stage.cli(['focus', '--back'])).toMatchObject({ exitCode: 0 });
    expect(await desktop.activeWindow()).toBe(home);
    expect(await inFront()).toEqual(origin);
    expect(origin).toEqual({ session: 'home', pane: start.pane, zoom: '1' });
  });

  it('opens a terminal on the pane when none is attached', async () => {
    const { stage } = await useScene();
    await stage.open(SHELL);
    const agent = await stage.agent();
    const env = { ...stage.env, TERMINAL: 'xterm' };
    expect(await stage.cli(['focus', agent.pane], { env })).toMatchObject({ exitCode: 0 });
    await expect.poll(() => stage.tmux('list-clients', '-F', '#{pane_id}')).toBe(agent.pane);
  });

  it('jumps from its menu, for panels that deliver no click', async () => {
    const { stage, desktop, tint, terminal } = await useScene();
    await stage.open(SHELL);
    const agent = await stage.agent({ shows: BLOCKED });
    await terminal('main');
    await startApp(stage, desktop);
    await expect.poll(tint).toBe('red');
    const popups = () => desktop.xdotool('search', '--onlyvisible', '--name', '');
    const before = await popups();
    await desktop.clickTray(3);
    await until('the menu', async () => (await popups()) !== before);
    await desktop.xdotool('key', 'Down', 'Down', 'Return');
    await expect.poll(() => stage.format('main:', '#{pane_id}')).toBe(agent.pane);
  });
});

describe('its windows', SLOW, () => {
  it('opens the popover by the icon, jumps with the keyboard, and closes on Esc and blur', async () => {
    const { stage, desktop, terminal } = await useScene();
    await stage.agent({ name: 'alpha' });
    const beta = await stage.agent({ name: 'beta' });
    const window = await terminal('main');
    const { popover, popoverState, openPopover } = await driveApp(stage, desktop);
    const visible = async () => (await popoverState()).visible;

    await openPopover();
    const { x, y, width } = await popoverState();
    expect([x + width, width]).toEqual([1274, 480]);
    expect(y).toBeLessThan(50);
    await desktop.xdotool('type', 'beta');
    await expect.poll(() => popover.locator('[data-agent]').count()).toBe(1);
    await desktop.xdotool('key', 'Return');
    await expect.poll(desktop.activeWindow).toBe(window);
    await expect.poll(() => stage.format('main:', '#{pane_id}')).toBe(beta.pane);

    expect(await stage.cli([])).toMatchObject({ exitCode: 0 });
    await until('a second start to open it', async () => (await popoverState()).focused);
    await desktop.xdotool('key', 'Escape');
    await expect.poll(visible).toBe(false);
    await openPopover();
    await desktop.xdotool('windowactivate', window);
    await expect.poll(visible).toBe(false);
  });

  it('opens by the icon at 200% scale, with a request and its answers on the screen', async () => {
    const { stage, desktop } = await useScene();
    await stage.agent({ shows: BLOCKED });
    const flags = ['--force-device-scale-factor=2'];
    const { popover, popoverState, openPopover } = await driveApp(stage, desktop, flags);
    await openPopover();
    const allow = popover.getByRole('button', { name: 'Allow', exact: true });
    await expect.poll(() => allow.isEnabled()).toBe(true);
    const [{ x, y, width, height }, box] = [await popoverState(), await allow.boundingBox()];
    expect(await popover.evaluate('[devicePixelRatio, screen.width]')).toEqual([2, 640]);
    expect([x + width, width]).toEqual([634, 480]);
    expect(y + height).toBeLessThanOrEqual(await popover.evaluate('screen.height'));
    expect(box.y + box.height).toBeLessThanOrEqual(height);
  });

  it('draws nothing while it is hidden, and is current when it opens', async () => {
    const { stage, desktop, tint } = await useScene();
    const agent = await stage.agent();
    const { popover, popoverState, openPopover, board } = await driveApp(stage, desktop);
    await openPopover();
    await popover.locator('[data-agent]').waitFor();
    await desktop.xdotool('key', 'Escape');
    await until('it to hide', async () => !(await popoverState()).visible);

    agent.paint(BLOCKED);
    await expect.poll(tint).toBe('red');
    // The answer comes after all that was sent to the page before it.
    expect((await board()).worst).toBe('blocked');
    const need = popover.locator('.need[data-state=blocked]');
    expect(await need.count()).toBe(0);
    await openPopover();
    await need.waitFor();
  });

  it('waits for no beat to bring its rows up to date when it opens', async () => {
    const { stage, desktop } = await useScene();
    stage.configure({ pollIntervalMs: 60_000 });
    const agent = await stage.agent({ shows: FINISHED, name: 'before' });
    const { popover, openPopover, board } = await driveApp(stage, desktop);
    await expect.poll(board).toMatchObject({ agents: [{ name: 'before' }] });
    await stage.tmux('rename-window', '-t', agent.pane, 'after');
    await openPopover();
    await expect.poll(() => popover.locator('[data-agent]').textContent()).toContain('after');
  });

  it('says so when a jump fails', async () => {
    const { stage, desktop } = await useScene();
    await stage.agent();
    await stage.attach('main');
    const { popover, popoverState, openPopover } = await driveApp(stage, desktop);
    await openPopover();
    await popover.locator('[data-agent]').waitFor();
    await desktop.xdotool('key', 'Return');
    await popover
      .getByRole('alert')
      .filter({ hasText: /window/ })
      .waitFor();
    await expect.poll(popoverState).toMatchObject({ visible: true });
  });

  it('confines its pages, and checks what they ask', async () => {
    const { stage, desktop } = await useScene();
    const { app, popover } = await driveApp(stage, desktop);
    const request = (name, payload?) =>
      popover.evaluate(
        ([name, payload]) => window.panelight.request(name, payload),
        [name, payload],
      );
    expect(await request('toString')).toEqual({ ok: false, message: 'Unknown request.' });
    expect(await request('jump', { id: 3 })).toMatchObject({
      ok: false,
      message: expect.stringMatching(/^id: /),
    });
    expect(await popover.evaluate('[typeof require, typeof process]')).toEqual([
      'undefined',
      'undefined',
    ]);
    await expect(popover.addScriptTag({ content: 'window.ran = true' })).rejects.toThrow(
      /Content Security Policy/,
    );
    expect(await popover.evaluate("window.open('about:blank')")).toBeNull();
    const preferences = await app.evaluate(({ webContents }) =>
      webContents.getAllWebContents().map((page) => page.getLastWebPreferences()),
    );
    expect(preferences).toMatchObject([
      { sandbox: true, contextIsolation: true, nodeIntegration: false },
    ]);
  });

  it('saves a preference beside what the person wrote, and never over a broken file', async () => {
    const { stage, desktop } = await useScene();
    const real = join(stage.dir, 'dotfiles.json');
    writeFileSync(real, '\uFEFF{\r\n"mine": 1, "sound": false}\r\n');
    rmSync(stage.settingsFile);
    symlinkSync(real, stage.settingsFile);
    await stage.agent();
    const { popover, page } = await driveApp(stage, desktop);
    await popover.evaluate("window.panelight.request('openPreferences')");
    const preferences = await page('preferences');
    await preferences.getByRole('tab', { name: 'Agents' }).click();
    await preferences.getByRole('switch', { name: /Claude Code/ }).click();
    await expect.poll(() => stage.format('main:', '#{@agent-state}')).toBe('');
    await expect
      .poll(() => JSON.parse(readFileSync(real, 'utf8')))
      .toEqual({ version: 1, mine: 1, sound: false, kinds: { claude: { enabled: false } } });

    writeFileSync(real, '{ "sound": ');
    await preferences
      .getByText(/not valid JSON/)
      .first()
      .waitFor();
    const refusal = await preferences.evaluate("window.panelight.request('saveSettings', {})");
    expect(refusal).toMatchObject({
      ok: false,
      message: expect.stringContaining(stage.settingsFile),
    });
    expect(readFileSync(real, 'utf8')).toBe('{ "sound": ');
  });

  it('offers the demo when there is no server, and leaves nothing behind', async () => {
    const { stage, desktop, tint } = await useScene();
    const { popover, openPopover } = await driveApp(stage, desktop);
    await openPopover();
    await popover.getByRole('button', { name: /demo/i }).click();
    await expect.poll(tint).toBe('red');
    const { value } = await popover.evaluate("window.panelight.request('getView')");
    const { socket } = value.board.agents[0].tmux;
    await popover.evaluate("window.panelight.request('stopDemo')");
    await expect.poll(tint).not.toBe('red');
    expect(existsSync(socket)).toBe(false);
  });
});
