import type { ScriptableTerminal } from './applescript';

export const terminalApp = {
  name: 'Terminal',
  bundleId: 'com.apple.Terminal',
  process: /\/Terminal\.app\/Contents\/MacOS\//,

  // Some windows, such as Settings, have no tabs to ask for.
  raise: `on run argv
  if application id "com.apple.Terminal" is not running then return ""
  tell application id "com.apple.Terminal"
    repeat with aWindow in windows
      set itsTabs to {}
      try
        set itsTabs to tabs of aWindow
      end try
      repeat with aTab in itsTabs
        if tty of aTab is (item 1 of argv) then
          set windowId to id of aWindow
          set selected of aTab to true
          set miniaturized of window id windowId to false
          set frontmost of window id windowId to true
          activate
          return "raised"
        end if
      end repeat
    end repeat
  end tell
  return ""
end run`,

  frontTty: `if application id "com.apple.Terminal" is not running then return ""
tell application id "com.apple.Terminal" to return tty of selected tab of front window`,

  open: `on run argv
  tell application id "com.apple.Terminal"
    do script ("exec " & item 1 of argv)
    activate
  end tell
end run`,
} satisfies ScriptableTerminal;
