import type { ScriptableTerminal } from './applescript';

export const ghostty = {
  name: 'Ghostty',
  bundleId: 'com.mitchellh.ghostty',
  process: /\.app\/Contents\/MacOS\/ghostty$/,
  // Its terminals have a tty only after version 1.3.1.
  partlyScriptable: true,

  raise: `on run argv
  if application id "com.mitchellh.ghostty" is not running then return ""
  tell application id "com.mitchellh.ghostty"
    repeat with aTerminal in terminals
      if tty of aTerminal is (item 1 of argv) then
        focus aTerminal
        activate
        return "raised"
      end if
    end repeat
  end tell
  return ""
end run`,

  frontTty: `if application id "com.mitchellh.ghostty" is not running then return ""
tell application id "com.mitchellh.ghostty" to return tty of focused terminal of selected tab of front window`,
} satisfies ScriptableTerminal;
