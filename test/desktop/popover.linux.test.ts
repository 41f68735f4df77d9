// Where the popover opens and how it is reached, on real desktops.
import { _electron } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { driveApp } from '../support/app';
import { startDesktop } from '../support/desktop';
import { electronArgs, electronEnv, electronPath } from '../support/electron';
import { BLOCKED, ROOT } from '../support/stage';
import { startSway } from '../support/sway';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

it('opens beside a tray at the bottom left of X11, by its shortcut and by a click', async () => {
  const desktop = await startDesktop('none');
  onTestFinished(desktop.stop);
  const stage = useStage({ ...desktop.env, ...electronEnv });
  const tray = 'trayer --edge bottom --align left --widthtype pixel --width 120 --height 28';
  await desktop.launch(tray.split(' '));
  await until('the tray', () => desktop.xdotool('search', '--onlyvisible', '--class', 'trayer'));
  await stage.agent({ shows: BLOCKED });
  const { popover, popoverState, board } = await driveApp(stage, desktop);
  const icon = await until('the icon', desktop.trayIcon);
  await until('the need', async () => (await board()).queue.length > 0);
  const isBesideIcon = async () => {
    const { focused, x, y, height } = await popoverState();
    return focused && x < 20 && Math.abs(icon.y - y - height) < 40;
  };

  await desktop.xdotool('key', 'ctrl+alt+shift+k');
  await until('the popover beside the icon', isBesideIcon);
  await popover.getByText('npm run migrate').first().waitFor();

  // Electron remembers where the pointer last was over one of its windows.
  await desktop.xdotool('mousemove', 400, icon.y - 100, 'key', 'Escape');
  await until('it to hide', async () => !(await popoverState()).visible);
  await expect
    .poll(async () => (await popoverState()).visible || desktop.clickTray(), { interval: 1500 })
    .toBe(true);
  await until('the popover beside the icon', isBesideIcon);
});

it('is a floating window on Wayland, which comes to the workspace in use', async () => {
  const { env, run, focusedId } = await startSway();
  const stage = useStage({ ...env, ...electronEnv, XDG_SESSION_TYPE: 'wayland' });
  const app = await _electron.launch({
    executablePath: electronPath,
    args: [...electronArgs, '--disable-gpu', ROOT],
    env: stage.env,
  });
  stage.onEnd(() => app.close());
  await app.firstWindow();
  const nodesOf = (node) => [node, ...[...node.nodes, ...node.floating_nodes].flatMap(nodesOf)];
  const window = async () =>
    nodesOf(JSON.parse(await run('swaymsg', '-t', 'get_tree'))).find(
      (one) => one.name === 'Panelight',
    );
  const open = () => app.evaluate(({ app }) => void app.emit('second-instance'));

  await open();
  const shown = await until('the window', window);
  expect(shown).toMatchObject({ type: 'floating_con', shell: 'xdg_shell' });
  expect(shown.rect.height).toBeGreaterThan(500);

  await run('swaymsg', 'workspace 7');
  await open();
  await until('the focus', async () => (await window()).id === (await focusedId()));
  expect(await run('swaymsg', '-t', 'get_outputs')).toContain('"current_workspace": "7"');
});
