import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { codexRecords } from '../../main/agents/kinds/codex/records';
import { opencodeRecords } from '../../main/agents/kinds/opencode/records';
import type { RecordsReader } from '../../main/agents/records/reader';
import { useStage } from '../support/use-stage';
import { codexEvent, jsonl } from './records';

// This process stands for the agent: it holds the files open, and listens.
const node = { pid: process.pid, name: 'agent', argv: ['agent'], executable: null, children: [] };
const clues = (title, more = {}) => ({
  process: node,
  cwd: '/shop',
  title,
  hasTwin: false,
  ...more,
});

function setUp(source: RecordsReader) {
  const stage = useStage();
  const env = { HOME: stage.dir, CODEX_HOME: stage.folder('elsewhere') };
  const origin = { host: localHost(stage.env), env, startedAt: Date.now(), known: null };
  function thread(digit: number, name: string, cwd = '/shop', startedAt?: string) {
    const id = `01a2ad0b-b954-7192-bc24-00000000000${digit}`;
    const path = join(stage.folder('elsewhere/sessions/2026/12/25'), `rollout-x-${id}.jsonl`);
    const meta = { type: 'session_meta', payload: { cwd } };
    fs.writeFileSync(path, jsonl(meta, codexEvent({ type: 'task_started' }, startedAt)));
    fs.appendFileSync(
      join(env.CODEX_HOME, 'session_index.jsonl'),
      jsonl({ id, thread_name: name }),
    );
    return { id, path };
  }
  return { stage, thread, follow: () => source.trackAgent(origin) };
}

describe("a pane of Codex's daemon", () => {
  it('gets a thread only by a match that is unique, and then keeps it', async () => {
    const { thread, follow } = setUp(codexRecords);
    const own = thread(1, 'Fix the cart');
    thread(2, 'Fix the cart', '/other');
    const look = follow();
    expect((await follow()(clues('Fix the cart', { hasTwin: true }))).native).toBeNull();
    expect(await look(clues('Fix the...'))).toMatchObject({
      native: { conversation: own.id },
      status: { state: 'working', sure: false },
    });
    thread(3, 'Fix the cart');
    expect((await follow()(clues('Fix the cart'))).native).toBeNull();
    expect((await look(clues('Fix the cart'))).native.conversation).toBe(own.id);
    expect((await look(clues(null))).native).toBeNull();
  });

  it('is matched even if the database is not one', async () => {
    const { stage, thread, follow } = setUp(codexRecords);
    fs.writeFileSync(join(stage.dir, 'elsewhere/state_9.sqlite'), 'something else');
    const { id } = thread(1, 'Fix');
    expect((await follow()(clues('Fix'))).native.conversation).toBe(id);
  });
});

it('ties Codex to the rollout that it holds open, but not to a turn from before it started', async () => {
  const { stage, thread, follow } = setUp(codexRecords);
  thread(1, 'Fix');
  const own = thread(2, 'Fix', '/shop', '2020-01-01T00:00:00Z');
  const file = fs.openSync(own.path, 'r');
  stage.onEnd(() => fs.closeSync(file));
  expect(await follow()(clues('Fix'))).toMatchObject({
    native: { conversation: own.id },
    status: null,
  });
});

it("finds opencode's port, and takes a busy session with a permission for blocked", async () => {
  const { stage, follow } = setUp(opencodeRecords);
  fs.writeFileSync(join(stage.folder('.local/share/opencode'), 'opencode.db'), '');
  const session = (id, parentID?) => ({ id, parentID, title: 'Fix', directory: '/shop' });
  let answers = {
    '/session': [session('ses_a'), session('ses_b'), session('ses_c', 'ses_b')],
    '/session/status': { ses_b: { type: 'busy' }, ses_c: { type: 'busy' } },
    '/permission': [{ sessionID: 'ses_c' }],
  };
  const server = createServer(({ url }, response) =>
    response.writeHead(answers ? 200 : 401).end(JSON.stringify(answers?.[url] ?? [])),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  stage.onEnd(() => server.close().closeAllConnections());
  const look = follow();
  expect(await look(clues('Fix'))).toMatchObject({
    native: { conversation: 'ses_b', subagents: 1 },
    status: { state: 'blocked', sure: true },
  });
  answers = null;
  expect((await look(clues('Fix')).catch(() => ({ status: null }))).status).toBeNull();
});
