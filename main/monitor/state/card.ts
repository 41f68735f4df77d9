// Puts together who and where an agent is, from its process, its pane and its own records.
import { modeShown } from '../../agents/launch/modes';
import type { Card } from '../../model/card';
import { lastSegment } from '../../model/wording';
import type { Follower } from '../evidence/records-source';
import type { HeadlessAgent } from '../discovery/headless-finder';
import type { PaneAgent } from '../evidence/screen-source';

// With automatic renaming off, a window keeps the name of the shell that it began with.
const SHELL_NAME = /^-?(?:(?:ba|z|fi|da|k|c|tc)?sh|nu)$/;

type Learnt = Pick<
  Card,
  'title' | 'repository' | 'branch' | 'conversation' | 'record' | 'env' | 'launch' | 'lastPromptAt'
>;

/**
 * A conversation stays on the card while its source is silent, as when the agent is exiting,
 * unless the pane's title shows that it has moved on to another.
 */
function learnt(
  follower: Follower | undefined,
  shown: string | null,
  old: Card | undefined,
): Learnt {
  const native = follower?.finding.native;
  const moved = shown !== null && old?.title && !old.title.startsWith(shown.replace(/\W+$/, ''));
  const same = native ? native.conversation === old?.conversation : !moved || follower?.isFresh;
  const kept = same ? old : undefined;
  const checkout = follower?.checkout === undefined ? old : follower.checkout;
  return {
    title: native?.title ?? (native ? kept?.title : (kept?.title ?? shown)) ?? null,
    repository: checkout?.repository ?? null,
    branch: checkout?.branch ?? null,
    conversation: native?.conversation ?? kept?.conversation ?? null,
    record: native?.record ?? kept?.record ?? null,
    env: (follower?.isFresh ? old?.env : follower?.env) ?? {},
    launch: follower?.launch ?? old?.launch ?? null,
    lastPromptAt: native?.lastPromptAt ?? kept?.lastPromptAt ?? null,
  };
}

export function paneCard(
  { kind, tmux, pane, process, project, screen }: PaneAgent,
  server: string,
  shownTitle: string | null,
  follower: Follower | undefined,
  old: Card | undefined,
): Card {
  const known = learnt(follower, shownTitle, old);
  const { windowName } = pane;
  const chosen =
    windowName && !SHELL_NAME.test(windowName) && ![kind.id, pane.command].includes(windowName);
  const [place] = pane.places;
  return {
    ...known,
    kind: kind.id,
    host: tmux.host.name,
    name: chosen ? windowName : (shownTitle ?? known.title ?? (lastSegment(pane.cwd) || kind.id)),
    cwd: pane.cwd || (old?.cwd ?? null),
    project: project ?? old?.project ?? null,
    mode: modeShown(kind, screen, old?.mode ?? null),
    log: null,
    child: false,
    ancestors: [],
    process: process && { pid: process.pid, started: process.started },
    place: {
      socket: tmux.socket,
      server,
      session: place.sessionName,
      window: place.windowIndex,
      pane: pane.id,
      paneIndex: pane.index,
      panePid: pane.pid,
    },
  };
}

export function strayCard(
  stray: HeadlessAgent,
  follower: Follower | undefined,
  old: Card | undefined,
): Card {
  const { kind, host, process, cwd, project, log, child, ancestors } = stray;
  const known = learnt(follower, null, old);
  return {
    ...known,
    ...{ cwd, project, log, child, ancestors },
    kind: kind.id,
    host: host.name,
    name: stray.name ?? known.title ?? (lastSegment(cwd ?? '') || kind.id),
    process: { pid: process.pid, started: process.started },
    mode: null,
    place: null,
  };
}
