import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunTool } from '../tool';

/** A terminal's own command line can be as slow to start as the terminal. */
export const CONTROL_LIMIT_MS = 5000;

/** What is known of the terminal around a tmux client. */
export interface Surroundings {
  run: RunTool;
  /** The program that opens a URL on this system. */
  urlOpener: string;
  /** The terminal's executable. */
  program: string;
  /** The client's environment, in which the terminal named the tab. */
  env: ReadonlyMap<string, string>;
}

/** The tab or split that a client runs in. */
export interface Tab {
  /** False if the terminal refused. */
  select(): Promise<boolean>;
  /** Selecting it also asks the desktop for its window. */
  raisesWindow: boolean;
  /** Asked while the terminal is in front. Null if it does not tell. */
  isFocused(): Promise<boolean | null>;
}

export const UNTOLD = (): Promise<null> => Promise.resolve(null);

/** An application bundle's command line is not on the PATH. */
export function besideOrOnPath(program: string, name: string): string {
  const beside = join(dirname(program), name);
  return existsSync(beside) ? beside : name;
}

/** The session bus that the client's terminal is on. */
export function busOf({ env }: Surroundings): NodeJS.ProcessEnv {
  return { DBUS_SESSION_BUS_ADDRESS: env.get('DBUS_SESSION_BUS_ADDRESS') };
}
