import { once } from 'node:events';
import { connect } from 'node:net';
import { app } from 'electron';

/**
 * Ties the app to the command that started it through `open`, if one did: it quits when that says
 * anything or ends. Gives a way to exit that tells it the status. See cli/open-bundle.ts.
 */
export async function followStarter(): Promise<(status: number) => void> {
  const path = app.commandLine.getSwitchValue('starter');
  if (path === '') return (status) => app.exit(status);
  const socket = connect(path).on('error', () => undefined);
  await once(socket, 'connect').catch(() => app.exit());
  const quit = (): void => app.quit();
  // Only once: a second request would end the app before it has cleaned up.
  socket.once('close', quit).once('data', () => {
    socket.off('close', quit);
    quit();
  });
  return (status) => {
    socket.write(String(status));
    app.exit(status);
  };
}
