/** How far a tmux server's clock is from this machine's, which on another host can be minutes. */
export class ServerClock {
  private aheadMs = 0;

  /** The server said `seconds` at some time between the other two. */
  note(seconds: number, askedAt: number, answeredAt: number): void {
    if (!(seconds > 0)) return;
    const [least, most] = [seconds * 1000 - answeredAt, (seconds + 1) * 1000 - askedAt];
    // It moves no further than it must, so that a time which is read twice comes out the same.
    this.aheadMs = Math.min(Math.max(this.aheadMs, least), most);
  }

  /** A time of the server's by this machine's clock, in seconds. */
  toLocal(seconds: number): number {
    return seconds - this.aheadMs / 1000;
  }
}
