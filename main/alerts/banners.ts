import type { Need } from '../monitor/board/needs';
import type { Alert } from './compose';
import { isWaiting } from './plan';

/** Shows an alert as a desktop notification. Resolves to a function that withdraws it. */
export type Sender = (alert: Alert, onClick: () => void) => Promise<() => void>;

interface Banner {
  episodes: string[];
  /**
   * The episodes that were unseen when the banner appeared. Each stops counting once it is seen.
   */
  unseen: Set<string>;
  withdraw: Promise<() => void>;
}

/** The banners on screen. A banner is withdrawn when none of its agents is waiting any more. */
export class Banners {
  private live: Banner[] = [];
  private needs: Need[] = [];
  private now = 0;

  constructor(
    private readonly send: Sender,
    private readonly onClick: (agentId: string) => void,
  ) {}

  /** Withdraws the banners that are out of date, or that `alerts` are about to replace. */
  update(needs: Need[], alerts: Alert[], now: number): void {
    this.needs = needs;
    this.now = now;
    const replaced = new Set(alerts.flatMap((alert) => alert.needs.map((need) => need.episode.id)));
    // A banner about a quota has no episode that could end.
    this.keepOnly(
      (banner) =>
        banner.episodes.length === 0 ||
        this.waitingFor(banner).some((need) => !replaced.has(need.episode.id)),
    );
  }

  withdrawAll(): void {
    this.keepOnly(() => false);
  }

  async show(alert: Alert): Promise<void> {
    const idsOf = (needs: Need[]): string[] => needs.map((need) => need.episode.id);
    const sent = this.send(alert, () => {
      const target = this.waitingFor(banner)[0] ?? alert.needs[0];
      if (target) this.onClick(target.agent.id);
    });
    const banner: Banner = {
      episodes: idsOf(alert.needs),
      unseen: new Set(idsOf(alert.needs.filter((need) => !need.episode.seen))),
      withdraw: sent.catch(() => () => undefined),
    };
    this.live.push(banner);
    await sent;
  }

  private waitingFor({ episodes, unseen }: Banner): Need[] {
    return episodes
      .flatMap((id) => this.needs.find((need) => need.episode.id === id) ?? [])
      .filter((need) => isWaiting(need, this.now))
      .filter((need) => !(need.episode.seen && unseen.has(need.episode.id)));
  }

  private keepOnly(keep: (banner: Banner) => boolean): void {
    this.live = this.live.filter((banner) => {
      if (keep(banner)) return true;
      void banner.withdraw.then((withdraw) => withdraw());
      return false;
    });
  }
}
