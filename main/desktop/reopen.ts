/** The event can come just before its cause is known. */
const CAUSE_WAIT_MS = 500;
const AFTER_MS = { notification: 3000, wake: 20_000 };

/**
 * macOS tells a running app that it was opened again, as from Finder. It says the same when one of
 * its notifications is used, and in version 26 for some seconds after a wake.
 */
export class ReopenFilter {
  private ignoredUntil = -Infinity;

  expectAfter(cause: keyof typeof AFTER_MS): void {
    this.ignoredUntil = Math.max(this.ignoredUntil, performance.now() + AFTER_MS[cause]);
  }

  async isByPerson(): Promise<boolean> {
    const cameAt = performance.now();
    await new Promise((resolve) => setTimeout(resolve, CAUSE_WAIT_MS));
    return cameAt > this.ignoredUntil;
  }
}
