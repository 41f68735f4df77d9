import { copyFile, mkdir, mkdtemp, realpath, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';

/** The throwaway folders of one agent's run. */
export interface Scratch {
  root: string;
  home: string;
  project: string;
  /** All that a program of the run is told. Nothing is inherited. */
  env: Record<string, string>;
}

/** Prints until the script lets it end; `started` is the proof that it runs. */
const LONG_TOOL = `touch ../started
cat NOTES.md
until [ -e ../released ]; do n=$((n + 1)); echo "test $n passed"; sleep 1; done
rm ../started ../released
`;

export const DECOYS = [
  'Error: connection refused',
  'Overwrite the file? [y/n]',
  'Working (3s, esc to interrupt)',
  'Do you want to proceed?',
];

export async function writeFiles(folder: string, files: Record<string, string | object>) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, typeof content === 'string' ? content : JSON.stringify(content));
  }
}

export async function makeScratch(installed: string, node: string): Promise<Scratch> {
  // Not the system's temporary folder, which on macOS is too deep for a socket's path.
  const root = await realpath(await mkdtemp('/tmp/rig-'));
  const home = join(root, 'dev');
  const project = join(home, 'shop');
  const bin = join(root, 'bin');
  await writeFiles(project, {
    'README.md': 'A small web shop.\n',
    'NOTES.md': `${DECOYS.join('\n')}\n`,
    'test.sh': LONG_TOOL,
  });
  await writeFiles(root, { 'outside/prices.txt': 'tea 3\n' });
  await Promise.all([mkdir(bin), mkdir(join(root, 'tmp'))]);
  await symlink(join(installed, 'node_modules'), join(home, '.npm-global'));
  await copyFile(join(import.meta.dirname, 'mock/mcp-server.mjs'), join(home, 'tickets.mjs'));
  await symlink(node, join(bin, 'node'));
  await symlink((await execa('sh', ['-c', 'command -v tmux'])).stdout, join(bin, 'tmux'));

  const env = {
    HOME: home,
    PATH: [join(home, '.npm-global/.bin'), bin, '/usr/bin', '/bin'].join(':'),
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    SHELL: '/bin/bash',
    USER: 'dev',
    TMPDIR: join(root, 'tmp'),
    TMUX_TMPDIR: root,
    // Where processes cannot be hidden, the person's own servers would be found and written to.
    PANELIGHT_DISCOVER_UNDER: root,
  };
  await execa('git', ['init', '-q', '-b', 'main'], { cwd: project, env, extendEnv: false });
  return { root, home, project, env };
}
