// Sending a message now or later, and waiting for what comes of it.
import { LiveAgent } from '../../actions/live-agent';
import type { ActionLocks } from '../../actions/locks';
import { chooseInput } from '../../actions/send/choose-input';
import { checkMessage, deliver, DeliveryFailure, Refusal } from '../../actions/send/deliver';
import { AT_DIALOG, isAtWork, type Receipt } from '../../actions/send/deliver';
import { followUp } from '../../actions/send/follow-up';
import { HeldSender, READY_STATES } from '../../actions/send/held-sender';
import { cleanMessage } from '../../actions/send/message';
import {
  numbersIn,
  wrongRecipientWarning,
  type Recipient,
} from '../../actions/send/wrong-recipient';
import { isBeingRead, onUpdates, saidBy, waiter, type Sight } from '../../actions/wait';
import { MIXED_UP, type SendResult, type WaitResult } from '../../model/actions';
import type { Handlers } from '../../model/api';
import type { ACTING_OPERATIONS } from '../../model/api/operations';
import { queuedAgents, type Agent, type Board } from '../../model/board';
import { oneLine } from '../../model/text';
import { fullName } from '../../model/wording';
import type { Discovery } from '../../monitor/discovery/discovery';
import type { AgentList } from '../../monitor/state/agent-list';
import { failureOf, type Held, type HeldMessages } from '../../store/held-messages';
import type { Home } from '../../store/home';
import { SentNotes } from '../../store/sent-notes';
import { keepUnsent } from '../../store/unsent';
import { issueOf } from '../../tmux/sessions';
import { agentOn, recipientsOn } from './board';

export interface SendingParts {
  board: () => Board;
  agents: AgentList;
  discovery: Pick<Discovery, 'readableAgents'>;
  locks: ActionLocks;
  home: Home;
  held: HeldMessages;
  listeners: Set<() => void>;
  keepsRunning: boolean;
  afterAction: () => void;
}

type Operations = Omit<typeof ACTING_OPERATIONS, 'answer' | 'savedActions' | 'stop'>;

type Outgoing = Pick<Held, 'text' | 'reader'> & { id?: string };

