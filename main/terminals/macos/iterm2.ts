import type { ScriptableTerminal } from './applescript';

export const iterm2 = {
  name: 'iTerm2',
  bundleId: 'com.googlecode.iterm2',
  // Shells are children of iTermServer, which outlives a restart of the app.
  process: /\/(iTerm2|iTermServer[^/]*)$/,

  // The window goes by its id, since restoring or selecting one renumbers them all.
  raise: `on run argv
  if application id "com.googlecode.iterm2" is not running then return ""
  tell application id "com.googlecode.iterm2"
    repeat with aWindow in windows
      repeat with aTab in tabs of aWindow
        repeat with aSession in sessions of aTab
          if tty of aSession is (item 1 of argv) then
            set windowId to id of aWindow
            select aSession
            select aTab
            set miniaturized of window id windowId to false
            select window id windowId
            activate
            return "raised"
          end if
        end repeat
      end repeat
    end repeat
  end tell
  return ""
end run`,

  // Pane numbers repeat across tmux servers, so a tab is selected only if it is the only match.
  raisePane: `on run argv
  if application id "com.googlecode.iterm2" is not running then return ""
  tell application id "com.googlecode.iterm2"
    set matchCount to 0
    repeat with aWindow in windows
      repeat with aTab in tabs of aWindow
        repeat with aSession in sessions of aTab
          tell aSession to set paneNumber to (variable named "tmuxWindowPane")
          if (paneNumber as text) is (item 1 of argv) then
            set matchCount to matchCount + 1
            set {windowId, foundTab, foundSession} to {id of aWindow, contents of aTab, contents of aSession}
          end if
        end repeat
      end repeat
    end repeat
    if matchCount is not 1 then return ""
    select foundSession
    select foundTab
    set miniaturized of window id windowId to false
    select window id windowId
    activate
    return "raised"
  end tell
end run`,

  frontTty: `if application id "com.googlecode.iterm2" is not running then return ""
tell application id "com.googlecode.iterm2" to return tty of current session of current window`,

  open: `on run argv
  tell application id "com.googlecode.iterm2"
    create window with default profile command (item 1 of argv)
    activate
  end tell
end run`,
} satisfies ScriptableTerminal;
