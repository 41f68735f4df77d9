import type { Client, Pane, Place } from './listing';
import type { TmuxServer } from './server';
import { literal, type Command } from './syntax';

/** Makes a pane the current one of its session, and brings a client there if one is given. */
export async function select(
  tmux: TmuxServer,
  pane: Pane,
  place: Place,
  client: Client | null,
  zoom: boolean = pane.active && pane.windowZoomed,
): Promise<void> {
  const target = `${place.sessionId}:${pane.windowId}.${pane.id}`;
  // Selecting another pane of a zoomed window ends the zoom.
  const zoomedAfter = pane.active && pane.windowZoomed;
  const commands: Command[] = [['select-window', '-t', target]];
  if (!pane.active) commands.push(['select-pane', '-t', target]);
  // A needless switch makes iTerm2's tmux integration rebuild its windows.
  if (client !== null && client.sessionId !== place.sessionId) {
    commands.push(['switch-client', '-c', client.name, '-t', place.sessionId]);
  }
  if (zoom !== zoomedAfter) commands.push(['resize-pane', '-Z', '-t', target]);
  await tmux.run(commands);
}

/** The command that attaches a terminal on this machine to a session. */
export async function attachArgv(tmux: TmuxServer, session: string): Promise<string[]> {
  return tmux.host.inTerminal([...(await tmux.argv()), 'attach-session', '-t', session]);
}

/** Shows a line in a client's status line. */
export async function showMessage(
  tmux: TmuxServer,
  client: string,
  message: string,
): Promise<void> {
  await tmux.run([['display-message', '-c', client, literal(message).replaceAll('%', '%%')]]);
}
