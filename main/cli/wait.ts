import { setTimeout as delay } from 'node:timers/promises';
import { MIXED_UP } from '../model/actions';
import type { Call, Reply } from '../model/api';
import type { Agent } from '../model/board';
import type { LastReply } from '../model/details';
import type { State } from '../model/states';
import { oneLine } from '../model/text';
import { describe } from './acting';
import { connect, targetOf, type HostOptions } from './connect';

export interface WaitOptions extends HostOptions {
  for?: State[];
  timeout?: number;
}

/** An agent can write its reply to its records a moment after it is back at its prompt. */
const REPLY_WAITS_MS = [0, 100, 300, 600, 1000, 1000];

export function wait(target: string | undefined, options: WaitOptions): Promise<void> {
  const { for: states, timeout } = options;
  const until = timeout === undefined ? undefined : Date.now() + timeout * 1000;
  return connect({ ...options, follows: true }, async (call) => {
    const agent =
      target === undefined
        ? undefined
        : await call('findAgent', { ...targetOf(target), allowsPrefix: true });
    const result = await call('wait', { agent: agent?.id, states, until });
    if (result.status === 'timeout') throw new Error(`Timed out after ${timeout} s.`);
    if (result.status === 'closed') throw new Error('The agent has closed.');
    console.log(result.state);
    if (!agent && result.agent) console.error(`${result.agent.id} ${describe(result.agent)}`);
  });
}

/** Waits until it is at its prompt. Throws, with the request, if it stops to ask. */
export async function turnEnd(
  call: Call,
  { id }: Agent,
  outcome: string,
  reader?: number,
): Promise<{ agent: Agent; hadNoTurn: boolean }> {
  const result = await call('wait', { agent: id, reader });
  if (result.status !== 'reached' || result.agent === null) {
    throw new Error(`The agent has closed. ${outcome}`);
  }
  const { agent, hadNoTurn = false } = result;
  if (agent.state !== 'blocked') return { agent, hadNoTurn };
  const { text = agent.reason ?? '', options = [] } = agent.question ?? {};
  const lines = [...text.split('\n'), ...options.map(({ label }, at) => `${at + 1}. ${label}`)];
  const request = lines.map(oneLine).join('\n');
  throw new Error(`${outcome} ${describe(agent)} has stopped to ask:\n${request}`);
}

export function lastReplyOf(call: Call, { id }: Agent): Promise<LastReply | null> {
  return call('getLastReply', { id }).catch(() => null);
}

/**
 * The reply to the message whose `reader` is this process. `earlier` is the one from before that,
 * and `promptAt` is the time of the message on the agent's record, once that is known.
 */
export async function replyTo(
  call: Call,
  target: Agent,
  earlier: string | undefined,
  promptAt?: string,
): Promise<LastReply> {
  const sent = 'The message was sent.';
  const reader = process.pid;
  const { agent, hadNoTurn } = await turnEnd(call, target, sent, reader);
  const { id, lastPromptAt } = agent;
  if (promptAt !== undefined && lastPromptAt !== promptAt) throw new Error(MIXED_UP);
  if (agent.state === 'error') throw new Error(`${sent} It failed: ${oneLine(agent.reason ?? '')}`);
  // The pane and the records lay out the same reply differently.
  const isNew = ({ text }: LastReply): boolean =>
    text.replace(/\s/g, '') !== earlier?.replace(/\s/g, '');
  let [reply, end]: [LastReply | null, Reply<'getTurnEnd'>] = [null, 'silent'];
  for (const ms of REPLY_WAITS_MS) {
    await delay(ms);
    [reply, end] = await Promise.all([lastReplyOf(call, agent), call('getTurnEnd', { id })]);
    // What was read counts only if no other turn had begun, from Panelight or in the terminal.
    const next = await call('wait', {
      agent: id,
      states: ['working', 'blocked'],
      until: 0,
      reader,
    });
    const isFinal = reply?.complete && isNew(reply) && end === 'replied';
    if (next.status === 'reached') {
      // A turn can also show late. The message is the first new prompt on the agent's record.
      const own = [lastPromptAt, next.agent?.lastPromptAt].find((at) => at !== target.lastPromptAt);
      const hadEnded = isFinal && own === lastPromptAt;
      if (!own || own !== next.agent?.lastPromptAt || hadEnded) throw new Error(MIXED_UP);
      return replyTo(call, target, earlier, own);
    }
    if (reply && isFinal) return reply;
  }
  if (end === 'interrupted' && !hadNoTurn) throw new Error(`${sent} Its turn was interrupted.`);
  if (reply === null || ((hadNoTurn || end === 'silent') && !isNew(reply))) {
    throw new Error(`${sent} No reply came.`);
  }
  return reply;
}
