// A stand-in for the main process: it shows one page, feeds it views and records its requests.
import { join } from 'node:path';
import { app, BrowserWindow, ipcMain } from 'electron';
import { REQUEST_CHANNEL, SHOWN_CHANNEL, VIEW_CHANNEL } from '../../../main/model/ipc-channels';
import { OPERATIONS } from '../../../main/model/api';
import { applyPatch } from '../../../main/model/settings-patch';
import { describeFault, settingsSchema } from '../../../main/model/settings';

const POPOVER = { width: 480, height: 640, frame: false };
const PREFERENCES = { width: 820, height: 620, frame: false };

/** The requests whose reply is a list. */
const LISTS = ['tryKind', 'launches', 'savedActions', 'knownHosts', 'getHooks'];

const page = process.env.PAGE;
// On a person's own display, their keys and pointer must not reach the page.
const isShared = process.env.SHARED_DISPLAY === '1';
let window: BrowserWindow;

app.setPath('userData', join(__dirname, 'profile'));

const host = {
  view: null,
  requests: [],
  /** Outcomes by request name, in place of plain success. */
  replies: {},
  push(view) {
    host.view = view;
    window.webContents.send(VIEW_CHANNEL, JSON.stringify(view));
  },
  show() {
    window.show();
    window.webContents.send(SHOWN_CHANNEL);
  },
  async load(view) {
    Object.assign(host, { view, requests: [], replies: {} });
    await window.loadFile(join(__dirname, page, 'index.html'));
  },
};
Object.assign(globalThis, { host });

ipcMain.handle(REQUEST_CHANNEL, (_event, name, payload) => {
  const parsed = OPERATIONS[name].payload.safeParse(payload);
  if (!parsed.success) return { ok: false, message: describeFault(parsed.error) };
  host.requests.push({ name, payload });
  if (name in host.replies) return host.replies[name];
  if (name === 'getView') return { ok: true, value: host.view };
  if (LISTS.includes(name)) return { ok: true, value: [] };
  if (name === 'getUnsaved') return { ok: true, value: {} };
  if (name === 'saveSettings') {
    const settings = settingsSchema.parse(applyPatch(host.view.settings, payload));
    host.push({ ...host.view, settings });
  }
  if (name === 'resizePopover') {
    window.setContentSize(POPOVER.width, Math.min(payload.height, POPOVER.height));
  }
  return { ok: true, value: undefined };
});

void app.whenReady().then(() => {
  window = new BrowserWindow({
    ...(page === 'popover' ? POPOVER : PREFERENCES),
    // Clear of the X pointer, which rests in the middle of the screen.
    x: 0,
    y: 0,
    focusable: !isShared,
    webPreferences: { sandbox: true, preload: join(__dirname, 'preload.js') },
  });
  if (isShared) window.setIgnoreMouseEvents(true);
  // The next test gets a fresh page, even if this one holds a draft.
  window.webContents.on('will-prevent-unload', (event) => event.preventDefault());
  void window.loadURL('about:blank');
});
