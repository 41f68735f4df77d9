import type { Call } from '../model/api';
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import { messageOf } from '../model/wording';
import { homeOf } from '../store/home';
import { connect, targetOf } from './connect';
import { confirm, describe, textOf, withLines, type ActingOptions } from './acting';
import { ask } from './terminal-question';
import { keepUnsent } from './unsent';
import { UsageError } from './usage-error';

export interface SendOptions extends ActingOptions {
  action?: string;
  wait: boolean;
  json?: boolean;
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

  await connect(options, async (call) => {
    let isWorthKeeping = argument === '-';
    let agent: Agent;
    let queued: boolean;
    try {
      agent =
        target === undefined
          ? await chooseRecipient(await call('listRecipients', undefined))
          : await call('findAgent', targetOf(target));
      const text = typed ?? (await savedText(call, agent, action ?? ''));
      let result = await call('send', { id: agent.id, text, confirmed: options.yes ?? false });
      if (result.status === 'confirm') {
        await confirm(`${result.message} Send it anyway?`, options);
        result = await call('send', { id: agent.id, text, confirmed: true });
      }
      if (result.status !== 'sent') {
        isWorthKeeping = true;
        throw new Error(withLines(result.message, result.status === 'failed' ? result.lines : []));
      }
      ({ queued } = result);
    } catch (cause) {
      if (!isWorthKeeping || !typed?.trim()) throw cause;
      throw new Error(`${messageOf(cause)}\n${keepUnsent(homeOf(process.env), typed)}`, { cause });
    }

    if (!options.json) console.log(`${queued ? 'Queued for' : 'Sent to'} ${describe(agent)}.`);
    // It was sent, whatever goes wrong now, and the exit status must not invite a second try.
    const next = options.wait ? await call('followUp', { id: agent.id }).catch(() => null) : null;
    if (options.json) console.log(JSON.stringify({ agent: agent.id, queued, followUp: next }));
    else if (next) console.log(withLines(next.message, next.lines));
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
