import { withApi, type ClientOptions } from '../api/client';
import type { Call } from '../model/api';
import type { Agent } from '../model/board';

export interface HostOptions {
  /** SSH hosts to look on, besides those in the settings. */
  host?: string[];
}

export function connect(
  { host, follows }: HostOptions & Pick<ClientOptions, 'follows'>,
  command: (call: Call) => Promise<void>,
): Promise<void> {
  return withApi(process.env, { hosts: host, follows }, command);
}

/** Runs a command on the one agent that a target means. */
export function withAgent(
  target: string,
  options: HostOptions,
  command: (call: Call, agent: Agent) => Promise<void>,
): Promise<void> {
  return connect(options, async (call) => command(call, await call('findAgent', targetOf(target))));
}

export function targetOf(target: string): { target: string; tmux: string | undefined } {
  return { target, tmux: process.env.TMUX };
}
