import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createScene, driveApp } from '../support/app';
import { BLOCKED, CLI, FINISHED, isolated, type Stage } from '../support/stage';
import { until } from '../support/until';

async function useScene() {
  const scene = await createScene();
  onTestFinished(() => scene.end());
  return scene;
}

/** A web server of the test's own, which notes who calls. */
async function useServer() {
  const server = createServer((_request, response) => response.end());
  const callers = [];
  server.on('connection', (socket) => callers.push(socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, callers };
}

describe('what is stored', { timeout: 120_000 }, () => {
  it('is for the user alone, in the usual folders and whatever the umask', async () => {
    const { stage, desktop } = await useScene();
    const before = process.umask(0);
    onTestFinished(() => void process.umask(before));
    const agent = await stage.agent();
    const env = { ...stage.env, PANELIGHT_HOME: '' };
    const cli = (args: string[], input?: string) => stage.cli(args, { env, input });
    const [state, config] = ['.local/share', '.config'].map((at) =>
      join(stage.dir, at, 'panelight'),
    );

    // The command line comes first, since Electron would make the state folder private itself.
    await cli(['label', agent.pane, 'mine']);
    await cli(['report', 'working', agent.pane]);
    await cli(['send', 'nobody', '-'], 'a secret');
    await cli(['hooks', 'install', 'claude', '--yes']);
    await cli(['timeline', '--clear']);
    const hook = [join(state, 'hooks/panelight-hook.sh'), 'idle', '1'];
    await execa('sh', hook, { input: '{"session_id":"abc"}' });
    const { popover } = await driveApp({ ...stage, env }, desktop);
    await popover.evaluate("window.panelight.request('saveSettings', { findHeadless: false })");
    agent.paint(BLOCKED);
    await until('the history', () => fs.readdirSync(join(state, 'history')).length > 1);
    await cli(['focus', '--next']);

    const paths = [state, config].flatMap((folder) => [
      folder,
      ...fs
        .readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .map((name) => join(folder, name)),
    ]);
    const names = [
      ...['facts.json', 'owner.json', 'setup.json', 'walk.json', 'unsent.txt', 'panelight.log'],
      ...['inbox', 'turns', 'reports/abc.json', 'history/cleared.json', 'electron'],
    ];
    expect(paths).toEqual(
      expect.arrayContaining([
        join(config, 'settings.json'),
        ...names.map((name) => join(state, name)),
      ]),
    );
    // Chromium chooses the modes of its own files, inside a folder that nobody else can enter.
    const ours = paths.filter((path) => !path.startsWith(join(state, 'electron/')));
    expect(ours.filter((path) => fs.lstatSync(path).mode & 0o077)).toEqual([]);
  });
});

describe('what is sent', { timeout: 120_000 }, () => {
  /** Notes each use of an internet address by a command and all that it starts. */
  function tracer(stage: Stage, name: string) {
    const log = join(stage.dir, `${name}.trace`);
    const calls = 'trace=connect,bind,sendto,sendmsg,sendmmsg';
    return {
      // `-D` keeps the command as the child, so that it gets the signals.
      via: [
        ...(isolated ? ['unshare', '--net'] : []),
        'strace',
        '-Df',
        '--seccomp-bpf',
        '-e',
        calls,
        '-o',
        log,
      ],
      uses: () => fs.readFileSync(log, 'utf8').match(/^.*sa_family=AF_INET.*$/gm) ?? [],
    };
  }

  it('is nothing, by the app or `watch`, with the default settings', async () => {
    const { stage, desktop, tint } = await useScene();
    const [control, ofWatch, ofApp] = ['control', 'watch', 'app'].map((name) =>
      tracer(stage, name),
    );
    const call = `fetch('${(await useServer()).url}').catch(String)`;
    await execa(control.via[0], [
      ...control.via.slice(1),
      'sh',
      '-c',
      '"$@"; :',
      'sh',
      process.execPath,
      '-e',
      call,
    ]);
    await expect.poll(control.uses).toHaveLength(1);

    // Where the person's own agents can be seen, they must stay out of it.
    if (isolated) fs.rmSync(stage.settingsFile);
    const [first, second] = [await stage.agent({ shows: BLOCKED }), await stage.agent()];
    const banners = async () => (await desktop.notifications()).history;
    const watch = await stage.follow(['watch', '--json', '--notify'], {}, ofWatch.via);
    await expect.poll(banners).toHaveLength(1);
    await watch.stop();

    // Chromium's sandbox cannot be set up under a tracer.
    const env = { ...stage.env, ELECTRON_DISABLE_SANDBOX: '1' };
    const app = await desktop.launch([...ofApp.via, process.execPath, CLI], env);
    stage.onEnd(() => desktop.end(app));
    await expect.poll(tint).toBe('red');
    await desktop.clickTray();
    await expect.poll(() => desktop.xdotool('getactivewindow', 'getwindowname')).toBe('Panelight');
    await desktop.xdotool('type', 'a mispeled wrod');
    second.paint(BLOCKED);
    await expect.poll(banners).toHaveLength(2);
    for (const agent of [first, second]) agent.paint(FINISHED);
    await expect.poll(tint).toBe('blue');
    await desktop.end(app);
    expect([...ofWatch.uses(), ...ofApp.uses()]).toEqual([]);
  });

  it('is nothing by any window, which can neither leave, open another nor ask for a permission', async () => {
    const { stage, desktop } = await useScene();
    const { url, callers } = await useServer();
    // Only a first start has the welcome window.
    fs.rmSync(stage.settingsFile);
    const { app, popover, page } = await driveApp(stage, desktop);
    await popover.evaluate("window.panelight.request('openPreferences')");
    await Promise.all([page('preferences'), page('data:text/html')]);

    const outcomes = await app.evaluate(async ({ webContents }, url) => {
      const tryAll = async (contents) => {
        const run = (code: string) => contents.executeJavaScript(code, true);
        const { sandbox, contextIsolation, nodeIntegration } = contents.getLastWebPreferences();
        const outcome = {
          confined: sandbox && contextIsolation && !nodeIntegration,
          opened: await run(`window.open('${url}') !== null`),
          webview: await run("'loadURL' in document.createElement('webview')"),
          fetched: await run(`fetch('${url}', { mode: 'no-cors' }).then(() => true, () => false)`),
          notifications: await run('Notification.requestPermission()'),
          location: await run(
            "navigator.permissions.query({ name: 'geolocation' }).then(({ state }) => state)",
          ),
        };
        void run(`location.href = '${url}'`);
        const left = await new Promise((resolve) =>
          contents.once('will-navigate', (event) => resolve(!event.defaultPrevented)),
        );
        return { ...outcome, left };
      };
      return Promise.all(webContents.getAllWebContents().map(tryAll));
    }, url);
    const refused = { opened: false, webview: false, fetched: false, left: false };
    expect(outcomes).toEqual(
      Array(3).fill({ confined: true, ...refused, notifications: 'denied', location: 'denied' }),
    );

    // Chromium's background requests go the same way as this one.
    const own = await app.evaluate(({ net }, url) => net.fetch(url).then(String, String), url);
    expect(own).toContain('ERR_NAME_NOT_RESOLVED');
    expect(callers).toEqual([]);
  });
});
