// Each version of tmux has its own way of printing a value. What is read back is what was set.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { NO_DECORATIONS, OPTIONS_READ, planDecorations } from '../../main/status-line/decorations';
import { readConfig } from '../../main/tmux/config';
import { expectedLinesOf } from '../../main/tmux/screen-check';
import { typeIfShown } from '../../main/tmux/keys';
import { list } from '../../main/tmux/listing';
import { openShell } from '../../main/tmux/open-shell';
import { TmuxServer } from '../../main/tmux/server';
import { viewPane } from '../../main/tmux/pane-view';
import { awkward } from '../support/awkward';
import { useStage } from '../support/use-stage';

const DOLLARS = ['$HOME', '${x}', '$_', '$1', '$', '\\$a', '\\\\$a', '$é', "'$a'", '\\033', '\\r'];
const values = [
  ...DOLLARS,
  DOLLARS.join(' '),
  '~"\\',
  '',
  ...fc.sample(awkward, { seed: 3, numRuns: 60 }),
];

async function server() {
  const stage = useStage();
  const first = await stage.open(['cat']);
  const socket = await stage.format(first.pane, '#{socket_path}');
  const tmux = new TmuxServer(localHost(stage.env), socket, () => '');
  stage.onEnd(() => tmux.close());
  return { stage, tmux, first };
}

it('puts back any status line, window format and binding', async () => {
  const { stage, tmux } = await server();
  const keys = { Tab: { note: 'next', command: ['next-window'] } };
  const state = () =>
    stage.tmux(
      ...'show -gv status-right ; show -gv window-status-format ; lsk -T prefix ; lsk -N'.split(
        ' ',
      ),
    );
  for (const value of values) {
    const note = value.replace(/\p{Cc}/gu, '').trim() || 'note';
    await tmux.run([
      ['set-option', '-g', '--', 'status-right', value],
      ['set-option', '-g', '--', 'window-status-format', value],
      ['bind-key', '-N', `a ${note}`, 'Tab', 'send-keys', '-l', `${value}.`.replace(/^-/, '')],
    ]);
    const before = await state();
    for (const wanted of [{ marker: '!', segment: true, keys }, NO_DECORATIONS]) {
      await tmux.run(planDecorations(await readConfig(tmux, OPTIONS_READ), wanted));
      if (wanted.segment) expect(await state()).toContain('Panelight: next');
    }
    expect(await state(), JSON.stringify(value)).toBe(before);
  }
});

it('reads a folder, a title, a name and an option as they are, and a screen too', async () => {
  const { stage, tmux } = await server();
  const text = DOLLARS.join(' ');
  const cwd = stage.folder(`${text} \x1b\r`);
  const { pane, paint } = await stage.open(['cat'], { cwd, name: '$HOME' });
  paint({ screen: text, title: text });
  await stage.tmux('set', '-p', '-t', pane, '@panelight-kind', text);
  await expect.poll(async () => (await viewPane(tmux, pane)).text.trim()).toBe(text);
  const listed = (await list(tmux)).panes.find(({ id }) => id === pane);
  expect(listed).toMatchObject({ cwd, pinnedKind: text });
  // Some versions escape a title or a name as they store it, so tmux itself is asked what it has.
  for (const [format, read] of [
    ['#{pane_title}', (await viewPane(tmux, pane)).title],
    ['#{window_name}', listed.windowName],
  ]) {
    const file = join(stage.dir, 'stored');
    await stage.tmux('run-shell', '-t', pane, `printf %s ${format.replace('{', '{q:')} > ${file}`);
    expect(existsSync(file) && readFileSync(file, 'utf8')).toBe(read);
    expect(read).toContain('$HOME');
  }
});

it('opens a session again under the name that it had', async () => {
  const { stage, tmux } = await server();
  const nameOf = async (pane: string) =>
    (await list(tmux)).panes.find(({ id }) => id === pane).places[0].sessionName;
  const { pane } = await stage.open(['cat'], { session: 'a$b\\c' });
  const name = await nameOf(pane);
  await stage.tmux('kill-pane', '-t', pane);
  expect(await nameOf(await openShell(tmux, await list(tmux), name, stage.dir))).toBe(name);
});

it('finds any line of a screen again, and misses it once it has grown', async () => {
  const { tmux, first } = await server();
  const lines = ['^[a].*+?(b){1,2}|\\ $', '##[x] #, #} #: %% 😀', ...values]
    .map((line) => line.replace(/\p{Cc}/gu, ''))
    .filter((line) => line.trim());
  const show = async (screen: string[], end: string) => {
    first.paint({ screen: [...screen, end].join('\n'), title: '' });
    await expect.poll(async () => (await viewPane(tmux, first.pane)).text).toContain(end);
    return viewPane(tmux, first.pane);
  };
  for (let at = 0; at < lines.length; at += 20) {
    const screen = lines.slice(at, at + 20);
    const view = await show(screen, `page ${at}`);
    const landmarks = expectedLinesOf(view);
    expect(await typeIfShown(tmux, view, landmarks, {})).toMatchObject({ typed: true });
    await show(
      screen.map((line) => `${line} and more`),
      `page ${at} and more`,
    );
    expect(await typeIfShown(tmux, view, landmarks, {})).toMatchObject({
      typed: false,
      missing: landmarks.map(({ line }) => line),
    });
  }
});
