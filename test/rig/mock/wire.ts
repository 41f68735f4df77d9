import { randomUUID } from 'node:crypto';

export interface ToolCall {
  name: string;
  /** The group of tools that it is in, in the Responses format. */
  namespace?: string;
  /** A string is the input of a free-form tool, which only the Responses format has. */
  input: object | string;
}

/** Writes one streamed answer, a piece at a time. */
export interface Writer {
  think(text: string): void;
  say(text: string): void;
  call(tool: ToolCall): void;
  end(): void;
}

export interface Failure {
  status: number;
  /** The vendor's name for the error, such as `rate_limit_error`. */
  code: string;
  message: string;
  retryAfterSeconds?: number;
  details?: object[];
}

export interface RequestBody {
  model?: string;
  stream?: boolean;
  tools?: unknown[];
}

export type Emit = (data: object | string, event?: string) => void;

/** One vendor's way of putting a model's answer on the wire. */
export interface Wire {
  path: RegExp;
  streams(path: string, body: RequestBody): boolean;
  open(emit: Emit, body: RequestBody): Writer;
  whole(text: string, body: RequestBody): object;
  error(failure: Failure): object;
}

export function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll('-', '').slice(0, 24)}`;
}
