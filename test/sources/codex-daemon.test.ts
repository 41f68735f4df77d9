import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { codexRecords } from '../../main/agents/kinds/codex/records';
import { localHost } from '../../main/hosts/local';
import { useStage } from '../support/use-stage';
import { codexEvent, jsonl } from './records';

const THREAD = '01a2ad0b-b954-7192-bc24-000000000001';
const PATIENT = { timeout: 20_000 };

/** This process stands for Codex's terminal. */
function setUp(args: string[] = []) {
  const stage = useStage();
  const host = localHost(stage.env);
  const stop = new AbortController();
  stage.onEnd(() => stop.abort());
  const read = codexRecords.trackAgent({
    ...{ host, env: { CODEX_HOME: stage.dir }, startedAt: 0, known: null },
    watcher: { changed: () => undefined, signal: stop.signal },
  });
  const node = { pid: process.pid, name: 'codex', argv: ['codex', ...args], children: [] };
  const look = (title: string | null = null) =>
    read({ process: node as never, cwd: '/shop', title, hasTwin: false });
  return { stage, host, look };
}

it('replies to the daemon only with an answer, and subscribes only while the thread waits', async () => {
  const { stage, host, look } = setUp();
  const [tools, daemon] = [createServer(), createServer()];
  await once(tools.listen(0, '127.0.0.1'), 'listening');
  const path = join(stage.folder('app-server-control'), 'app-server-control.sock');
  fs.symlinkSync(join(stage.dir, 's'), path);
  await once(daemon.listen(join(stage.dir, 's')), 'listening');
  for (const server of [tools, daemon]) stage.onEnd(() => void server.close());

  const status = { type: 'active', activeFlags: ['waitingOnApproval'] };
  const httpOrigin = `http://127.0.0.1:${(tools.address() as AddressInfo).port}`;
  const results = {
    'thread/loaded/list': { data: [THREAD] },
    'thread/read': { thread: { id: THREAD, path: join(stage.dir, 'rollout'), status } },
    'mcpServerStatus/list': { data: [{ name: 'codex_tui', httpOrigin }] },
  };
  const [replies, calls]: unknown[][] = [[], []];
  new WebSocketServer({ server: daemon }).on('connection', (socket) => {
    const send = (method: string, params: object, id?: number) =>
      socket.send(JSON.stringify({ id, method, params: { threadId: THREAD, ...params } }));
    socket.on('message', (data) => {
      const message = JSON.parse(String(data));
      const { id, method } = message;
      if (method === undefined) {
        replies.push(message);
        send('serverRequest/resolved', { requestId: id });
        return send('thread/status/changed', { status: { type: 'idle' } });
      }
      calls.push(method);
      if (id) socket.send(JSON.stringify({ id, result: results[method] ?? {} }));
      if (method !== 'thread/resume') return;
      send('some/new/request', {}, 0);
      send('item/commandExecution/requestApproval', { turnId: 'turn', command: 'ls' }, 1);
    });
  });

  const { native, status: found } = await vi.waitFor(async () => {
    const result = await look();
    expect(result.status).toMatchObject({ state: 'blocked', sure: true, requests: [{}] });
    return result;
  }, PATIENT);
  const allow = (request) =>
    codexRecords.answer(host, native, request, { by: 'effect', effect: 'allow' });
  const [request] = found.requests;
  await expect(allow({ ...request, id: 'earlier-turn/1' })).rejects.toThrow('no longer open');
  expect(calls).not.toContain('thread/unsubscribe');
  expect(await allow(request)).toBe(true);
  await vi.waitFor(() => expect(calls).toContain('thread/unsubscribe'), PATIENT);
  expect(replies).toEqual([{ id: 1, result: { decision: 'accept' } }]);
  expect(calls.filter((method) => method === 'initialize')).toHaveLength(1);
});

it('finds by its title a thread that was started with -C and rewound, with its history', async () => {
  const { stage, host, look } = setUp(['-C', '../other']);
  const meta = (more = {}) => ({ type: 'session_meta', payload: { cwd: '/other', ...more } });
  const said = (message: string) => codexEvent({ type: 'agent_message', message });
  const folder = stage.folder('sessions/2026/12/25');
  const kept = jsonl(meta(), said('Kept'));
  fs.writeFileSync(join(folder, `rollout-1-${THREAD}.jsonl`), kept + jsonl(said('Undone')));
  const record = join(folder, `rollout-2-${THREAD}_${THREAD.replace(/1$/, '2')}.jsonl`);
  const base = { thread_id: THREAD, end_byte_offset: kept.length };
  fs.writeFileSync(record, jsonl(meta({ history_base: base }), said('Again')));
  fs.writeFileSync(
    join(stage.dir, 'session_index.jsonl'),
    jsonl({ id: THREAD, thread_name: 'Fix' }),
  );

  const { native } = await look('Fix');
  expect(native).toMatchObject({ conversation: THREAD, record, lastReply: 'Again' });
  const { messages } = await codexRecords.openConversation(host, native)();
  expect(messages.map(({ preview }) => preview)).toEqual(['Kept', 'Again']);
});
