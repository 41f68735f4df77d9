import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../main/hosts/find-program';
import { serveOverSsh } from '../support/sshd';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

test("an agent on a host with BusyBox's tools is found, and closes when it ends", async () => {
  const [near, far] = [useStage(), useStage()];
  const busybox = findProgram('busybox', process.env);
  expect(busybox, 'busybox must be installed').not.toBeNull();
  for (const name of ['ps', 'cat', 'grep', 'sh', 'env', 'stat', 'readlink']) {
    symlinkSync(busybox, join(far.folder('path'), name));
  }
  await serveOverSsh('box', far, near);
  await far.open(['cat']);
  const agent = await far.agent();
  const watch = await near.watch('--host', 'box');
  await watch.reaches(agent, 'working');
  expect(watch.agentIn(agent)).toMatchObject({ host: 'box', kind: 'claude', pid: agent.pid });
  await far.tmux('kill-server');
  await until('it to close', () => watch.board().agents[0].closedAt);
});
