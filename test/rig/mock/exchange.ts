import type { ServerResponse } from 'node:http';
import type { Failure, RequestBody, ToolCall, Wire, Writer } from './wire';

/** One request to the model. It stays open until the script ends it or the agent hangs up. */
export class Exchange {
  closed = false;
  private writer: Writer | null = null;

  constructor(
    private readonly wire: Wire,
    readonly body: RequestBody,
    private readonly response: ServerResponse,
  ) {
    response.on('close', () => (this.closed = true));
  }

  think(text: string): void {
    this.stream().think(text);
  }

  say(text: string): void {
    this.stream().say(text);
  }

  /** Ends the answer, and with it the turn. */
  finish(text: string): void {
    this.say(text);
    this.end();
  }

  /** Ends the answer with tool calls. */
  call(...tools: ToolCall[]): void {
    for (const tool of tools) this.stream().call(tool);
    this.end();
  }

  /** Only before the answer has begun. */
  setHeaders(headers: Record<string, string>): void {
    for (const [name, value] of Object.entries(headers)) this.response.setHeader(name, value);
  }

  fail(failure: Failure): void {
    const { status, retryAfterSeconds } = failure;
    if (retryAfterSeconds) this.response.setHeader('retry-after', retryAfterSeconds);
    sendJson(this.response, status, this.wire.error(failure));
  }

  private end(): void {
    this.stream().end();
    this.response.end();
  }

  private stream(): Writer {
    if (this.writer) return this.writer;
    this.response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    return (this.writer = this.wire.open((data, event) => {
      const line = `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
      this.response.write(event ? `event: ${event}\n${line}` : line);
    }, this.body));
  }
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
