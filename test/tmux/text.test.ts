// Whatever people put in names, titles and values, tmux and Panelight take it as text.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { boardLines } from '../../main/cli/board-lines';
import { trayMenu } from '../../main/desktop/tray-menu';
import { localHost } from '../../main/hosts/local';
import { capture } from '../../main/tmux/capture';
import { list } from '../../main/tmux/listing';
import { TmuxServer } from '../../main/tmux/server';
import { awkward } from '../support/awkward';
import { BLOCKED } from '../support/stage';
import { useStage } from '../support/use-stage';

async function serverOf(stage) {
  const tmux = new TmuxServer(
    localHost(stage.env),
    await stage.format('%0', '#{socket_path}'),
    () => '',
  );
  stage.onEnd(() => tmux.close());
  return tmux;
}

it('passes any word through a script unchanged', async () => {
  const stage = useStage();
  await stage.open(['sleep', '999']);
  const tmux = await serverOf(stage);
  const property = fc.asyncProperty(awkward, async (word) => {
    await tmux.run([
      ['set-buffer', '--', word],
      ['save-buffer', join(stage.dir, 'word')],
    ]);
    expect(readFileSync(join(stage.dir, 'word'), 'utf8')).toBe(word);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it('lists agents in any folder, and shows them on every surface as text', async () => {
  const stage = useStage();
  const folders = fc
    .sample(awkward, { seed: 2, numRuns: 12 })
    .map((name, at) => stage.folder(`${name}${at}`));
  for (const [at, cwd] of folders.entries()) {
    await stage.agent({ cwd, shows: { ...BLOCKED, title: `✳ #(touch ran) &<${at}>` } });
  }
  const watch = await stage.watch('--status-right', '--markers', '--jump-keys');
  const client = await stage.attach('main');
  // tmux 3.2 draws only the end of this segment.
  await expect.poll(client.statusLine).toMatch(/\[\d\] .*\/claude/);

  const board = watch.board();
  expect(board.agents.map(({ cwd }) => cwd).sort()).toEqual(folders.toSorted());
  const labels = trayMenu(board, { privacy: false, demo: false }).flatMap(
    (entry) => entry.label ?? [],
  );
  const lines = boardLines(board, { colour: false, columns: Infinity }, Date.now());
  expect([...labels, ...lines].filter((line) => /[\p{Cc}\u202e]/u.test(line))).toEqual([]);
  expect(labels.filter((label) => label.replaceAll('&&', '').includes('&'))).toEqual([]);
  expect([stage.dir, ...folders].filter((folder) => existsSync(join(folder, 'ran')))).toEqual([]);
});

it('reads the other panes when one has closed since the listing', async () => {
  const stage = useStage();
  for (let count = 0; count < 3; count++) await stage.agent();
  const tmux = await serverOf(stage);
  const ids = (await list(tmux)).panes.map(({ id }) => id);
  await stage.tmux('kill-pane', '-t', '%1');
  expect([...(await capture(tmux, ids)).keys()]).toEqual(['%0', '%2']);
});
