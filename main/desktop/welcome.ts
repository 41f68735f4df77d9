import { BrowserWindow, nativeTheme } from 'electron';
import { resource } from '../api/resources';
import { currentPlatform } from '../platform';
import { PAGE_ORIGIN } from './pages';

// The page runs no script: each button submits the form, and the URL says which was pressed.
const PAGE = `<!doctype html>
<meta charset="utf-8">
<title>Welcome to Panelight</title>
<link rel="stylesheet" href="${PAGE_ORIGIN}preferences/index.css">
<form action="${PAGE_ORIGIN}welcome" style="display: grid; gap: 10px; padding: 22px 24px">
  <h1 style="margin: 0">Panelight is running</h1>
  <p>Its icon is ${currentPlatform.tray.location}. It changes colour when an agent needs you.</p>
  <p class="note">No icon? Run <code>panelight doctor</code> to learn why. Starting Panelight again opens its list.</p>
  <p style="position: fixed; inset: auto 24px 22px; display: flex; gap: 8px; justify-content: end">
    <button name="do" value="test">Send a test notification</button>
    <button name="do" value="close" class="primary">Done</button>
  </p>
</form>`;

/** The first-run window, which says where the icon is. It does not take the keyboard focus. */
export async function showWelcome(onTest: () => void): Promise<void> {
  const window = new BrowserWindow({
    width: 420,
    height: 230,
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
    else window.close();
  });
  await window.loadURL(`data:text/html,${encodeURIComponent(PAGE)}`);
  window.showInactive();
}
