import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RunTool } from '../run-tool';

/** A terminal's control program can be as slow to start as the terminal. */
export const CONTROL_LIMIT_MS = 5000;

/** What is known about the terminal that a tmux client runs in. */
export interface TabContext {
  run: RunTool;
  /** The program that opens a URL on this system. */
  urlOpener: string;
  /** The terminal's executable. */
  program: string;
  /** The client's environment, where the terminal puts the tab's id. */
  env: ReadonlyMap<string, string>;
}

/** The tab or split that a client runs in. */
export interface Tab {
  /** False if the terminal refused. */
  select(): Promise<boolean>;
  /** Selecting it also raises its window. */
  raisesWindow: boolean;
  /** Asked while the terminal is in front. Null if it does not tell. */
  isFocused(): Promise<boolean | null>;
}

export const focusUnknown = (): Promise<null> => Promise.resolve(null);

/** Prefers the copy beside the terminal's executable, since an app bundle is not on the PATH. */
export function controlProgram(program: string, name: string): string {
  const beside = join(dirname(program), name);
  return existsSync(beside) ? beside : name;
}

/** The session bus that the client's terminal is on. */
export function busOf({ env }: TabContext): NodeJS.ProcessEnv {
  return { DBUS_SESSION_BUS_ADDRESS: env.get('DBUS_SESSION_BUS_ADDRESS') };
}
