// Starts a macOS app through Launch Services. As a child of the terminal it would have the
// terminal's permissions, and not its own. `open` gives no pid, so the app connects back instead;
// see desktop/starter.ts.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';

export interface RunningApp {
  /** Rejects if the app failed. */
  ended: Promise<void>;
  stop(): void;
}

/** macOS may first ask whether the app can read the folder that the clone is in. */
const START_LIMIT_MS = 120_000;

export function openBundle(bundle: string, args: string[], env: NodeJS.ProcessEnv): RunningApp {
  // Not TMPDIR, which can be too long for the path of a socket.
  const folder = mkdtempSync('/tmp/panelight-start-');
  const [socket, errors] = [join(folder, 'socket'), join(folder, 'stderr')];
  writeFileSync(errors, '');
  const server = createServer().listen(socket);
  const stopping = new AbortController();
  let app: Socket | undefined;

  async function run(): Promise<void> {
    const limit = setTimeout(
      () => server.emit('error', new Error('The app did not start.')),
      START_LIMIT_MS,
    );
    const connected = new Promise<string>((resolve, reject) => {
      server.once('error', reject).once('connection', (connection) => {
        clearTimeout(limit);
        let said = '';
        app = connection.on('data', (data) => (said += String(data))).on('error', () => undefined);
        app.once('close', () => resolve(said));
      });
    });
    // -n starts it even if it runs for another home. The argument ends App Nap for the first run.
    const own = [`--starter=${socket}`, '-NSAppSleepDisabled', 'YES', ...args];
    const opened = execa('open', ['-n', '--stderr', errors, bundle, '--args', ...own], {
      env,
      extendEnv: false,
      stdin: 'ignore',
    });
    // An app that finds no socket quits by itself.
    const stoppedEarly = once(stopping.signal, 'abort').then(() => (app ? connected : '0'));
    const status = await Promise.race([
      connected,
      opened.then(() => connected),
      stoppedEarly,
    ]).finally(() => clearTimeout(limit));
    if (status === '0' || stopping.signal.aborted) return;
    throw new Error(`The app ended ${status ? `with status ${status}` : 'unexpectedly'}.`);
  }

  const ended = run()
    .catch((cause: Error) => {
      throw new Error(`${cause.message}\n${readFileSync(errors, 'utf8')}`.trim(), { cause });
    })
    .finally(() => {
      server.close();
      rmSync(folder, { recursive: true, force: true });
    });
  return {
    ended,
    stop() {
      if (!stopping.signal.aborted) app?.write('\n');
      stopping.abort();
    },
  };
}
