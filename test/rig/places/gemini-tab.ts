// Gemini CLI in a plain tab, with the hooks that docs/reference/hooks.md gives for it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../live-board';
import { writeFiles } from '../scratch';
import type { Scene } from './scene';

const DOC = join(import.meta.dirname, '../../../docs/reference/hooks.md');

export async function inTabWithHooks(scene: Scene): Promise<void> {
  const { bench } = scene;
  const { home, root, project } = bench.scratch;
  await writeFiles(home, { '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' } });
  await writeFiles(project, { 'test.sh': 'echo passed\n' });
  const plain = scene.openTab();
  (await bench.request()).call(bench.kind.shell.call);
  await scene.only(
    'terminal',
    'unknown',
    ({ reason, lastPromptAt }) => lastPromptAt && reason?.includes('Notification hook'),
  );
  plain.kill('SIGKILL');

  const command = `PANELIGHT_HOME=${root}/panelight ${process.execPath} ${CLI} report`;
  const hooks = /```json\n([^`]+)```/.exec(readFileSync(DOC, 'utf8'))![1]!;
  await writeFiles(home, {
    '.gemini/settings.json': {
      ...JSON.parse(readFileSync(join(home, '.gemini/settings.json'), 'utf8')),
      ...JSON.parse(hooks.replaceAll('panelight report', command)),
    },
  });
  const tab = scene.openTab();
  (await bench.request()).call(bench.kind.shell.call);
  const row = await scene.only('terminal', 'blocked');
  await scene.allow(async (key) => tab.stdin!.write(key));
  await scene.finish(row, 'terminal');
}
