import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { clip, oneLine } from '../../main/model/text';
import { literal } from '../../main/tmux/syntax';
import { createScene, driveApp } from '../support/app';
import { ACTIVE, awkwardTexts } from '../support/awkward';
import { asking, CLI, WORKING } from '../support/stage';
import { until } from '../support/until';

const [sessions, windows, folders, titles, commands] = [1, 2, 3, 4, 5].map(awkwardTexts);
const ENTITIES = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

/** tmux reads a new name as a format. */
const forTmux = (name: string) => name.replace(/#(?!\[)/g, '##');

it('shows odd names, titles, paths and questions as text on every surface', async () => {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  const { stage, desktop } = scene;
  stage.configure({
    pollIntervalMs: 250,
    alerts: { command: stage.alertCommand },
    statusLine: { markers: 'all', statusRight: true, jumpKeys: true },
  });
  await stage.open(['sleep', '999']);
  const client = await stage.attach('main');
  const watch = await stage.watch();
  const { app, popover, openPopover } = await driveApp(stage, desktop);
  await app.evaluate(({ Tray }) => {
    const { setContextMenu } = Tray.prototype;
    Tray.prototype.setContextMenu = function (menu) {
      globalThis.menuLabels = menu.items.map(({ label }) => label);
      setContextMenu.call(this, menu);
    };
  });
  await openPopover();

  const cases = [];
  for (const [at, folder] of folders.entries()) {
    const cwd = stage.folder(folder);
    const agent = await stage.agent({ session: `s${at}`, cwd });
    await stage.tmux('rename-session', '-t', agent.pane, '--', forTmux(sessions[at]));
    // A window's name goes before a title, so each is the agent's name in turn.
    if (at % 2) await stage.tmux('rename-window', '-t', agent.pane, '--', forTmux(windows[at]));
    const command = oneLine(commands[at]);
    // A control character would end the sequence that sets the title.
    const title = `✳ ${titles[at].replace(/\p{Cc}/gu, ' ')}`;
    const dialog = { ...asking(command), title };
    agent.paint(dialog);

    const alert = await until('the alert command', () => stage.alerts()[at]);
    const session = await stage.format(agent.pane, '#{session_name}');
    await watch.reaches(agent, 'blocked');
    await expect
      .poll(() => watch.agentIn(agent))
      .toMatchObject({ cwd, name: alert.agents[0].name, tmux: { session } });
    const row = watch.agentIn(agent);
    expect(row.name).toContain(String(at));
    expect(row.question.text).toContain(command);
    const name = oneLine(`${folder}/${row.name}`);
    cases.push({ agent, dialog, command, cwd, session, name });

    expect(alert.agents).toMatchObject([{ project: cwd, tmux: { session } }]);
    expect(alert.title).toBe(`${clip(name, 48)} · claude needs you`);
    expect(alert.body).toContain(command);

    const banner = await until(
      'the banner',
      async () => (await desktop.notifications()).history[at],
    );
    expect(banner.summary).toBe(alert.title);
    expect(banner.body).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)/);
    expect(banner.body.replace(/&\w+;/g, (entity) => ENTITIES[entity])).toBe(alert.body);

    const entry = `[1] ${clip(oneLine(folder), 14)}/claude`;
    await expect.poll(client.statusLine).toContain(entry);
    const option = await stage.tmux('show-options', '-gv', '@panelight-queue');
    expect(option).toBe(`${literal(entry)} `);

    const labels: string[] = await app.evaluate(() => globalThis.menuLabels);
    expect(labels.join('\n')).toContain(clip(name, 32).replaceAll('&', '&&'));

    const need = popover.locator(`.need[data-agent="${row.id}"]`);
    const shown = await need.textContent();
    expect(oneLine(shown)).toContain(oneLine(row.name));
    expect(oneLine(shown)).toContain(command);
    expect(await need.locator('b').count()).toBe(0);
    // Inside a <bdi>, a change of direction reaches no other text.
    const outside = (await need.locator('bdi').allTextContents()).reduce(
      (rest, isolated) => rest.replace(isolated, ''),
      shown,
    );

    for (const text of [alert.title, alert.body, option, outside, ...labels])
      expect(text).not.toMatch(ACTIVE);
    // Several that wait at once would share one notification.
    agent.paint(WORKING);
    await need.waitFor({ state: 'detached' });
  }

  for (const { agent, dialog } of cases) agent.paint(dialog);
  await expect.poll(() => watch.board().queue).toHaveLength(cases.length);
  const live = await stage.open([process.execPath, CLI, 'watch']);
  await stage.tmux('resize-window', '-t', live.pane, '-x', '300');
  const [{ agents }, { stdout: table }] = await Promise.all([
    stage.status(),
    stage.cli(['status']),
  ]);
  expect(table).not.toMatch(ACTIVE);
  for (const { agent, command, cwd, session, name } of cases) {
    expect(agents.find(({ tmux }) => tmux.pane === agent.pane)).toMatchObject({
      cwd,
      tmux: { session },
    });
    const lineOf = (text: string) =>
      text.split('\n').find((line) => line.includes(` ${agent.pane} `));
    const drawn = await until('its row in `watch`', async () => {
      const line = lineOf(await stage.tmux('capture-pane', '-p', '-t', live.pane));
      return line.includes(command) && line;
    });
    for (const line of [lineOf(table), drawn]) {
      expect(line).toContain([...name].slice(0, 12).join(''));
      expect(line).toContain(command);
    }
  }

  const { stdout: chart } = await stage.cli(['timeline']);
  expect(chart).not.toMatch(ACTIVE);
  for (const { agent, command, cwd, name } of cases) {
    const [{ stdout: shown }, { stdout: explained }] = await Promise.all([
      stage.cli(['show', agent.pane]),
      stage.cli(['explain', agent.pane]),
    ]);
    expect(chart).toContain([...name].slice(0, 12).join(''));
    expect(shown).toContain(oneLine(cwd));
    expect(explained).toContain(command);
    expect(shown + explained).not.toMatch(ACTIVE);
  }

  const files = readdirSync(stage.dir, { recursive: true, encoding: 'utf8' });
  expect(files.filter((file) => basename(file) === 'ran')).toEqual([]);
}, 240_000);
