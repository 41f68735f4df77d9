// Builds an agent's card: who and where it is, from its process, its place and its records. Pure.
import { modeShown } from '../../agents/launch/modes';
import { leadOf } from '../../agents/process/roles';
import type { Card } from '../../model/agent-card';
import { lastSegment } from '../../model/wording';
import type { FoundAgent, HeadlessAgent, PaneAgent } from '../discovery/found-agent';
import type { RecordsEvidence } from '../evidence/records-source';

// With automatic renaming off, a window keeps the name of the shell that it began with.
const SHELL_NAME = /^-?(?:(?:ba|z|fi|da|k|c|tc)?sh|nu)$/;

type FromPlace = Pick<Card, 'mode' | 'log' | 'child' | 'ancestors' | 'place' | 'outside'>;
type FromRecords = Pick<
  Card,
  'title' | 'repository' | 'branch' | 'conversation' | 'record' | 'env' | 'launch' | 'lastPromptAt'
>;

/** `shownTitle` is the conversation's title as the screen gives it. */
export function cardOf(
  agent: FoundAgent,
  records: RecordsEvidence,
  shownTitle: string | null,
  old: Card | undefined,
): Card {
  const { kind, host, job, cwd, project } = agent;
  const process = job?.process ?? agent.process;
  const lead = leadOf(kind, process);
  const known = fromRecords(records, shownTitle, old);
  const givenName = agent.place === 'tmux' ? windowNameOf(agent) : agent.name;
  return {
    ...known,
    ...(agent.place === 'tmux' ? fromPane(agent, old) : fromProcess(agent)),
    ...(lead !== null && { child: true }),
    lead,
    job: job?.id ?? null,
    kind: kind.id,
    host: host.name,
    name: givenName ?? shownTitle ?? known.title ?? (lastSegment(cwd ?? '') || kind.id),
    cwd: cwd ?? old?.cwd ?? null,
    project: project ?? old?.project ?? null,
    firstHead: firstHeadOf(project, records, old),
    process: process && { pid: process.pid, started: process.started },
  };
}

/**
 * The conversation stays on the card while the records say nothing, as when the agent is exiting,
 * unless the pane's title shows that it has moved on to another.
 */
function fromRecords(
  records: RecordsEvidence,
  shown: string | null,
  old: Card | undefined,
): FromRecords {
  const { native, isRead } = records;
  const moved = shown !== null && old?.title && !old.title.startsWith(shown.replace(/\W+$/, ''));
  const isSame = native
    ? native.conversation === old?.conversation
    : !records.hasLeft && (!moved || !isRead);
  const kept = isSame ? old : undefined;
  const checkout = records.checkout === undefined ? old : records.checkout;
  return {
    title: native?.title ?? (native ? kept?.title : (kept?.title ?? shown)) ?? null,
    repository: checkout?.repository ?? null,
    branch: checkout?.branch ?? null,
    conversation: native?.conversation ?? kept?.conversation ?? null,
    record: native?.record ?? kept?.record ?? null,
    env: (isRead ? records.env : old?.env) ?? {},
    launch: records.launch ?? old?.launch ?? null,
    lastPromptAt: native?.lastPromptAt ?? kept?.lastPromptAt ?? null,
  };
}

function firstHeadOf(
  project: string | null,
  { checkout }: RecordsEvidence,
  old: Card | undefined,
): string | null {
  const kept = project === null || project === old?.project ? old?.firstHead : null;
  return kept ?? (checkout?.root === project ? checkout.firstHead : null);
}

/** Null unless the person chose it. */
function windowNameOf({ kind, pane: { windowName, command } }: PaneAgent): string | null {
  if (!windowName) return null;
  const isAutomatic = SHELL_NAME.test(windowName) || [kind.id, command].includes(windowName);
  return isAutomatic ? null : windowName;
}

function fromPane({ kind, tmux, server, pane, screen, job }: PaneAgent, old?: Card): FromPlace {
  const [{ sessionName, windowIndex }] = pane.places;
  return {
    mode: modeShown(kind, screen, old?.mode ?? null),
    log: null,
    child: false,
    ancestors: [],
    outside: job ? 'background' : 'none',
    place: {
      socket: tmux.socket,
      server,
      session: sessionName,
      window: windowIndex,
      windowName: pane.windowName,
      pane: pane.id,
      paneIndex: pane.index,
      panePid: pane.pid,
    },
  };
}

function fromProcess({ log, child, ancestors, place }: HeadlessAgent): FromPlace {
  return { log, child, ancestors, mode: null, place: null, outside: place };
}
