import { keyOf, type MergeRequestCache, type BranchCheckout } from './merge-request-cache';

/** Lets the first board be drawn before any `gh` runs. */
const DELAY_MS = 2000;

/** Refreshes out-of-date merge requests in the background, one branch at a time. */
export class MergeRequestPoller {
  private readonly waiting = new Set<string>();
  private queue = Promise.resolve();

  constructor(private readonly requests: MergeRequestCache) {}

  poll(place: BranchCheckout): void {
    const key = keyOf(place);
    if (this.waiting.has(key) || !this.requests.isDue(place)) return;
    this.waiting.add(key);
    const ask = async (): Promise<void> => {
      await this.requests.refresh(place);
      this.waiting.delete(key);
    };
    setTimeout(() => {
      this.queue = this.queue.then(ask);
    }, DELAY_MS).unref();
  }
}
