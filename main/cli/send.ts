import { MIXED_UP, type HoldResult } from '../model/actions';
import type { Call } from '../model/api';
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import { messageOf } from '../model/wording';
import { homeOf } from '../store/home';
import { connect, targetOf, withAgent } from './connect';
import { confirm, describe, textOf, withLines, type ActingOptions } from './acting';
import { STOP_SIGNALS } from './signals';
import { ask } from './terminal-question';
import { keepUnsent } from '../store/unsent';
import { UsageError } from './usage-error';
import { lastReplyOf, replyTo, turnEnd } from './wait';

export interface SendOptions extends ActingOptions {
  action?: string;
  wait: boolean;
  json?: boolean;
  whenIdle?: boolean;
  print?: boolean;
}

export async function send(
  first: string | undefined,
  second: string | undefined,
  options: SendOptions,
): Promise<void> {
  const { action } = options;
  if (action === undefined ? first === undefined : second !== undefined) {
    throw new UsageError('Give a text or --action, and not both.');
  }
  const [target, argument] =
    action === undefined && second === undefined ? [undefined, first] : [first, second];
  const typed = argument === undefined ? null : await textOf(argument);

  const { whenIdle = false, print = false } = options;

  await connect({ ...options, follows: whenIdle || print }, async (call) => {
    let isWorthKeeping = argument === '-';
    let agent: Agent;
    let earlier: string | undefined;
    let result: HoldResult;
    try {
      agent =
        target === undefined
          ? await chooseRecipient(await call('listRecipients', undefined))
          : await call('findAgent', targetOf(target));
      const text = typed ?? (await savedText(call, agent, action ?? ''));
      // The reply of a turn that is under way would be taken for the reply to this message.
      if (print && !whenIdle && agent.state !== 'unknown') {
        await turnEnd(call, agent, 'Nothing was sent.');
      }
      if (print) earlier = (await lastReplyOf(call, agent))?.text;
      const operation = whenIdle ? 'sendWhenIdle' : 'send';
      const message = { id: agent.id, text, ...(print && { reader: process.pid }) };
      result = await call(operation, { ...message, confirmed: options.yes ?? false });
      if (result.status === 'confirm') {
        await confirm(`${result.message} Send it anyway?`, options);
        result = await call(operation, { ...message, confirmed: true });
      }
      if (result.status === 'confirm' || result.status === 'failed') {
        isWorthKeeping = true;
        throw new Error(withLines(result.message, result.status === 'failed' ? result.lines : []));
      }
    } catch (cause) {
      if (!isWorthKeeping || !typed?.trim()) throw cause;
      throw new Error(`${messageOf(cause)}\n${keepUnsent(homeOf(process.env), typed)}`, { cause });
    }

    const queued = result.status === 'sent' && result.queued;
    const held = result.status === 'held' && !result.needsCaller && !print;
    if (result.status === 'held' && !held) {
      if (!print) console.error('Panelight is not running, so this waits until it can be sent.');
      await stayUntilSent(call, agent, result.id);
      // Other turns have ended while it was held.
      if (print) earlier = (await lastReplyOf(call, agent))?.text;
    }
    if (print) {
      if (queued) throw new Error(MIXED_UP);
      const reply = await replyTo(call, agent, earlier);
      if (!reply.complete) console.error('This is only the part of the reply that its pane shows.');
      const text = reply.text.replace(/(?![\t\n])\p{Cc}/gu, '');
      return console.log(options.json ? JSON.stringify({ agent: agent.id, reply }) : text);
    }
    const verb = held ? 'Held for' : queued ? 'Queued for' : 'Sent to';
    if (!options.json) console.log(`${verb} ${describe(agent)}.`);
    // It was sent, whatever goes wrong now, and the exit status must not invite a second try.
    const follows = options.wait && !held;
    const next = follows ? await call('followUp', { id: agent.id }).catch(() => null) : null;
    const outcome = { agent: agent.id, queued, ...(whenIdle && { held }), followUp: next };
    if (options.json) console.log(JSON.stringify(outcome));
    else if (next) console.log(withLines(next.message, next.lines));
  });
}

/** A command that is interrupted takes its message back, so that it is not sent days later. */
async function stayUntilSent(call: Call, { id }: Agent, message: string): Promise<void> {
  const takeBack = (): void =>
    void call('takeBack', { id, message })
      .then((texts) => keepUnsent(homeOf(process.env), texts.join('\n')), messageOf)
      .then((outcome) => {
        console.error(outcome);
        process.exit(1);
      });
  for (const signal of STOP_SIGNALS) process.once(signal, takeBack);
  try {
    await call('waitUntilSent', { id, message });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, takeBack);
  }
}

export function unsend(target: string, options: ActingOptions): Promise<void> {
  return withAgent(target, options, async (call, { id }) => {
    console.log((await call('takeBack', { id })).join('\n\n'));
  });
}

async function chooseRecipient(agents: Agent[]): Promise<Agent> {
  const [only, ...others] = agents;
  if (only === undefined) throw new Error('No agent is running.');
  if (others.length === 0) return only;
  const list = (mark: (agent: Agent, index: number) => string): string =>
    agents
      .map((agent, at) => `  ${mark(agent, at)} ${describe(agent)} ${oneLine(agent.summary ?? '')}`)
      .join('\n');
  const reply = await ask(`${list((_, at) => `${at + 1}.`)}\nWhich one is it for? `);
  const chosen = agents[Number(reply) - 1];
  if (chosen !== undefined) return chosen;
  if (reply !== null) throw new Error('Nothing was sent.');
  const targets = list(({ id, tmux }) => `${id} ${tmux?.pane}`);
  throw new Error(`Several agents are running. Which one is it for? Give a target:\n${targets}`);
}

async function savedText(call: Call, agent: Agent, name: string): Promise<string> {
  const all = await call('savedActions', { id: agent.id, askForge: true });
  const wanted = name.toLowerCase();
  const exact = all.filter((one) => one.name.toLowerCase() === wanted);
  const [only, ...others] =
    exact.length > 0 ? exact : all.filter((one) => one.name.toLowerCase().includes(wanted));
  if (only === undefined || others.length > 0) {
    const names = all.map((one) => `"${oneLine(one.name)}"`).join(', ');
    throw new Error(`"${oneLine(name)}" does not name one of the saved actions: ${names}.`);
  }
  if (only.text === null) throw new Error(only.unavailable);
  return only.text;
}
