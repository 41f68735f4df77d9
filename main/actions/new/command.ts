import { posix } from 'node:path';
import type { Kind } from '../../agents';
import { bypassFlag, usualCommand } from '../../agents/controls/start-command';
import type { Host } from '../../hosts/host';
import { shellQuote } from '../../hosts/shell';

/** The `sh` command line that starts an agent of this kind. Throws if the program is not found. */
export async function launchCommand(
  host: Host,
  kind: Kind,
  configured: string | undefined,
  bypass: boolean,
): Promise<string> {
  const flag = bypass ? bypassFlag(kind.id) : '';
  if (flag === null) throw new Error(`Panelight knows no bypass flag for ${kind.label}.`);
  const command = `${configured || usualCommand(kind)} ${flag}`.trim();
  const program = /^[\w.-]+(?= |$)/.exec(command)?.[0];
  if (program === undefined || ['cd', 'exec', 'export', '.'].includes(program)) return command;
  const path = await host.locate(program);
  if (path === null) {
    throw new Error(
      `${program} was not found. Set the command of ${kind.label} in the preferences.`,
    );
  }
  // A tmux server often has a shorter PATH than the one on which the program was found.
  return `export PATH="$PATH":${shellQuote(posix.dirname(path))}; ${command}`;
}
