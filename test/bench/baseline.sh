#!/bin/sh
# The plain method: each second, for each pane, walk its processes, capture it and search the text.
holds_agent() {
  case $(ps -o comm= -p "$1") in claude | codex | gemini | opencode) return 0 ;; esac
  for child in $(pgrep -P "$1"); do holds_agent "$child" && return 0; done
  return 1
}
while :; do
  tmux list-panes -a -F '#{pane_id} #{pane_pid}' | while read -r pane pid; do
    holds_agent "$pid" || continue
    screen=$(tmux capture-pane -p -t "$pane")
    echo "$screen" | grep -q 'Do you want' || echo "$screen" | grep -q 'esc to interrupt'
  done
  sleep 1
done
