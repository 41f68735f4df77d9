import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { spawn } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { hasOtherClients } from '../../main/hosts/connections';
import { localHost } from '../../main/hosts/local';
import { currentPlatform, platformFor, type Platform } from '../../main/platform';
import { hasExactArguments } from '../../main/platform/process-table';
import { shellInspector } from '../../main/platform/posix/shell-inspector';
import { useStage } from '../support/use-stage';

function hostOn(platform: Platform) {
  const stage = useStage();
  const host = localHost(stage.env, platform);
  stage.onEnd(() => host.shell.close());
  return { stage, host };
}

// What macOS uses also serves SSH and WSL hosts, so it runs on Linux too.
describe.each([
  ['this system', currentPlatform],
  ['the shell', platformFor('darwin')],
])('through %s', (_, platform) => {
  it("reads a process's variables, directory and open files", async () => {
    const { stage, host } = hostOn(platform);
    const { pid } = await stage.open([
      'env',
      'TA_LABEL=a b=c',
      'KEY=hush',
      stage.program('sleep'),
      '99',
    ]);
    const label = process.platform === 'linux' ? 'a b=c' : 'a';
    await expect
      .poll(() => host.inspector.variables(pid, ['TA_LABEL', 'NONE']))
      .toEqual({ TA_LABEL: label });
    expect(await host.inspector.directory(pid)).toBe(join(stage.dir, 'main'));
    expect(await host.inspector.openFiles(pid)).toContainEqual(expect.stringMatching(/^\/dev\//));
  });

  it('knows when a process started, and whether its arguments are exact', async () => {
    const { stage, host } = hostOn(platform);
    const before = Date.now();
    const { pid } = await stage.open(['sh', '-c', 'sleep 99; :', 'two words']);
    const details = async () => (await host.processes.snapshot()).details(pid)!;
    await expect.poll(async () => (await details()).argv.slice(0, 2)).toEqual(['sh', '-c']);
    const process = await details();
    expect(hasExactArguments(process)).toBe(process.argv.includes('two words'));
    const startedAt = host.processes.startTime(process.started);
    expect(startedAt).toBeGreaterThan(before - 2000);
    expect(startedAt).toBeLessThan(Date.now() + 2000);
  });
});

it("finds a server's port, and tells another client from Panelight's own connection", async () => {
  const { stage, host } = hostOn(currentPlatform);
  function node(script: string) {
    const child = spawn(process.execPath, ['-e', script]);
    stage.onEnd(() => child.kill());
    return child;
  }
  const server = node(`require('net').createServer((socket) => socket.write('accepted'))
    .listen(0, '127.0.0.1', function () { console.log(String(this.address().port)); })`);
  const port = Number(await once(server.stdout, 'data'));
  expect(await host.inspector.listeningPorts(server.pid!)).toEqual([port]);

  const own = connect(port, '127.0.0.1').on('error', () => undefined);
  stage.onEnd(() => own.destroy());
  await once(own, 'data');
  expect(await hasOtherClients(host, [server.pid!], port)).toBe(false);

  await once(
    node(`require('net').connect(${port}, '127.0.0.1').pipe(process.stdout)`).stdout,
    'data',
  );
  expect(await hasOtherClients(host, [server.pid!], port)).toBe(true);
});

it('reads ports and connections as lsof prints them', async () => {
  const stdout = 'p7\nf21\nn127.0.0.1:4096\nf22\nn*:80\nf23\nn10.0.0.2:81\n';
  const inspector = shellInspector(() => Promise.resolve({ status: 0, stdout, stderr: '' }));
  expect(await inspector.listeningPorts(7)).toEqual([4096, 80]);
  const files = ['/dev/ttys001', '->0x5f3c', '127.0.0.1:4096->127.0.0.1:50000'];
  expect(await inspector.connectionsAmong(files)).toEqual([
    { local: '127.0.0.1:4096', remote: '127.0.0.1:50000' },
  ]);
});

it('does not report a process as ended on Windows, where it cannot tell', async () => {
  const { host } = hostOn(platformFor('win32'));
  await expect(host.processes.startOf(process.pid)).rejects.toThrow('cannot be read');
});
