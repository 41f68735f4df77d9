import { isRelay } from '../agents';
import { Banners, type Sender } from '../alerts/banners';
import { planWithMirrors, type Source } from '../alerts/mirrors';
import { isDue, planRetries, unsentOf, type Delivery } from '../alerts/retries';
import { runUserCommand } from '../alerts/user-command';
import { LOCAL } from '../hosts/local';
import type { Board, ProblemCode } from '../model/board';
import type { Monitor, Need } from '../monitor/monitor';
import { shows } from '../tmux/listing';
import type { Station } from './station';

export interface DispatcherDelegate {
  send: Sender;
  onClick: (agentId: string) => void;
  isOwner(): boolean;
  /** `failure` is null for an alert that went out. Any other has changed the ledger. */
  onOutcome(code: ProblemCode, what: string, failure: unknown): void;
}

const PROBLEMS = {
  banner: ['notifications-failed', 'A notification failed'],
  command: ['alert-command-failed', 'Your alert command failed'],
} as const;

/** Sends the alerts that are due, as banners and to the person's command, and notes each failure. */
export class AlertDispatcher {
  private readonly banners: Banners;
  private plannedAt = 0;

  constructor(
    private readonly station: Pick<Station, 'monitor' | 'ledger' | 'settingsFile' | 'now'>,
    private readonly env: NodeJS.ProcessEnv,
    private readonly delegate: DispatcherDelegate,
  ) {
    this.banners = new Banners(delegate.send, delegate.onClick);
  }

  dispatch(board: Board): void {
    const { station } = this;
    const { monitor, ledger } = station;
    const [needs, now] = [monitor.needs(board), station.now()];
    const situation = {
      ...{ board, needs, ledger, now },
      settings: station.settingsFile.settings,
      presence: monitor.presence,
      unheardOf: monitor.unheardEpisodes(),
    };
    const plan = planWithMirrors(situation, (need) => sourceOf(need, monitor));
    const { deliveries, unsent } = planRetries(situation, plan.alerts);
    if (!this.delegate.isOwner()) return;
    this.plannedAt = now;
    station.ledger = { ...plan.ledger, ...(unsent.length > 0 && { unsent }) };
    this.banners.update(needs, plan.alerts, now);
    for (const delivery of deliveries) this.deliver(delivery);
    for (const alert of plan.alerts) {
      this.deliver({ alert, channel: 'banner', failures: 0 });
      this.deliver({ alert, channel: 'command', failures: 0 });
    }
  }

  /** Whether one has come due since the last dispatch. */
  hasRetryDue(): boolean {
    const { ledger, now } = this.station;
    const isNewlyDue = ledger.unsent?.some(
      (one) => isDue(one, now()) && !isDue(one, this.plannedAt),
    );
    return isNewlyDue ?? false;
  }

  withdrawAll(): void {
    this.banners.withdrawAll();
  }

  private deliver(delivery: Delivery): void {
    const { station, delegate } = this;
    const { alert, channel } = delivery;
    const { command } = station.settingsFile.settings.alerts;
    if (channel === 'command' && command.trim() === '') return;
    const [code, what] = PROBLEMS[channel];
    const sent =
      channel === 'banner' ? this.banners.show(alert) : runUserCommand(command, alert, this.env);
    sent.then(
      () => delegate.onOutcome(code, what, null),
      (failure: unknown) => {
        const unsent = [...(station.ledger.unsent ?? []), unsentOf(delivery, station.now())];
        if (delegate.isOwner()) station.ledger = { ...station.ledger, unsent };
        delegate.onOutcome(code, what, failure);
      },
    );
  }
}

function sourceOf({ agent }: Need, monitor: Monitor): Source | undefined {
  const sighting = monitor.row(agent.id)?.sighting;
  if (sighting === undefined) {
    const isThere = agent.host !== LOCAL && monitor.roster.headless.has(agent.id);
    return isThere ? { type: 'remote-headless' } : undefined;
  }
  const { tmux, pane, process, context, screen } = sighting;
  if (tmux.host.isLocal) {
    const relay = process === null && context.process ? isRelay(context.process) : null;
    return relay ? { type: 'relay', screen: screen.text, argv: relay.argv } : undefined;
  }
  const clients = monitor.feeds.find((feed) => feed.tmux === tmux)?.listing?.clients ?? [];
  return {
    type: 'remote-pane',
    screen: screen.text,
    isShown: clients.some((one) => shows(one, pane)),
  };
}
