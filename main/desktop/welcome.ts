import { BrowserWindow, nativeTheme } from 'electron';
import { resource } from '../api/resources';
import { currentPlatform } from '../platform';
import { PAGE_ORIGIN } from './pages';

const { location, howToShow } = currentPlatform.tray;

const CONSENT = `<p style="display: flex; gap: 12px; align-items: center">
    <span>To take you to an agent’s tab, it needs to control your terminal.</span>
    <button name="do" value="consent" style="flex: none">Allow…</button>
  </p>`;

// The page runs no script: each button submits the form, and the URL says which was pressed.
const page = (asksConsent: boolean): string => `<!doctype html>
<meta charset="utf-8">
<title>Welcome to Panelight</title>
<link rel="stylesheet" href="${PAGE_ORIGIN}preferences/index.css">
<form action="${PAGE_ORIGIN}welcome" style="display: grid; gap: 10px; padding: 22px 24px">
  <h1 style="margin: 0">Panelight is running</h1>
  <p>Its icon is ${location}. It changes colour when an agent needs you.</p>
  <p class="note">No icon? ${howToShow ?? 'Run <code>panelight doctor</code> to learn why.'} Starting Panelight again opens its list.</p>
  ${asksConsent ? CONSENT : ''}
  <p style="position: fixed; inset: auto 24px 22px; display: flex; gap: 8px; justify-content: end">
    <button name="do" value="test">Send a test notification</button>
    <button name="do" value="close" class="primary">Done</button>
  </p>
</form>`;

/** The first-run window, which says where the icon is. It does not take the keyboard focus. */
export async function showWelcome(onTest: () => void, onConsent?: () => void): Promise<void> {
  const window = new BrowserWindow({
    width: 420,
    height: onConsent ? 290 : 230,
    useContentSize: true,
    resizable: false,
    fullscreenable: false,
    show: false,
    icon: resource('icons/app.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#18191d' : '#fbfbfc',
    webPreferences: { sandbox: true, spellcheck: false },
  });
  window.webContents.on('will-navigate', (event) => {
    if (event.url.endsWith('do=test')) onTest();
    else if (event.url.endsWith('do=consent')) onConsent?.();
    else window.close();
  });
  await window.loadURL(`data:text/html,${encodeURIComponent(page(onConsent !== undefined))}`);
  window.showInactive();
}
