// An update removes the file that a running program was started from.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { jumpTo } from '../../main/actions/jump-outside';
import { localHost } from '../../main/hosts/local';
import { viewContextOf } from '../../main/terminals/views';
import { useStage } from '../support/use-stage';

async function running(name: string) {
  const stage = useStage();
  const [old, installed] = [stage.program(name), join(stage.folder('path'), name)];
  fs.copyFileSync(old, installed);
  const child = spawn(old, ['999'], { env: stage.env });
  stage.onEnd(() => child.kill());
  const host = localHost(stage.env);
  const details = async () => (await host.processes.snapshot()).details(child.pid);
  return { host, old, installed, details };
}

it('attaches to a job with the installed program once its own is gone', async () => {
  const { host, old, installed, details } = await running('claude');
  const opened = [];
  const desktop = { terminals: async () => ({ open: (argv) => opened.push(argv.slice(-3)) }) };
  const [process, kind, job] = [await details(), { id: 'claude' }, { id: 'abc' }];
  const agent = { host, process, kind, job, place: 'background' };
  const jump = () => jumpTo({ servers: [], desktop } as never, { agent, env: {} } as never);
  await jump();
  fs.rmSync(old);
  await jump();
  expect(opened).toEqual([old, installed].map((program) => [program, 'attach', 'abc']));
});

it('asks Neovim through the installed program once its own is gone', async () => {
  const { host, old, installed, details } = await running('nvim');
  fs.rmSync(old);
  const process = await details();
  const outer = { type: 'neovim', process, opener: null } as const;
  expect((await viewContextOf(host, outer, [process.pid])).program).toBe(installed);
});
