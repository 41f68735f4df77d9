// The files by which a desktop starts a program at login.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { escapeMarkup } from '../alerts/fallback-sender';
import { writeAtomically } from '../store/atomic-write';

export const APP_ID = 'app.panelight.Panelight';

export interface LoginFile {
  path: string;
  text: string;
}

export function autostartEntry(configFolder: string, argv: string[]): LoginFile {
  // Escaped twice: once as a quoted argument, and once as a value in the file.
  const quote = (word: string): string =>
    `"${word.replace(/["`$\\]/g, '\\$&')}"`
      .replaceAll('\\', '\\\\')
      .replaceAll('\n', '\\n')
      .replaceAll('%', '%%');
  return {
    path: join(configFolder, 'autostart', `${APP_ID}.desktop`),
    text: `[Desktop Entry]
Type=Application
Name=Panelight
Comment=Tells you which coding agent in tmux needs you
Exec=${argv.map(quote).join(' ')}
Terminal=false
`,
  };
}

/** launchd throttles a job that is not marked as interactive. */
export function launchAgent(home: string, argv: string[]): LoginFile {
  const element = (word: string): string => `<string>${escapeMarkup(word)}</string>`;
  return {
    path: join(home, 'Library/LaunchAgents', `${APP_ID}.plist`),
    text: `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>${APP_ID}</string>
  <key>ProgramArguments</key><array>${argv.map(element).join('')}</array>
  <key>RunAtLoad</key><true/>
  <key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`,
  };
}

export function setLoginFile({ path, text }: LoginFile, on: boolean): void {
  if (on) writeAtomically(path, text, { mode: 0o644 });
  else rmSync(path, { force: true });
}
