#!/bin/sh
# Stands in for an agent in the demo. Its arguments are steps, which it repeats.
# A recording is a file whose first line is the pane's title and whose rest is its screen.
here=$(dirname "$0")

# A recording can have a .jsonl beside it: the agent's status, and then rows of its transcript.
write_records() {
  [ -f "$1" ] || [ -n "$has_records" ] || return 0
  has_records=yes status='{"status":"none"}' now=$(date +%s)000
  mkdir -p "$CLAUDE_CONFIG_DIR/sessions" "$CLAUDE_CONFIG_DIR/projects/demo"
  if [ -f "$1" ]; then
    status=$(head -n 1 "$1")
    tail -n +2 "$1" | while read -r row; do
      printf '{"cwd":"%s",%s\n' "$PWD" "${row#\{}"
    done >>"$CLAUDE_CONFIG_DIR/projects/demo/demo-$$.jsonl"
  fi
  printf '{"sessionId":"demo-%s","startedAt":%s,"promptedAt":%s,%s' $$ "$now" "$now" "${status#\{}" \
    >"$CLAUDE_CONFIG_DIR/sessions/$$.json"
}

has_records=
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
        write_records "${file%.txt}.jsonl"
        printf '\033]2;%s\007\033[H\033[2J%s' "$(head -n 1 "$file")" "$(tail -n +2 "$file")"
        ;;
    esac
  done
done
