// The hook that waits beside a dialog, so that the request can be answered by its id.

export const CHANNEL_SCRIPT = String.raw`#!/bin/sh
# Panelight's channel for answers, version 1. Arguments: ask, stop or end, and the agent's pid.
# With "ask" it keeps the request until its dialog closes, and prints the person's answer if that
# was given in Panelight. When it prints nothing, the dialog stays as it is.
umask 077
folder=${'${0%/*}'}/../requests
[ -d "$folder" ] || mkdir "$folder" || exit 1
own=$folder/$$ draft=$folder/$$.draft
trap 'rm -f "$draft" "$own.json" "$own.pipe" "$own.answer"' EXIT
trap 'exit 0' HUP INT TERM
cat >"$draft" || exit 0
field() { head -c 4096 "$draft" | LC_ALL=C grep -o "\"$1\" *: *\"\{0,1\}[A-Za-z0-9_.-]*" | sed 's/.*[": ]//;q'; }
id=$(field session_id) size=$(field context_window_size)
case $id in '' | *.*) exit 0 ;; esac
case $size in '' | *[!0-9]*) ;; *)
  printf '{"version":1,"model":"%s","size":%s}\n' "$(field model)" "$size" >"$folder/$id.window" ;;
esac

if [ "$1" != ask ]; then
  # A hook is not told when its request is allowed in the dialog, so it is ended with the turn.
  for pipe in "$folder/$id".*.pipe; do [ -p "$pipe" ] && echo 1<>"$pipe"; done
  [ "$1" = end ] && rm -f "$folder/$id.window"
  exit 0
fi

# A subagent's dialog opens only once this hook has ended.
LC_ALL=C grep -q '"agent_id" *:' "$draft" && exit 0
# Nor may it wait where no dialog opens at all, as with --print.
status=${'${CLAUDE_CONFIG_DIR:-$HOME/.claude}/sessions/${CLAUDE_PID:-$2}'}.json tries=0
until grep -q '"status" *: *"waiting"' "$status"; do
  [ -f "$status" ] && [ $((tries += 1)) -le 10 ] && sleep 0.1 || exit 0
done
own=$folder/$id.$$
rm -f "$own.pipe" "$own.answer"
mkfifo "$own.pipe" && exec 3<>"$own.pipe" && mv -f "$draft" "$own.json" || exit 0
read -r _ <&3
[ -f "$own.answer" ] && cat "$own.answer"
exit 0
`;
