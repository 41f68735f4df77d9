import { isRelay } from '../agents';
import { Banners, type Sender } from './banners';
import { planWithoutDuplicates, type AgentLocation } from './ssh-duplicates';
import { isDue, planRetries, unsentOf, type Delivery } from './retries';
import { sendToPhone } from './phone-sender';
import { planUsage } from './usage';
import { runUserCommand } from './user-command';
import type { ProblemCode } from '../model/board';
import type { AlertLog } from '../model/alert-log';
import type { Need } from '../monitor/board/needs';
import type { Monitor } from '../monitor/monitor';
import type { Desktop, Presence } from '../monitor/state/in-view';
import type { SettingsFile } from '../store/settings-file';
import { shows } from '../tmux/listing';
import { planAlerts, type HOLD_REASONS, type PlanInput } from './plan';

export interface AlertParts {
  monitor: Pick<Monitor, 'board' | 'needs' | 'presence' | 'agents' | 'discovery'>;
  saved: { ledger: AlertLog };
  settingsFile: Pick<SettingsFile, 'settings'>;
  now: () => number;
}

export interface DispatcherDelegate {
  send: Sender;
  onClick: (agentId: string) => void;
  isOwner(): boolean;
  /** `failure` is null if the alert was sent. Otherwise a retry was added to the alert log. */
  onOutcome(code: ProblemCode, what: string, failure: unknown): void;
}

const PRESENCE_EVERY_MS = 10_000;

const PROBLEMS = {
  banner: ['notifications-failed', 'A notification failed'],
  command: ['alert-command-failed', 'Your alert command failed'],
  phone: ['phone-failed', 'An alert did not reach your phone'],
} as const;

/** Sends due alerts as banners, to the user's command and to the phone, and records failures. */
export class AlertDispatcher {
  private readonly banners: Banners;
  private plannedAt = 0;
  private sending = new AbortController();
  /** For the phone. The monitor's presence may be hours old: it asks only while an agent waits. */
  private asked: { at: number; presence?: Presence } | null = null;

  constructor(
    private readonly parts: AlertParts & { desktop: Pick<Desktop, 'presence'> },
    private readonly env: NodeJS.ProcessEnv,
    private readonly delegate: DispatcherDelegate,
  ) {
    this.banners = new Banners(delegate.send, delegate.onClick);
  }

  dispatch(): void {
    const { monitor, saved } = this.parts;
    const input = planInputOf(this.parts);
    const { needs, now } = input;
    const plan = planWithoutDuplicates(input, (need) => locate(need, monitor));
    const { alerts: aboutUsage, usageTold } = planUsage(input);
    const alerts = [...plan.alerts, ...aboutUsage];
    const presence = this.asked?.presence ?? { idleMs: null, locked: false };
    const { deliveries, unsent, awaitsAbsence } = planRetries({ ...input, presence }, alerts);
    if (!this.delegate.isOwner()) return;
    if (awaitsAbsence) this.askForPresence(now);
    else this.asked = null;
    this.plannedAt = now;
    saved.ledger = {
      ...plan.alertLog,
      ...(unsent.length > 0 && { unsent }),
      ...(Object.keys(usageTold).length > 0 && { usageTold }),
    };
    this.banners.update(needs, alerts, now);
    for (const delivery of deliveries) this.deliver(delivery);
    for (const alert of alerts) {
      this.deliver({ alert, channel: 'banner', failures: 0 });
      this.deliver({ alert, channel: 'command', failures: 0 });
    }
  }

  /** Whether the retry of a failed alert has become due since the last dispatch. */
  hasRetryDue(): boolean {
    const { saved, now } = this.parts;
    const isNewlyDue = saved.ledger.unsent?.some(
      (one) => isDue(one, now()) && !isDue(one, this.plannedAt),
    );
    return isNewlyDue ?? false;
  }

  withdrawAll(): void {
    this.banners.withdrawAll();
    // A server that does not answer must not keep the process from ending.
    this.sending.abort();
    this.sending = new AbortController();
  }

  /** The next dispatch uses the answer. */
  private askForPresence(now: number): void {
    if (this.asked && Math.abs(now - this.asked.at) < PRESENCE_EVERY_MS) return;
    const asked = (this.asked = { ...this.asked, at: now });
    this.parts.desktop.presence().then(
      (presence) => (asked.presence = presence),
      () => undefined,
    );
  }

  private deliver(delivery: Delivery): void {
    const { delegate } = this;
    const { saved, settingsFile, now } = this.parts;
    const { alert, channel } = delivery;
    const {
      alerts: { command },
      phone,
    } = settingsFile.settings;
    if (channel === 'command' && command.trim() === '') return;
    const [code, what] = PROBLEMS[channel];
    const senders = {
      banner: () => this.banners.show(alert),
      command: () => runUserCommand(command, alert, this.env),
      phone: () => sendToPhone(phone, alert, this.sending.signal),
    };
    senders[channel]().then(
      () => delegate.onOutcome(code, what, null),
      (failure: unknown) => {
        const failed = unsentOf({ ...delivery, failures: delivery.failures + 1 }, now());
        const unsent = [...(saved.ledger.unsent ?? []), failed];
        if (delegate.isOwner()) saved.ledger = { ...saved.ledger, unsent };
        delegate.onOutcome(code, what, failure);
      },
    );
  }
}

/** Why the agent's episode gets no alert now, or null if nothing holds the alert back. */
export function holdReasonOf(agent: string, parts: AlertParts): keyof typeof HOLD_REASONS | null {
  const input = planInputOf(parts);
  // A single poll cannot tell whether a state is flickering, so `unsteady` is never the reason
  // here.
  const needs = input.needs.map((need) => ({ ...need, steady: true }));
  return planAlerts({ ...input, needs }).held.get(agent) ?? null;
}

function planInputOf({ monitor, saved, settingsFile, now }: AlertParts): PlanInput {
  const missing = [...monitor.agents.missing.values()];
  return {
    board: monitor.board,
    needs: monitor.needs(),
    presence: monitor.presence,
    alertLog: saved.ledger,
    settings: settingsFile.settings,
    unconfirmedEpisodes: missing.flatMap(({ facts }) => facts.episode?.id ?? []),
    now: now(),
  };
}

function locate(
  need: Need,
  { agents, discovery }: AlertParts['monitor'],
): AgentLocation | undefined {
  const agent = agents.running.get(need.agent.id)?.agent;
  if (agent?.place !== 'tmux') {
    return agent && !agent.host.isLocal ? { type: 'remote-headless' } : undefined;
  }
  const { tmux, pane, process, context, screen } = agent;
  if (tmux.host.isLocal) {
    const relay = process === null && context.process ? isRelay(context.process) : null;
    return relay ? { type: 'relay', screen: screen.text, argv: relay.argv } : undefined;
  }
  const clients = discovery.servers.find((server) => server.tmux === tmux)?.listing?.clients ?? [];
  return {
    type: 'remote-pane',
    screen: screen.text,
    isShown: clients.some((one) => shows(one, pane)),
  };
}
