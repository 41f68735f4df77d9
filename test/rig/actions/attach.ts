// `opencode attach`: a terminal whose server is another process, which other terminals can share.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Server } from 'node:net';
import { until } from '../until';
import type { Bench } from './bench';

type Send = (bench: Bench, text: string) => Promise<void>;

/** Longer than Panelight waits before it takes an Enter to have been dropped. */
const LINK_DELAY_MS = 3000;

async function portOf(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

async function freePort(): Promise<number> {
  const server = createServer();
  const port = await portOf(server);
  await once(server.close(), 'close');
  return port;
}

/** Passes all on to a port, and is slow with a request for a new conversation. */
function slowLink(port: number, onDelay: () => void): Server {
  return createServer((near) => {
    const far = connect(port, '127.0.0.1');
    let sent: Promise<unknown> = Promise.resolve();
    near.on('data', (bytes) => {
      const wait = /^POST \/session[ ?]/.test(String(bytes)) ? LINK_DELAY_MS : 0;
      if (wait > 0) onDelay();
      sent = sent.then(() => new Promise((done) => setTimeout(() => done(far.write(bytes)), wait)));
    });
    far.pipe(near);
    for (const end of [near, far]) {
      end.on('error', String).on('close', () => [near, far].map((one) => one.destroy()));
    }
  }).unref();
}

/** Sends to a terminal that listens and to one attached to it, each while the other is open. */
export async function sharedServer(bench: Bench, arrivesOnce: Send): Promise<void> {
  const [first, port] = [bench.session, await freePort()];
  let delays = 0;
  const link = slowLink(port, () => delays++);
  const tmux = async (...args: string[]) => (await bench.run('tmux', args)).stdout;
  const screen = (session: string) => tmux('capture-pane', '-p', '-t', `=${session}:`);
  const conversations = async () =>
    ((await (await fetch(`http://127.0.0.1:${port}/session`)).json()) as unknown[]).length;
  const commands = {
    listening: `opencode --port ${port}`,
    attached: `opencode attach http://127.0.0.1:${await portOf(link)}`,
  };
  for (const [session, command] of Object.entries(commands)) {
    bench.session = session;
    await tmux('new-session', '-d', '-s', session, '-x', '80', '-y', '24', command);
    await until(session, async () => (await screen(session)).includes(bench.kind.ready), 60_000);
    await bench.reaches('new');
  }
  for (const [session, other] of [
    ['attached', 'listening'],
    ['listening', 'attached'],
  ] as const) {
    bench.session = session;
    const before = await conversations();
    await arrivesOnce(bench, `For the ${session} one`);
    assert.equal((await conversations()) - before, 1, `conversations begun by the ${session} one`);
    assert.ok(!(await screen(other)).includes(`For the ${session} one`), `the ${other} one got it`);
  }
  assert.equal(delays, 1, 'requests for a conversation over the slow link');
  for (const session of Object.keys(commands)) await tmux('kill-session', '-t', `=${session}`);
  link.close();
  bench.session = first;
}
