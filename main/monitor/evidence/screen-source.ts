// Classifies a captured screen into evidence about the agent in that pane.
import {
  conversationEnd,
  dependsOnTime,
  hasLeftScreen,
  identifyByScreen,
  progressOf,
  wrappedKind,
  wrapping,
  type Context,
  type Kind,
} from '../../agents';
import type { ProcessNode } from '../../model/process';
import type { Capture } from '../../tmux/capture';
import type { Pane } from '../../tmux/listing';
import type { TmuxServer } from '../../tmux/server';
import type { PaneAgent } from '../discovery/found-agent';
import { shortHash } from '../short-hash';
import type { KindSet } from '../../agents/kind-set';
import { rowsThatMatter } from '../discovery/pane-limits';
import { resetTime } from './reset-time';
import { withScrolledPart } from './scrolled-request';
import { REDRAW_MS } from '../state/track';

/** What is kept of a pane from one poll to the next. */
export interface PaneMemory {
  pane: Pane;
  inspectedAt: number;
  /** When it was first found with its present command, folder and size. */
  placeChangedAt: number;
  /** What the process tree or a pin says. Behind a `relay`, such as ssh, only the screen can tell. */
  occupant: { kind: Kind; process: ProcessNode | null } | 'relay' | null;
  root: ProcessNode | null;
  project: string | null;
  changedAt: number;
  matchedAt: number;
  progressAt: number;
  resizedAt: number;
  agent: PaneAgent | null;
  /** The pane's title, the agent that set it, and when another first showed it. */
  titled: { title: string; agent: string; metAt?: number } | null;
}

export interface ScreenContext {
  tmux: TmuxServer;
  /** Tells one run of the tmux server from the next. */
  server: string;
  kinds: KindSet;
  lastKnown(agent: string): Context['previous'];
  earlierWithTitle(id: string, host: string, panePid: number, title: string | null): string | null;
  now: number;
}

// An agent behind a relay is gone once its screen has been gone for this long.
const RELAY_GRACE_MS = 2000;
// Progress is needed only to tell that an agent is stuck, which takes minutes.
const PROGRESS_EVERY_MS = 2000;
// By then an agent has set a title of its own, even if that is the same.
const SETS_TITLE_MS = 20_000;
const SHOWS_CONVERSATION = ['idle', 'error', 'retrying'];

export async function readScreen(
  entry: PaneMemory,
  screen: Capture,
  given: ScreenContext,
): Promise<PaneAgent | null> {
  const { tmux, kinds, now } = given;
  const { occupant, pane, project, agent: last } = entry;
  const unchanged = last?.screen.text === screen.text && last.screen.title === screen.title;
  if (last && !unchanged) entry.changedAt = now;
  const found = occupant === 'relay' ? kindBehindRelay(last, screen, kinds) : occupant?.kind;
  if (!found) return null;

  const process = occupant === 'relay' ? null : (occupant?.process ?? null);
  const id = last?.process === process ? last.id : idOf(process, pane, given);
  const context = {
    previous: given.lastKnown(id),
    changedAgoMs: now - entry.changedAt,
    process: process ?? entry.root ?? undefined,
  };
  if (entry.titled?.agent !== id && entry.titled?.title !== screen.title) {
    // The title was set before this process last saw the pane, so only stored cards tell by whom.
    const { title } = kinds.classify(found, { text: '', title: screen.title }, {});
    const agent =
      last?.id === id ? null : given.earlierWithTitle(id, tmux.host.name, pane.pid, title);
    if (agent !== null) entry.titled = { title: screen.title, agent };
  }
  const titledBy = entry.titled?.agent;
  const shown = {
    ...screen,
    text: rowsThatMatter(screen.text),
    title: ownTitle(entry, id, screen, now),
  };
  const wrapper = { screen: shown, process, last: last?.id === id ? last.kind.wraps : undefined };
  const wrapped = found.mayWrap ? wrappedKind(wrapper, kinds.kinds) : null;
  const kind = wrapped ? wrapping(found, wrapped) : found;
  const before = last?.kind.id === kind.id && last.kind.wraps === kind.wraps ? last.reading : null;
  const isAsBefore =
    before !== null && unchanged && before.size === screen.size && titledBy === entry.titled?.agent;
  // Two tall dialogs can differ only in what has scrolled away.
  const reuse = isAsBefore && !dependsOnTime(kind) && !before.verdict.question?.lacksTop;
  const where = { kind, screen: shown, tmux, pane: pane.id };
  const verdict = reuse
    ? before.verdict
    : await withScrolledPart(kinds.classify(kind, shown, context), where);
  if (verdict.state !== 'unknown') entry.matchedAt = now;
  else if (occupant === 'relay' && now - entry.matchedAt > RELAY_GRACE_MS) return null;

  const isFresh = Math.abs(now - entry.progressAt) < PROGRESS_EVERY_MS;
  if (before && before.size !== screen.size) entry.resizedAt = now;
  // After a resize the screen is hashed at every poll, or its redraw would later count as progress.
  const isRedrawing = Math.abs(now - entry.resizedAt) < REDRAW_MS;
  const canWait = isFresh && !isRedrawing && before?.verdict.state === 'working';
  if (!canWait) entry.progressAt = now;
  const resets = verdict.limit?.resets;
  const reading = {
    verdict,
    size: screen.size,
    progress:
      verdict.state !== 'working' ? null : canWait ? undefined : shortHash(progressOf(kind, shown)),
    resetsAt: reuse ? before.resetsAt : resets ? await resetTime(resets, entry.changedAt) : null,
    lastOutputAt: pane.windowActivity * 1000,
    conversation: reuse
      ? before.conversation
      : SHOWS_CONVERSATION.includes(verdict.state)
        ? conversationEnd(kind, shown)
        : undefined,
  };
  const place = { place: 'tmux', host: tmux.host, tmux, server: given.server, pane } as const;
  return { ...place, id, kind, process, cwd: pane.cwd || null, project, screen, context, reading };
}

/** A killed agent leaves its title on the pane, which may say that it works. The next one ignores that. */
function ownTitle(entry: PaneMemory, agent: string, { title }: Capture, now: number): string {
  const { titled } = entry;
  if (titled?.title === title && titled.agent !== agent) {
    titled.metAt ??= now;
    if (Math.abs(now - titled.metAt) < SETS_TITLE_MS) return '';
  }
  entry.titled = { title, agent };
  return title;
}

function idOf(process: ProcessNode | null, pane: Pane, { tmux, server }: ScreenContext): string {
  const { name } = tmux.host;
  return process ? shortHash(name, process.pid, process.started) : shortHash(name, server, pane.id);
}

function kindBehindRelay(last: PaneAgent | null, screen: Capture, { kinds }: KindSet): Kind | null {
  const known = last?.process === null ? last.kind : null;
  const stays = known !== null && !hasLeftScreen(known, screen);
  return identifyByScreen(screen, kinds) ?? (stays ? known : null);
}
