export interface CommandResult {
  status: number;
  stdout: string;
  stderr: string;
}

/** Runs a program on the host that is being asked. Rejects if it takes longer than the limit. */
export type RunCommand = (argv: string[], timeoutMs: number) => Promise<CommandResult>;
