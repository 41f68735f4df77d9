import { describe, expect, it } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { parsePs, PsTable } from '../../main/platform/posix/ps-table';
import { commandRunner } from '../../main/hosts/shell';
import { loginsTo } from '../../main/hosts/ssh';
import { useStage } from '../support/use-stage';

describe.each(['own', 'ps'])('the %s process table', (which) => {
  it('gives the tree of a pane, and knows when a process has ended', async () => {
    const stage = useStage();
    const host = localHost(stage.env);
    stage.onEnd(() => host.shell.close());
    const table = which === 'ps' ? new PsTable(commandRunner(host.shell)) : host.processes;
    const program = stage.program('a) b');
    const { pid } = await stage.open(['sh', '-c', '"$0" 999; sleep 999', program]);
    const tree = async () => (await table.snapshot()).tree(pid);
    await expect.poll(tree).toMatchObject({
      children: [{ name: 'a) b', foreground: true, stopped: false, children: [] }],
    });

    const [child] = (await tree()).children;
    expect(child.argv.join(' ')).toBe(`${program} 999`);
    expect((await table.snapshot()).ancestors(child.pid)[0]).toBe(pid);
    expect(await table.startOf(child.pid)).toBe(child.started);
    process.kill(child.pid);
    await expect.poll(() => table.startOf(child.pid)).toBeNull();
  });
});

it("keeps a program's path whole where ps gives it, as on macOS", () => {
  const path = '/Users/a b/.local/share/claude/versions/2.1.0';
  const table = parsePs(
    `  7     1 T+   Mon Jan  7 10:00:00 2030  ${path} --resume\n`,
    `  7 ${path}\n`,
  );
  expect(table.tree(7)).toMatchObject({
    argv: [path, '--resume'],
    executable: path,
    stopped: true,
  });
});

it("finds the person's logins to a host, and not Panelight's own or a jump", () => {
  const ps = [
    '  10 pts/1    ssh -t dev@box tmux attach',
    '  11 ?        /usr/bin/ssh -T -- box sh',
    '  12 ttys003  /usr/bin/ssh box',
    '  13 pts/2    ssh boxes',
    '  14 pts/3    ssh -W [far]:22 box',
    '  15 pts/4    ssh -NL 8888:localhost:8888 box',
    '  16 pts/5    ssh -J box far',
  ].join('\n');
  expect(loginsTo('box', ps)).toEqual([
    { pid: 10, tty: '/dev/pts/1' },
    { pid: 12, tty: '/dev/ttys003' },
  ]);
});
