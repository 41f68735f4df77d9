import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseMounts } from '../../main/hosts/mounts';
import { serveOverSsh } from '../support/sshd';
import { BLOCKED, isolated, type Stage } from '../support/stage';
import { useStage } from '../support/use-stage';

const CAN_MOUNT = isolated && process.getuid() === 0 && fs.existsSync('/dev/fuse');
// More than Node has threads.
const PROJECTS = ['a', 'b', 'c', 'd', 'e', 'f'];

/** Puts a FUSE mount that nobody serves over a folder, so that every read in it hangs. */
function hang(stage: Stage, folder: string) {
  const device = fs.openSync('/dev/fuse', 'r+');
  const options = 'fd=3,rootmode=40000,user_id=0,group_id=0';
  const mount = spawnSync('mount', ['-i', '-t', 'fuse', '-o', options, 'hung', folder], {
    stdio: ['ignore', 'ignore', 'inherit', device],
  });
  expect(mount.status).toBe(0);
  stage.onEnd(() => {
    fs.closeSync(device);
    spawnSync('umount', ['-l', folder]);
  });
}

function checkout(stage: Stage, name: string) {
  fs.writeFileSync(join(stage.folder(`${name}/.git`), 'HEAD'), 'ref: refs/heads/fix\n');
  return stage.folder(name);
}

const summary = (board) => board.agents.map(({ state, branch }) => `${state} ${branch}`).sort();

it.runIf(CAN_MOUNT).each(['local', 'box'])(
  'loses only the details of the agents on a mount that hangs on %s (needs root and FUSE)',
  async (where) => {
    const near = useStage();
    const far = where === 'local' ? near : useStage();
    if (far !== near) await serveOverSsh(where, far, near);
    near.configure({ hosts: far === near ? [] : [where] });
    const agents = [];
    for (const name of PROJECTS)
      agents.push(await far.agent({ cwd: checkout(far, `mnt/${name}`) }));
    hang(far, far.folder('mnt'));
    agents.push(await far.agent({ cwd: checkout(far, 'sound') }));
    const all = (state: string) => [`${state} fix`, ...PROJECTS.map(() => `${state} null`)];
    const watch = await near.watch();
    await expect.poll(() => summary(watch.board())).toEqual(all('working'));
    for (const agent of agents) agent.paint(BLOCKED);
    await expect.poll(() => summary(watch.board())).toEqual(all('blocked'));
    expect(watch.boards.flatMap(({ problems }) => problems)).not.toContainEqual(
      expect.objectContaining({ code: 'monitor-failed' }),
    );
    expect(await watch.stop()).toBe(0);

    fs.rmSync(join(near.home, 'facts.json'));
    const board = await near.status({ timeout: 30_000, killSignal: 'SIGKILL' });
    expect(summary(board)).toEqual(all('blocked'));
    expect(board.problems).toEqual([]);
  },
);

it('is not held up by a named pipe in the place of a file', async () => {
  const stage = useStage();
  for (const name of PROJECTS) {
    spawnSync('mkfifo', [join(stage.folder(`${name}/.git`), 'HEAD')]);
    await stage.agent({ cwd: stage.folder(name) });
  }
  await stage.agent({ cwd: checkout(stage, 'sound') });
  const result = await stage.cli(['status', '--json'], { timeout: 30_000, killSignal: 'SIGKILL' });
  expect(result.exitCode).toBe(0);
  expect(summary(JSON.parse(result.stdout))).toContain('working fix');
});

it('knows which mounts can hang, on Linux and on macOS', () => {
  const table = [
    '/dev/vda / ext4 rw,relatime 0 0',
    'nas:/x /mnt/my\\040nas nfs4 rw 0 0',
    '/dev/disk3s5 on /System/Volumes/Data (apfs, local, journaled)',
    '//me@nas/work on /Volumes/work (1) (smbfs, nodev, nosuid, mounted by me)',
  ];
  expect(parseMounts(table.join('\n'))).toEqual([
    { path: '/', canHang: false },
    { path: '/mnt/my nas', canHang: true },
    { path: '/System/Volumes/Data', canHang: false },
    { path: '/Volumes/work (1)', canHang: true },
  ]);
});
