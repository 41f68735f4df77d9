import type { Readable } from 'node:stream';

/** The output of a shell, in which each answer ends with a marker of its own. */
export class MarkedOutput {
  private readonly unread: string[] = [];
  private isClosed = false;
  private onChange: (() => void) | undefined;

  constructor(stream: Readable) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      this.unread.push(chunk);
      this.onChange?.();
    });
    stream.on('close', () => {
      this.isClosed = true;
      this.onChange?.();
    });
  }

  /** Reads up to `end`, one call at a time. The text is not `whole` if the stream closes first. */
  async until(end: string): Promise<{ text: string; whole: boolean }> {
    let [text, tail] = ['', ''];
    for (;;) {
      const chunk = this.unread.shift();
      if (chunk === undefined) {
        if (this.isClosed) return { text: text + tail, whole: false };
        await new Promise<void>((resolve) => (this.onChange = resolve));
        continue;
      }
      const recent = tail + chunk;
      const at = recent.indexOf(end);
      if (at >= 0) {
        const rest = recent.slice(at + end.length);
        if (rest !== '') this.unread.unshift(rest);
        return { text: text + recent.slice(0, at), whole: true };
      }
      text += recent.slice(0, -end.length);
      tail = recent.slice(-end.length);
    }
  }
}
