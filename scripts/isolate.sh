#!/bin/sh
# Runs a command where it sees only the processes that it starts, if this system allows that.
# The inner shell stays as process 1, to reap orphans; all that is left ends with it.
if [ -z "$PANELIGHT_ISOLATED" ] && unshare -pf --mount-proc true 2>/dev/null; then
  export PANELIGHT_ISOLATED=1
  exec unshare -pf --mount-proc --kill-child sh -c '"$@"; exit $?' sh "$@"
fi
exec "$@"
