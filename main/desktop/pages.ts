// Serves the popover's and the preferences' pages, and sandboxes them.
import { readFile } from 'node:fs/promises';
import {
  app,
  BrowserWindow,
  nativeTheme,
  protocol,
  session,
  type BrowserWindowConstructorOptions,
} from 'electron';
import { resource } from '../api/resources';
import type { View } from '../model/ipc';
import { VIEW_CHANNEL } from '../model/ipc-channels';

const SCHEME = 'panelight';
export const PAGE_ORIGIN = `${SCHEME}://app/`;
const PAGE_FILE = /^(?:popover|preferences)\/(?:index|chunk-\w+)\.(html|js|css)$/;
const TYPES: Record<string, string> = { html: 'text/html', js: 'text/javascript', css: 'text/css' };
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Call before the app is ready. Registers the pages' scheme, and blocks all navigation. */
export function declarePages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true } },
  ]);
  // Blocks all of Chromium's network access, including its own background requests.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export function servePages(): void {
  const pages = session.defaultSession;
  pages.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  pages.setPermissionCheckHandler(() => false);
  // The spell checker would download dictionaries.
  pages.setSpellCheckerLanguages([]);
  pages.setSpellCheckerEnabled(false);
  protocol.handle(SCHEME, async ({ url }) => {
    const [file, extension = ''] = PAGE_FILE.exec(url.replace(PAGE_ORIGIN, '')) ?? [];
    if (file === undefined) return new Response(null, { status: 404 });
    return new Response(await readFile(resource(`renderer/${file}`), 'utf8'), {
      headers: {
        'Content-Type': `${TYPES[extension]}; charset=utf-8`,
        'Content-Security-Policy': POLICY,
      },
    });
  });
}

/** A hidden, sandboxed window on one page. */
export function openPage(
  page: 'popover' | 'preferences',
  options: BrowserWindowConstructorOptions,
): { window: BrowserWindow; loaded: Promise<void> } {
  const window = new BrowserWindow({
    ...options,
    show: false,
    icon: resource('icons/app.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#18191d' : '#fbfbfc',
    webPreferences: {
      preload: resource('preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  // The caller opens a new window when it next needs one.
  window.webContents.on('render-process-gone', () => window.destroy());
  const loaded = window.loadURL(`${PAGE_ORIGIN}${page}/index.html`).catch((error: unknown) => {
    if (!window.isDestroyed()) console.error(error);
  });
  return { window, loaded };
}

export function sendView(window: BrowserWindow, view: View): void {
  window.webContents.send(VIEW_CHANNEL, JSON.stringify(view));
}