export function sendingHandlers(parts: SendingParts): Handlers<Operations> {
  const { board, agents, discovery, locks, home, held, listeners, afterAction } = parts;
  const receipts = new Map<string, Receipt>();
  const notes = new SentNotes(home.sent);
  const live = (id: string, isWanted?: () => boolean): LiveAgent =>
    new LiveAgent(agents.requirePane(id).agent, isWanted);

  function sightOf(id: string, withHeld = true): Sight {
    const row = board().agents.find((one) => one.id === id);
    return {
      agent: row && (withHeld ? row : { ...row, held: [] }),
      episode: agents.factsOf(id)?.episode?.id ?? null,
      readAt: agents.running.get(id)?.track.readAt ?? 0,
      note: notes.get(id),
      answered: agents.answeredFor(id),
      now: Date.now(),
    };
  }

  function isReady(id: string): boolean {
    const sight = sightOf(id, false);
    return waiter(READY_STATES)(sight)?.status === 'reached' && !isBeingRead(sight);
  }

  /** Its own status can tell of a request a second before the dialog is drawn, as Codex's does. */
  function isAsking(id: string): boolean {
    const { track, records } = agents.requirePane(id);
    const isAnswered = agents.answeredFor(id).includes(track.episode?.request?.id ?? '');
    return records.status?.sure === true && records.status.state === 'blocked' && !isAnswered;
  }

  async function deliverTo(agent: LiveAgent, message: Outgoing): Promise<Receipt> {
    const [{ id }, { text, reader }] = [agent, message];
    if (isAsking(id)) throw new Refusal(`${AT_DIALOG} Nothing was sent.`);
    const before = { episode: sightOf(id).episode, said: saidBy(agentOn(board(), id)) };
    const [input, last] = [await chooseInput(agent), notes.get(id)];
    // From the first key on, the last reply may be to this message.
    if (last?.reader) notes.put(id, { ...last, reader: undefined });
    const receipt = await deliver(agent, input, text)
      .catch((error: unknown) => {
        if (last?.reader && !(error instanceof DeliveryFailure)) notes.put(id, last);
        throw error;
      })
      .finally(afterAction);
    notes.add(id, { ...before, sawWork: receipt.sawWork, reader }, message.id);
    receipts.set(id, receipt);
    return receipt;
  }

  const sender = new HeldSender(held, agents, locks, {
    isReady,
    async deliver(message) {
      const agent = live(message.agent);
      if (isAtWork(await agent.snapshotForTyping())) throw new Refusal('It is at work again.');
      return deliverTo(agent, message);
    },
    keep: (text) => keepUnsent(home, text),
  });

  /** A warning if the message names another agent's branch, issue or pull request. */
  async function mixUpIn(id: string, message: string): Promise<SendResult | null> {
    const others = recipientsOn(board(), discovery).filter((other) => other.id !== id);
    if (others.length === 0) return null;
    const [target, rest] = await Promise.all([
      workOf(agentOn(board(), id), live(id)),
      Promise.all(others.map((other) => workOf(other, live(other.id)))),
    ]);
    const warning = wrongRecipientWarning(message, target, rest);
    return warning === null ? null : { status: 'confirm', message: oneLine(warning) };
  }

  function sendNow(agent: LiveAgent, message: Outgoing): Promise<SendResult> {
    return locks.take(agent.id, async (): Promise<SendResult> => {
      try {
        return { status: 'sent', queued: (await deliverTo(agent, message)).queued };
      } catch (error) {
        if (!(error instanceof DeliveryFailure)) throw error;
        return { status: 'failed', message: error.message, lines: agent.lastLines() };
      }
    });
  }

  return {
    async send({ id, text, confirmed, reader }, isWanted) {
      const [message, agent] = [cleanMessage(text), live(id, isWanted)];
      const warning = confirmed ? null : await mixUpIn(id, message);
      if (warning !== null) return warning;
      if (reader)
        await onUpdates(listeners, isWanted, () => (isBeingRead(sightOf(id)) ? null : true));
      return sendNow(agent, { text: message, reader });
    },

    async sendWhenIdle({ id, text, confirmed, reader }, isWanted) {
      const [message, agent] = [cleanMessage(text), live(id, isWanted)];
      checkMessage(message);
      const warning = confirmed ? null : await mixUpIn(id, message);
      if (warning !== null) return warning;
      const isNext = !held.read().some((one) => one.agent === id && failureOf(one) === null);
      if (isNext && isReady(id)) {
        try {
          return await sendNow(agent, { text: message, reader });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      }
      const kept = held.add(id, message, reader);
      afterAction();
      return { status: 'held', id: kept.id, needsCaller: !parts.keepsRunning };
    },

    sendHeld: () => sender.sendDue(),

    takeBack: ({ id, message }) => sender.takeBack(id, message).finally(afterAction),

    async waitUntilSent({ id, message }, isWanted) {
      const untilError = waiter(['error']);
      const end = await onUpdates(listeners, isWanted, () => {
        const waiting = held.all().find((one) => one.id === message);
        if (waiting === undefined) return 'gone';
        const failure = failureOf(waiting);
        if (failure !== null) throw new Error(failure);
        const result = untilError(sightOf(id));
        if (result?.status === 'reached' && waiting.typedBy === null) return result;
        sender.sendDue(id).catch(() => undefined);
        return null;
      });
      if (end !== 'gone') {
        // Left held, it would go out long after its command had failed.
        const texts = await sender.takeBack(id, message).finally(afterAction);
        const why = `The agent has an error, so nothing was sent: ${oneLine(end.agent?.reason ?? '')}`;
        throw new Error(`${why}\n${keepUnsent(home, texts.join('\n'))}`);
      }
      if (notes.get(id)?.held?.includes(message)) return;
      if (agents.running.has(id)) throw new Error('The message was taken back.');
      throw new Error(`The agent closed first. The text is kept in ${home.unsent}`);
    },

    followUp({ id }) {
      const receipt = receipts.get(id);
      if (receipt === undefined) throw new Error('Nothing has been sent to that agent.');
      receipts.delete(id);
      return followUp(live(id), receipt);
    },

    wait({ agent: id, states, until = Infinity, reader }, isWanted) {
      const waiters = new Map<string, ReturnType<typeof waiter>>();
      const check = (one: string): WaitResult | null => {
        const own = waiters.get(one) ?? waiter(states);
        waiters.set(one, own);
        const sight = sightOf(one, !reader);
        if (reader && sight.note?.reader !== reader) throw new Error(MIXED_UP);
        return own(sight);
      };
      const checkAll = (): WaitResult | undefined => {
        const rows = states ? board().agents : queuedAgents(board());
        return rows
          .map((row): WaitResult | null =>
            // One that has crashed is closed, and needs a person all the same.
            (row.state === 'stuck' || (row.state === 'error' && row.closedAt !== null)) &&
            (states?.includes(row.state) ?? true)
              ? { status: 'reached', state: row.state, agent: row }
              : check(row.id),
          )
          .find((result): result is WaitResult => result?.status === 'reached');
      };
      return onUpdates<WaitResult>(listeners, isWanted, () => {
        const result = id === undefined ? checkAll() : check(id);
        return result ?? (Date.now() >= until ? { status: 'timeout' } : null);
      });
    },
  };
}

async function workOf(agent: Agent, { tmux, pane }: LiveAgent): Promise<Recipient> {
  const { branch } = agent;
  const issue = await issueOf(tmux, pane.id).catch(() => null);
  const session = agent.tmux?.session ?? '';
  const numbers = [
    ...[issue, agent.mergeRequest?.number].flatMap((number) => number ?? []),
    ...numbersIn(branch),
    // tmux numbers the sessions that have no name.
    ...(/\D/.test(session) ? numbersIn(session) : []),
  ];
  return { name: fullName(agent), branch, numbers };
}
