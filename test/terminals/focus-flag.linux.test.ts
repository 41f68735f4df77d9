// Real xterms report their focus to a real tmux. macOS's `lsappinfo` is played by a script, which
// says that all of them are tabs of the app in front.
import { expect, it, onTestFinished } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { SeenTracker } from '../../main/monitor/state/seen-tracker';
import { macTerminals } from '../../main/terminals/macos';
import { list } from '../../main/tmux/listing';
import { TmuxServer } from '../../main/tmux/server';
import { startDesktop } from '../support/desktop';
import { fakeTools } from '../support/fake-tools';
import { useStage } from '../support/use-stage';

const LSAPPINFO = `[ "$1" = front ] && echo ASN:0x0-0x1: || echo 'bundleID="a.b" pid = ${process.pid}'`;

it('believes that a client has the focus only once it has seen it lose it', async () => {
  const desktop = await startDesktop();
  onTestFinished(desktop.stop);
  const stage = useStage(desktop.env);
  await stage.open(['cat']);
  const socket = await stage.tmux('display', '-p', '#{socket_path}');
  const tmux = new TmuxServer(localHost(stage.env), socket, () => '');
  stage.onEnd(() => tmux.host.shell.close());
  stage.onEnd(() => tmux.close());

  const terminals = macTerminals({ PATH: fakeTools({ lsappinfo: LSAPPINFO }).PATH });
  // It began after any key, so that only the focus can make it count as seen.
  const facts = { state: 'blocked', since: Infinity, episode: {} };
  const agents = {
    running: new Map([['a', {}]]),
    closed: new Map(),
    factsOf: () => facts,
    update() {},
  };
  const presence = async () => ({ idleMs: 0, locked: false });
  const tracker = new SeenTracker(agents, { terminals: async () => terminals, presence }, Date.now);
  const server = { tmux, listing: null };
  async function sweep() {
    server.listing = await list(tmux);
    await tracker.update(server, () => server.listing.panes[0]);
    const unfocused = server.listing.clients.map((client) => client.unfocused);
    return { unfocused, inView: tracker.isInView('a') };
  }
  const attach = () => desktop.openXterm(['tmux', 'attach'], stage.env);

  await attach();
  await expect.poll(sweep).toEqual({ unfocused: [false], inView: false });
  await stage.tmux('set', '-g', 'focus-events', 'on');
  const reporting = await attach();
  await expect.poll(sweep).toEqual({ unfocused: [false, false], inView: false });
  const elsewhere = await desktop.openXterm();
  // tmux may ask for the reports only after the first change of focus.
  await expect
    .poll(async () => {
      await desktop.xdotool('windowactivate', '--sync', reporting.window);
      await desktop.xdotool('windowactivate', '--sync', elsewhere.window);
      return sweep();
    })
    .toEqual({ unfocused: [false, true], inView: false });
  await desktop.xdotool('windowactivate', '--sync', reporting.window);
  await expect.poll(sweep).toEqual({ unfocused: [false, false], inView: true });
});
