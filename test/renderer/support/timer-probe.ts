// Prints how many timers the popover runs as its window is shown and hidden.
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { app, BrowserWindow, ipcMain } from 'electron';
import { REQUEST_CHANNEL, SHOWN_CHANNEL } from '../../../main/model/ipc-channels';
import { board, MORNING, view } from './views';

const REPLIES = { getView: view({ board: board(MORNING) }), launches: [] };

ipcMain.handle(REQUEST_CHANNEL, (_event, name) => ({ ok: true, value: REPLIES[name] }));

void app.whenReady().then(async () => {
  const window = new BrowserWindow({
    show: false,
    webPreferences: { sandbox: true, preload: join(__dirname, 'timer-preload.js') },
  });
  const ask = (script) => window.webContents.executeJavaScript(script);
  async function timersOnce(condition) {
    while (!(await ask(`Boolean(${condition})`))) await delay(20);
    return ask('timers.size');
  }

  await window.loadFile(join(__dirname, 'popover/index.html'));
  const neverShown = await timersOnce('document.querySelector("time")');
  await ask('void panelight.onShown(() => (window.shown = true))');
  window.show();
  window.webContents.send(SHOWN_CHANNEL);
  const shown = await timersOnce('window.shown && !document.hidden');
  window.hide();
  const hidden = await timersOnce('document.hidden');
  process.stdout.write(JSON.stringify({ neverShown, shown, hidden }), () => app.quit());
});
