#!/bin/sh
# Stands in for an agent in the demo. Its arguments are steps, which it repeats.
# A recording is a file whose first line is the pane's title and whose rest is its screen.
here=$(dirname "$0")
stty -echo -icanon min 1
while :; do
  for step; do
    case $step in
      key) dd bs=4096 count=1 >/dev/null 2>&1 || exit ;;
      watched) until [ -n "$("$PANELIGHT_DEMO_TMUX" show-options -pqv -t "$TMUX_PANE" @panelight-state)" ]; do sleep 1; done ;;
      exit) exit ;;
      [0-9]*) sleep "$step" ;;
      *)
        file=$here/$(basename "$0")-$step.txt
        printf '\033]2;%s\007\033[H\033[2J%s' "$(head -n 1 "$file")" "$(tail -n +2 "$file")"
        ;;
    esac
  done
done
