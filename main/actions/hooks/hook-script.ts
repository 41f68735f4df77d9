// The hook entries that go into an agent's settings, and the script that they run.
import { dirname, join, resolve } from 'node:path';
import type { HookSetup } from '../../agents/definition';
import { builtInKind, KINDS_WITH_HOOKS } from '../../agents/kinds';
import { CHANNEL_SCRIPT_NAME } from '../../agents/records/waiting-hooks';
import { shellQuote } from '../../hosts/shell';

/** Every hook of Panelight's has this in the name of its script, wherever its folder is. */
export const SCRIPT_NAME = 'panelight-hook.sh';

/** The id comes first. After it can come all that a tool printed. */
const MAX_INPUT_BYTES = 2 ** 20;

/**
 * It writes what `report` would, in plain sh, since starting Node.js would hold up every tool call.
 * It names the agent by conversation and process, never by `TMUX_PANE`, which under Codex's daemon
 * is that of another pane.
 */
export const SCRIPT = String.raw`#!/bin/sh
# Panelight's hook, version 1. Arguments: a state, and the agent's pid. It keeps nothing of stdin
# but the conversation's id.
folder=${'${0%/*}'}/../reports
id=$(head -c ${MAX_INPUT_BYTES} | LC_ALL=C sed -n 's/"session_id" *: *"\([A-Za-z0-9_-]\{1,80\}\)".*/"id:\1/; s/.*"id:\([A-Za-z0-9_-]*\)$/\1/p')
cat >/dev/null
id=${'${id%%[!A-Za-z0-9_-]*}'}
[ -n "$id" ] || exit 0
state=$1 interrupted=false pid=$2 report=$folder/$id.json
draft=$report.tmp-$$
case $state in
  ended) rm -f "$report"; exit 0 ;;
  interrupted) state=idle interrupted=true ;;
esac
case $pid in '' | *[!0-9]*) pid=0 ;; esac
umask 077
[ -d "$folder" ] || mkdir "$folder"
printf '{"version":1,"state":"%s","interrupted":%s,"conversation":"%s","pid":%s}\n' \
  "$state" "$interrupted" "$id" "$pid" >"$draft" && mv -f "$draft" "$report" ||
  rm -f "$draft" "$report" # On a full disk, no report is better than the one before.
exit 0
`;

export function hookSetupOf(kind: string): HookSetup {
  const hooks = builtInKind(kind)?.hooks;
  if (hooks) return hooks;
  throw new Error(`There are no hooks for "${kind}", only for: ${KINDS_WITH_HOOKS.join(', ')}.`);
}

export function hookFileOf(kind: string, env: NodeJS.ProcessEnv, home: string): string {
  const { folderVariable, defaultFolder, name } = hookSetupOf(kind).file;
  return resolve(env[folderVariable] || join(home, defaultFolder), name);
}

type HookEntry = [event: string, entry: object];

/** For each event, the hook that reports the state, and beside it that of the kind's channel. */
export function hookEntries(kind: string, script: string, withChannel = true): HookEntry[] {
  const { events, channel } = hookSetupOf(kind);
  const channelScript = join(dirname(script), CHANNEL_SCRIPT_NAME);
  return events.map(([event, state, matcher]) => {
    const hooks = [hookOf(script, state, '>/dev/null 2>&1', 3)];
    for (const [name, argument, seconds] of withChannel ? (channel?.events ?? []) : []) {
      if (name === event) hooks.push(hookOf(channelScript, argument, '2>/dev/null', seconds));
    }
    return [event, { ...(matcher && { matcher }), hooks }];
  });
}

/** With the script gone, a hook still takes its input, prints nothing and succeeds. */
function hookOf(script: string, argument: string, redirects: string, timeout: number): object {
  const command = `/bin/sh ${shellQuote(script)} ${argument} "$PPID" ${redirects} || cat >/dev/null`;
  return { type: 'command', command, timeout };
}
