import type { Host } from '../../hosts/host';
import type { Screen } from '../../model/verdict';

/** The pane, buffer or window of another program than tmux, in which one process is shown. */
export interface View {
  /** The last `rows` rows, or null if the program does not give them now. */
  dump(rows: number): Promise<Screen | null>;
  /** Brings it to the front within that program, as far as the program allows. */
  select?(): Promise<void>;
}

export interface ViewContext {
  host: Host;
  /** The executable of the program that shows the process. */
  program: string;
  /** Variables of the process, in which that program has put its address. */
  env: Record<string, string>;
  /** The process and its ancestors. */
  pids: number[];
}

const TIME_LIMIT_MS = 3000;

/** What a program prints, or null if it fails or takes too long. */
export async function outputOf(host: Host, argv: string[]): Promise<string | null> {
  const result = await host.run(argv, { timeoutMs: TIME_LIMIT_MS }).catch(() => null);
  return result?.status === 0 ? result.stdout : null;
}

/** The start of a command that runs with those of the named variables that are set. */
export function withVariables(env: Record<string, string>, names: string[]): string[] {
  return ['env', ...names.flatMap((name) => (env[name] ? `${name}=${env[name]}` : []))];
}

export function untitled(text: string | null): Screen | null {
  return text === null ? null : { text, title: '' };
}
