import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { BAD_REQUEST } from '../kinds/failures';
import { until } from '../until';
import { PROMPT, type Scene } from './scene';

/** Starts `codex app-server` as an editor's extension does, under a stand-in for the editor. */
async function startServer(scene: Scene) {
  const { root } = scene.bench.scratch;
  const [editor, opened] = [join(root, 'code'), join(root, 'opened')];
  copyFileSync('/bin/sh', editor);
  writeFileSync(join(root, 'bin', 'code'), `#!/bin/sh\necho "$@" > ${opened}\n`, { mode: 0o755 });
  // The server's own folder is not the workspace.
  const { stdin, stdout } = scene.spawn([editor, '-c', `cd ${root}; codex app-server; :`]);
  const messages = [];
  createInterface(stdout!).on('line', (line) => messages.push(JSON.parse(line)));
  const send = (message: object) => stdin!.write(`${JSON.stringify(message)}\n`);
  async function call(method: string, params: object) {
    const id = `${method} ${messages.length}`;
    send({ id, method, params });
    const { result, error } = await until(method, () => messages.find((one) => one.id === id));
    assert.equal(error, undefined);
    return result;
  }
  await call('initialize', { clientInfo: { name: 'editor', version: '1' } });
  send({ method: 'initialized' });
  return {
    send,
    call,
    messages,
    opened: () => readFileSync(opened, 'utf8'),
    end: () => stdin!.end(),
  };
}

export async function asCodexPanel(scene: Scene): Promise<void> {
  const { bench } = scene;
  const cwd = bench.scratch.project;
  const { send, call, messages, opened, end } = await startServer(scene);
  async function startThread() {
    const { thread } = await call('thread/start', { cwd, approvalPolicy: 'on-request' });
    await call('turn/start', { threadId: thread.id, input: [{ type: 'text', text: PROMPT }] });
    const exchange = await bench.request();
    const row = await scene.only('editor', 'working', (one) => one.conversation === thread.id);
    return { exchange, row };
  }
  const { agents } = await bench.json('status');
  const isOurs = (one) => !one.closedAt && one.cwd?.startsWith(bench.scratch.root);
  assert.deepEqual(agents.filter(isOurs), [], 'a server with no thread has no row');

  const { exchange, row } = await startThread();
  assert.equal(row.cwd, cwd);
  exchange.call(bench.kind.shell.call);
  await scene.only('editor', 'unknown', ({ reason }) => reason?.includes('hooks install codex'));
  await scene.panelight('focus', row.id);
  assert.equal(await until('the editor to be shown', opened), `${cwd}\n`);
  const { id } = await until('the request to the editor', () =>
    messages.find(({ method }) => method === 'item/commandExecution/requestApproval'),
  );
  send({ id, result: { decision: 'accept' } });
  await scene.finish(row, 'editor');

  const second = await startThread();
  assert.equal(second.row.id, row.id);
  second.exchange.fail(BAD_REQUEST);
  await scene.only('editor', 'error');
  end();
  await bench.row('its end', (one) => one.id === row.id && one.closedAt);
}
