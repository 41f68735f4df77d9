// Tells an agent that died in mid-turn from one that finished, or that the person ended.
import { setTimeout as delay } from 'node:timers/promises';
import { hasLeftScreen, type Kind } from '../../agents';
import type { KindSet } from '../../agents/kind-set';
import { recordsReaderOf } from '../../agents/records';
import type { Host } from '../../hosts/host';
import { terminalIdleMs } from '../../hosts/terminal-idle';
import { terminalOf } from '../../hosts/terminal-of';
import type { Card } from '../../model/agent-card';
import type { Message } from '../../model/details';
import type { AgentFacts } from '../../model/facts';
import type { ProcessNode } from '../../model/process';
import type { Screen, Verdict } from '../../model/verdict';
import type { Pane } from '../../tmux/listing';
import { exitScreenOf, type ExitScreen } from '../../tmux/exit-screen';
import type { TmuxServer } from '../../tmux/server';
import type { HeadlessAgent } from '../discovery/found-agent';
import { endingOf, hasInterface, knowsOneShotRuns, showsTurn } from '../evidence/last-screen';
import type { Running } from './agent-list';

/** An agent that is no longer found in its pane, which still exists. */
export interface Exit {
  card: Card;
  facts: AgentFacts;
  kind: Kind;
  tmux: TmuxServer;
  pane: Pane;
  /** Another agent runs in that pane already. */
  isReplaced: boolean;
  /** Null if it ended while nothing watched it. */
  lastSeen: LastSeen | null;
}

export interface LastSeen {
  /** The time of the last sweep that found it running. */
  at: number;
  verdict: Verdict;
  process: ProcessNode | null;
  /** `showsInterface` was true of one of its screens. */
  hasShownInterface: boolean;
}

type Classifier = Pick<KindSet, 'classify'>;

// For the shell to say how its job ended, or for the pane to close with it.
const SETTLE_MS = 200;
/** From the key that quits an agent to the end of its process, at most. */
const QUIT_MS = 4000;
const BLANK = { text: '', title: '' };

export async function diedInTurn(exit: Exit, kinds: Classifier): Promise<boolean> {
  const { card, kind, tmux, pane, lastSeen } = exit;
  const { process } = card;
  const pid = process?.pid ?? pane.pid;
  if (kind.isShell || (lastSeen && !hadOpenTurn(card, exit.facts, lastSeen.verdict))) return false;
  // Of a pane's own program, tmux tells how it ended, though it may not know yet.
  if (pid === pane.pid && (pane.exit || process)) return false;
  // It is only suspended, or in the background.
  if (process && (await tmux.host.processes.startOf(pid)) === process.started) return false;

  if (lastSeen) await delay(SETTLE_MS);
  const remains = await exitScreenOf(tmux, pane.id, pane.pid);
  if (remains === null || remains.stopped.includes(pid)) return false;
  if (!lastSeen) return diedUnwatched(exit, remains, kinds);
  if (!process) return diedBehindRelay(exit, remains, kinds);
  return diedWatched(exit, lastSeen, remains, kinds);
}

/**
 * For an agent with no pane of its own, which still ran at `seenAt`. Closing its tab ends it too,
 * and is no crash.
 */
export async function diedOutside(row: Running, seenAt: number): Promise<boolean> {
  const { agent, card, track, records } = row;
  const { host } = agent;
  const { process } = card;
  if (!process || card.child || !hadOpenTurn(card, track, track.verdict)) return false;
  if ((await host.processes.startOf(process.pid)) === process.started) return false;
  await delay(SETTLE_MS);
  const tty = agent.place === 'tmux' ? null : agent.tty;
  if (agent.place !== 'tmux' && tty !== null && !(await hasOpenTab(agent))) return false;
  const last = await lastMessageOf(host, card);
  if (last === undefined) return false;
  // A script may kill it as soon as it has the result, before its turn counts as ended.
  if (last.role === 'assistant' && records.status?.state === 'idle') return false;
  // An agent that is quit, or told to end, removes its status file.
  const file = records.status?.file;
  if (file && (await host.files.stat(file))) return true;
  if (last.role === 'assistant' || agent.place === 'none') return false;
  // A run of one prompt does not read its terminal, so Ctrl-C leaves no trace there.
  if (tty === null || agent.place === 'tmux' || agent.isOneShot) return false;
  return outlivedLastKey(host, tty, seenAt);
}

