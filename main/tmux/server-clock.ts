/** The offset of a tmux server's clock from this machine's. On a remote host it can be minutes. */
export class ServerClock {
  private aheadMs = 0;

  /**
   * Records that the server's clock read `seconds` at some time between `askedAt` and `answeredAt`.
   */
  note(seconds: number, askedAt: number, answeredAt: number): void {
    if (!(seconds > 0)) return;
    const [least, most] = [seconds * 1000 - answeredAt, (seconds + 1) * 1000 - askedAt];
    // The offset changes as little as possible, so that a time converted twice gives the same
    // result.
    this.aheadMs = Math.min(Math.max(this.aheadMs, least), most);
  }

  /** Converts a server time to this machine's clock. Both are in seconds. */
  toLocal(seconds: number): number {
    return seconds - this.aheadMs / 1000;
  }
}
