// Which of an agent's hook events mean which state, and the script that they run.
import { join, resolve } from 'node:path';
import { shellQuote } from '../../hosts/shell';
import type { HookKind } from '../../model/conversations';

/** `ended` takes the report away. */
type Meaning = 'working' | 'blocked' | 'idle' | 'error' | 'interrupted' | 'ended';
type HookEvent = [event: string, meaning: Meaning, matcher?: string];

const TURN: HookEvent[] = [
  ['UserPromptSubmit', 'working'],
  ['PermissionRequest', 'blocked'],
  ['PostToolUse', 'working'],
  ['Stop', 'idle'],
  ['SessionEnd', 'ended'],
];

const EVENTS: Record<HookKind, HookEvent[]> = {
  claude: [
    ...TURN,
    ['PostToolUseFailure', 'working'],
    ['StopFailure', 'error'],
    ['Elicitation', 'blocked'],
    ['ElicitationResult', 'working'],
    // The reminder a minute after a turn. It asks nothing.
    ['Notification', 'idle', 'idle_prompt'],
  ],
  codex: [...TURN, ['Interrupt', 'interrupted']],
};

/** Every hook of Panelight's names this file, wherever its folder is. */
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

export function hookFileOf(kind: HookKind, env: NodeJS.ProcessEnv, home: string): string {
  return kind === 'claude'
    ? resolve(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json')
    : resolve(env.CODEX_HOME || join(home, '.codex'), 'hooks.json');
}

/** With the script gone, a hook still takes its input, prints nothing and succeeds. */
export function hookEntries(kind: HookKind, script: string): [event: string, entry: object][] {
  return EVENTS[kind].map(([event, meaning, matcher]) => {
    const command = `/bin/sh ${shellQuote(script)} ${meaning} "$PPID" >/dev/null 2>&1 || cat >/dev/null`;
    return [
      event,
      { ...(matcher && { matcher }), hooks: [{ type: 'command', command, timeout: 3 }] },
    ];
  });
}