/** Its shell still has its terminal. The device alone proves nothing, as the next tab takes its name. */
async function hasOpenTab({ host, above, tty }: HeadlessAgent): Promise<boolean> {
  for (const pid of above) if ((await terminalOf(host, pid)) === tty) return true;
  return false;
}

/** For an agent whose screen cannot be read. `facts` may be old, so they alone prove nothing. */
export async function hasOpenTurnOnRecord(
  host: Host,
  card: Card,
  facts: AgentFacts,
): Promise<boolean> {
  const last = await lastMessageOf(host, card);
  return last !== undefined && wasInTurn(last, facts);
}

function hadOpenTurn(card: Card, facts: AgentFacts, verdict: Verdict): boolean {
  const waitsAfterPrompt = facts.state === 'blocked' && card.lastPromptAt !== null;
  return facts.inTurn || waitsAfterPrompt || showsTurn(verdict);
}

async function diedWatched(
  exit: Exit,
  lastSeen: LastSeen,
  remains: ExitScreen,
  kinds: Classifier,
): Promise<boolean> {
  const { card, kind, tmux } = exit;
  const { process, hasShownInterface } = lastSeen;
  const isOneShot = process && kinds.classify(kind, BLANK, { process }).rule === 'headless';
  const draws = !isOneShot && hasInterface(kind) && hasShownInterface;
  // The screen is the next agent's already, which only a script starts so soon.
  if (exit.isReplaced) return draws;

  const { sign, inTurn } = endingOf(remains, draws ? classifierOf(kind, kinds) : null);
  if (sign === 'key') return false;
  if (inTurn !== null) return inTurn;
  const last = await lastMessageOf(tmux.host, card);
  if (last?.role === 'assistant') return false;
  if (sign !== null) return true;
  // A shell prints no notice for a pipeline, or for an agent that handles the signal and exits.
  if (isOneShot) return last !== undefined;
  const wasUnfinished = last !== undefined || (draws && knowsOneShotRuns(kind));
  return wasUnfinished && outlivedLastKey(tmux.host, exit.pane.tty, lastSeen.at);
}

/** Other programs may have used the pane since, so a stack trace or a full screen proves nothing. */
async function diedUnwatched(exit: Exit, remains: ExitScreen, kinds: Classifier): Promise<boolean> {
  const { card, facts, kind, tmux, isReplaced } = exit;
  if (isReplaced) return false;
  const { sign, inTurn } = endingOf(remains, hasInterface(kind) ? classifierOf(kind, kinds) : null);
  if (sign === 'key') return false;
  return inTurn ?? (sign === 'signal' && wasInTurn(await lastMessageOf(tmux.host, card), facts));
}

/** Behind `ssh` or `docker run`, an agent is also lost from view when its screen is only covered. */
function diedBehindRelay(
  { kind, isReplaced }: Exit,
  remains: ExitScreen,
  kinds: Classifier,
): boolean {
  const { sign, inTurn } = endingOf(remains, classifierOf(kind, kinds));
  if (isReplaced || sign === 'key' || inTurn === false) return false;
  return sign === 'signal' || (inTurn === true && hasLeftScreen(kind, remains));
}

/** With a state before it, a rule that only guesses says nothing. */
function classifierOf(kind: Kind, kinds: Classifier): (screen: Screen) => Verdict {
  return (screen) => kinds.classify(kind, screen, { previous: 'working' });
}

/** It was still running so long after the last key that no key can have ended it. */
async function outlivedLastKey(host: Host, tty: string, seenAt: number): Promise<boolean> {
  return (await terminalIdleMs(host, tty)) > Date.now() - seenAt + QUIT_MS;
}

/** The last message on record may be newer than `facts`. */
function wasInTurn(last: Message | undefined, facts: AgentFacts): boolean {
  if (last?.role === 'assistant') return false;
  return facts.inTurn || Date.parse(last?.at ?? '') > facts.since;
}

async function lastMessageOf(host: Host, card: Card): Promise<Message | undefined> {
  const { kind, conversation, record } = card;
  const source = await recordsReaderOf(kind);
  if (!source || !conversation || !record) return undefined;
  const account = await source
    .openConversation(host, { conversation, record })()
    .catch(() => null);
  return account?.messages.at(-1);
}
