import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { until } from '../until';
import { anthropic } from './anthropic';
import { Exchange, sendJson } from './exchange';
import { gemini } from './gemini';
import { openaiChat } from './openai-chat';
import { openaiResponses } from './openai-responses';
import type { Failure, RequestBody } from './wire';

const WIRES = [anthropic, openaiChat, openaiResponses, gemini];

export const TITLE = 'Fix cart totals';

/** A request that is no part of the turn, such as the one for a title, and its standing answer. */
export interface Aside {
  /** Tried on the request's body. Without it, the aside is any request that offers no tools. */
  when?: RegExp;
  answer: string;
}

/** A model on loopback that says only what the script tells it to, when it is told to. */
export class MockModel {
  /** The number of requests so far, not counting asides. */
  requests = 0;
  private refusal: { failure: Failure; times: number } | null = null;
  private instant: string | null = null;
  private waiting: Exchange[] = [];
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  constructor(private readonly asides: Aside[] = []) {}

  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The agent's next request in the turn. */
  next(): Promise<Exchange> {
    return until('a request to the model', () => {
      this.waiting = this.waiting.filter((exchange) => !exchange.closed);
      return this.waiting.shift();
    });
  }

  refuse(failure: Failure, times = Infinity): void {
    this.refusal = { failure, times };
  }

  /** Ends the next request's turn with no wait at all. */
  answerAtOnce(text: string): void {
    this.instant = text;
  }

  accept(): void {
    this.refusal = null;
  }

  dispose(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await text(request);
    const path = request.url?.split('?')[0] ?? '';
    const wire = WIRES.find((candidate) => candidate.path.test(path));
    if (!wire || request.method !== 'POST') return sendJson(response, 404, {});

    const body: RequestBody = JSON.parse(raw);
    const exchange = new Exchange(wire, body, response);
    const aside = [...this.asides, { answer: TITLE }].find(({ when }: Aside) =>
      when ? when.test(raw) : !body.tools?.length,
    );
    if (aside) {
      if (wire.streams(path, body)) exchange.finish(aside.answer);
      else sendJson(response, 200, wire.whole(aside.answer, body));
      return;
    }
    this.requests++;
    if (this.refusal && this.refusal.times-- > 0) exchange.fail(this.refusal.failure);
    else if (this.instant === null) this.waiting.push(exchange);
    else exchange.finish(this.instant);
    this.instant = null;
  }
}
