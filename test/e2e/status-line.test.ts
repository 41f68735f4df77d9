import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BLOCKED, CLI, FAILED, FINISHED, QUESTION, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const ALL = ['--markers', '--status-right', '--jump-keys'];
const THEME = String.raw`
set -g window-status-format '#[fg=blue]<#I:#W>'
set -g window-status-current-format '~ "#I" $HOME \ ;'
set -g status-right 'mine #(echo ok), 100%%'
set -g status-right-length 33
bind -r 2 display 'two; "quoted"' \; set -g @pressed yes
bind -N 'My note' Tab if -F 1 { display a ; display b }
`;

async function source(stage: Stage, text: string) {
  writeFileSync(join(stage.dir, 'tmux.conf'), text);
  await stage.tmux('source-file', join(stage.dir, 'tmux.conf'));
}

async function everything(stage: Stage) {
  const panes = (await stage.tmux('list-panes', '-aF', '#{pane_id}')).split('\n');
  const queries = [
    ...['-g', '-gw', '-s'].map((scope) => ['show-options', scope]),
    ...panes.flatMap((pane) => ['-p', '-w', '-q'].map((scope) => ['show', scope, '-t', pane])),
    ['list-keys'],
    ['list-keys', '-N'],
  ];
  return (await Promise.all(queries.map((query) => stage.tmux(...query)))).join('\n');
}

async function busyServer() {
  const stage = useStage();
  const shell = await stage.open(['sleep', '999'], { name: 'sh' });
  await stage.tmux('resize-window', '-t', shell.pane, '-x', '200');
  const inSplit = await stage.agent({
    beside: shell.pane,
    shows: BLOCKED,
    cwd: stage.folder('api'),
  });
  await stage.agent({ name: 'work' });
  await stage.agent({ name: 'rest', shows: FINISHED });
  const failed = await stage.agent({ session: 'db', shows: FAILED });
  return { stage, inSplit, failed };
}

describe('inside tmux', () => {
  it('marks each window with its worst pane, and lists the queue, within the theme', async () => {
    const { stage } = await busyServer();
    await source(stage, THEME);
    const client = await stage.attach('main');
    await stage.watch(...ALL);
    await expect
      .poll(client.statusLine)
      .toMatch(
        /!~ "0" \$HOME \\ ; ●<1:work> ✓<2:rest> +\[1\] api\/claude \[2\] ! db\/claude mine ok, 100%$/,
      );
  });

  it('can mark blocked windows only, and follows the settings as they change', async () => {
    const { stage } = await busyServer();
    const client = await stage.attach('main');
    await stage.watch();
    stage.configure({ statusLine: { markers: 'blocked' } });
    await expect.poll(client.statusLine).toMatch(/\] !0:sh\* 1:work +2:rest/);
    stage.configure({});
    await expect.poll(client.statusLine).toMatch(/\] 0:sh\* 1:work/);
  });

  it('shows a name as text, whatever formats it holds', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999']);
    await stage.agent({ shows: BLOCKED, cwd: stage.folder('#[x]#(id)#S%H') });
    const client = await stage.attach('main');
    await stage.watch('--status-right');
    await expect.poll(client.statusLine).toContain('[1] #[x]#(id)#S%H/claude');
  });

  it('binds digits to the entries, and Tab to the walk, leaving other digits alone', async () => {
    const { stage, inSplit, failed } = await busyServer();
    const start = await stage.open(['sleep', '999']);
    await stage.tmux('select-window', '-t', start.pane);
    const client = await stage.attach('main');
    const pane = async () => (await client.view()).pane;
    await stage.watch('--jump-keys');
    await until('the keys', async () => /Panelight: %/.test(await stage.tmux('list-keys', '-N')));

    await client.press('C-b', 'Tab');
    await expect.poll(pane).toBe(inSplit.pane);
    await client.press('C-b', 'BTab');
    await expect.poll(pane).toBe(start.pane);
    await client.press('C-b', 'BTab');
    await expect.poll(client.statusLine).toContain('There is no walk to go back from.');
    await client.press('C-b', '1');
    await expect.poll(pane).toBe(inSplit.pane);
    await client.press('C-b', '3');
    await expect.poll(pane).toBe(start.pane);
    await client.press('C-b', '2');
    await expect.poll(client.view).toMatchObject({ session: 'db', pane: failed.pane });
  });

  it.each([
    ['the defaults', ''],
    ['a theme', THEME],
  ])('puts back %s exactly, after a clean run and after SIGKILL', async (_, theme) => {
    const { stage } = await busyServer();
    await source(stage, theme);
    const before = await everything(stage);
    const decorated = async (flags: string[]) => {
      const watch = await stage.watch(...flags);
      await expect.poll(() => everything(stage)).toMatch(/panelight-segment[^]*Panelight: %/);
      return watch;
    };

    await (await decorated(ALL)).stop();
    expect(await everything(stage)).toBe(before);

    await (await decorated(ALL)).stop('SIGKILL');
    await (await decorated(ALL)).stop();
    expect(await everything(stage)).toBe(before);

    await (await decorated(ALL)).stop('SIGKILL');
    const plain = await stage.watch();
    await expect.poll(() => everything(stage)).not.toMatch(/panelight-segment|Panelight: /);
    await plain.stop();
    expect(await everything(stage)).toBe(before);
  });

  it.each(['while it runs', 'just before it quits'])(
    'respects a config reloaded %s',
    async (when) => {
      const [{ stage }, { stage: twin }] = [await busyServer(), await busyServer()];
      const reloaded = `${THEME}\nset -ga status-left ' more'`;
      const watch = await stage.watch(...ALL);
      const marked = async () => /panelight/.test(await stage.tmux('show', '-g', 'status-right'));
      await until('the segment', marked);
      await source(stage, reloaded);
      if (when === 'while it runs') await until('the segment again', marked);
      await watch.stop();
      await source(twin, reloaded);
      expect(await everything(stage)).toBe(await everything(twin));
    },
  );

  it('prints lines for tmux.conf that do the same', async () => {
    const { stage, failed } = await busyServer();
    const bin = stage.folder('cli');
    writeFileSync(join(bin, 'panelight'), `#!/bin/sh\nexec node ${CLI} "$@"`, { mode: 0o755 });
    await stage.tmux('set-environment', '-g', 'PATH', `${bin}:${stage.env.PATH}`);
    await source(stage, (await stage.cli(['tmux-config'])).stdout);
    const client = await stage.attach('main');
    await stage.watch(...ALL.slice(0, 2));
    await expect
      .poll(client.statusLine)
      .toMatch(/\] !0:sh\* ●1:work +✓2:rest +\[1\] api\/claude \[2\] ! db\/claude \d\d:\d\d$/);
    failed.paint(QUESTION);
    await expect.poll(client.statusLine).toContain('[2] db/claude');
    await client.press('C-b', '2');
    await expect.poll(client.view).toMatchObject({ pane: failed.pane });
  });
});
