// The tables and the messages are the ones that the real agents wrote.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { codexRecords } from '../../main/agents/kinds/codex/records';
import { opencodeRecords } from '../../main/agents/kinds/opencode/records';
import { summarizeMessages } from '../../main/agents/kinds/opencode/records/messages';
import { Database } from '../../main/agents/kinds/opencode/records/session-store';
import { canQuery, databaseStamp, query } from '../../main/agents/records/sqlite';
import { localHost } from '../../main/hosts/local';
import { useStage } from '../support/use-stage';
import { codexEvent, jsonl } from './records';

const { DatabaseSync } = process.getBuiltinModule('node:sqlite');

const fixture = (name: string) =>
  fs.readFileSync(join(import.meta.dirname, '../fixtures/databases', name), 'utf8');

const node = { pid: process.pid, name: 'agent', argv: ['agent'], executable: null, children: [] };
const clues = (title: string, more = {}) => ({
  process: { ...node, ...more },
  cwd: '/shop',
  title,
  hasTwin: false,
});

/** Stays open for writing, as it does in a running agent. */
function createDatabase(path: string, schema: string) {
  // The fixtures leave out the tables that theirs refer to.
  const database = new DatabaseSync(path, { enableForeignKeyConstraints: false });
  onTestFinished(() => database.close());
  database.exec(`PRAGMA journal_mode = WAL; ${schema}`);
  return {
    exec: (sql: string) => database.exec(sql),
    insert(table: string, row: object) {
      const required = database
        .prepare(`SELECT name FROM pragma_table_info(?) WHERE "notnull" AND dflt_value IS NULL`)
        .all(table);
      const whole = { ...Object.fromEntries(required.map(({ name }) => [name, 0])), ...row };
      const names = Object.keys(whole);
      const sql = `INSERT INTO ${table} (${names}) VALUES (${names.map((name) => `:${name}`)})`;
      database.prepare(sql).run(whole);
    },
  };
}

function useOrigin() {
  const stage = useStage();
  const host = localHost(stage.env);
  return { stage, host, origin: { host, env: { HOME: stage.dir }, startedAt: 0, known: null } };
}

describe('a database', () => {
  function setUp() {
    const { stage, host } = useOrigin();
    const path = join(stage.dir, "it's #1?.db");
    const database = createDatabase(path, 'CREATE TABLE note (text)');
    database.insert('note', { text: "o'clock" });
    return { stage, host, path, database };
  }

  it('can be queried on this machine only', () => {
    const { host } = useOrigin();
    expect([canQuery(host), canQuery({ ...host, isLocal: false })]).toEqual([true, false]);
  });

  it('gives what is committed while its agent is writing more', () => {
    const { path, database } = setUp();
    database.exec("BEGIN IMMEDIATE; INSERT INTO note VALUES ('later')");
    expect(query(path, 'SELECT text FROM note WHERE text != ?', "'")).toEqual([
      { text: "o'clock" },
    ]);
  });

  it('is never changed or created', () => {
    const { stage, path } = setUp();
    expect(() => query(path, 'DELETE FROM note')).toThrow('readonly');
    const missing = join(stage.dir, 'missing.db');
    expect(() => query(missing, 'SELECT 1')).toThrow('unable to open');
    expect(fs.existsSync(missing)).toBe(false);
  });

  it('fails when it is locked', () => {
    const { path, database } = setUp();
    database.exec('PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE');
    expect(() => query(path, 'SELECT text FROM note')).toThrow('locked');
  });

  it('gets a new stamp from a write that is still in its log, and none from a query', async () => {
    const { host, path, database } = setUp();
    const before = await databaseStamp(host, path);
    query(path, 'SELECT text FROM note');
    expect(await databaseStamp(host, path)).toBe(before);
    database.insert('note', { text: 'more' });
    expect(await databaseStamp(host, path)).not.toBe(before);
    expect(await databaseStamp(host, `${path}.missing`)).toBeNull();
  });
});

describe("Codex's threads", () => {
  function setUp() {
    const { stage, origin } = useOrigin();
    const folder = stage.folder('.codex');
    const state = (version: number) =>
      createDatabase(join(folder, `state_${version}.sqlite`), fixture('codex.sql'));
    /** Writes a rollout, and gives its row. */
    function thread(digit: number, name: string, more = {}) {
      const id = `01a2ad0b-b954-7192-bc24-00000000000${digit}`;
      const path = join(stage.folder('.codex/sessions/2026/12/25'), `rollout-x-${id}.jsonl`);
      const meta = { type: 'session_meta', payload: { cwd: '/shop' } };
      fs.writeFileSync(path, jsonl(meta, codexEvent({ type: 'task_started' })));
      return { id, name, cwd: '/shop', rollout_path: path, ...more };
    }
    return {
      folder,
      state,
      thread,
      find: (title: string, more = {}) => codexRecords.trackAgent(origin)(clues(title, more)),
    };
  }

  it('are found by name and directory, leaving out archived ones and other files', async () => {
    const { state, thread, find } = setUp();
    const [database, own] = [state(5), thread(1, 'Fix the cart')];
    for (const row of [
      own,
      thread(2, 'Fix the cart', { cwd: '/other' }),
      thread(3, 'Fix the cart', { archived: 1 }),
      thread(4, 'Fix the cart', { rollout_path: join(own.rollout_path, '../notes.txt') }),
      thread(5, 'Wrap gifts'),
      thread(6, null),
    ]) {
      database.insert('threads', row);
    }
    expect(await find('Fix the...')).toMatchObject({
      native: { conversation: own.id, record: own.rollout_path },
      status: { state: 'working' },
    });
    database.insert('threads', thread(7, 'Fix the cart'));
    expect((await find('Fix the cart')).native).toBeNull();
  });

  it.each([
    [true, 'model=o3'],
    [false, 'hooks.PreToolUse=[{hooks=[{type="command",command="rewrite"}]}]'],
    [false, 'plugins.mine.enabled=true'],
  ])('have an open call that is exact (%s) under -c %s', async (isExact, setting) => {
    const { state, thread, find } = setUp();
    const own = thread(1, 'Fix');
    state(5).insert('threads', own);
    const payload = {
      type: 'function_call',
      call_id: 'a',
      name: 'exec_command',
      arguments: '{"cmd":"ls"}',
    };
    fs.appendFileSync(own.rollout_path, jsonl({ type: 'response_item', payload }));
    const { status } = await find('Fix', { argv: ['codex', '-c', setting] });
    expect(status.requests).toMatchObject([{ isExact }]);
  });

  it('come from the database with the highest number', async () => {
    const { state, thread, find } = setUp();
    const own = thread(1, 'Fix');
    state(10).insert('threads', own);
    state(9).insert('threads', thread(2, 'Fix'));
    expect((await find('Fix')).native.conversation).toBe(own.id);
  });

  it.each([
    ['has changed its tables', ({ state }) => state(5).exec('ALTER TABLE threads DROP name')],
    ['is not one', ({ folder }) => fs.writeFileSync(join(folder, 'state_5.sqlite'), 'text')],
    ['lacks the thread', ({ state }) => state(5)],
    ['is missing', () => undefined],
  ])('come from the index file when the database %s', async (_, arrange) => {
    const scene = setUp();
    arrange(scene);
    const { id } = scene.thread(1, 'Fix');
    fs.writeFileSync(join(scene.folder, 'session_index.jsonl'), jsonl({ id, thread_name: 'Fix' }));
    expect((await scene.find('Fix')).native.conversation).toBe(id);
  });
});

describe("opencode's store", () => {
  const MESSAGES = JSON.parse(fixture('opencode-messages.json'));
  const FAILURE = JSON.parse(fixture('opencode-failure.json'));

  function setUp() {
    const { stage, host, origin } = useOrigin();
    const record = join(stage.folder('.local/share/opencode'), 'opencode.db');
    const database = createDatabase(record, fixture('opencode.sql'));
    const addSession = (id: string, more = {}) =>
      database.insert('session', { id, title: 'Fix the cart', directory: '/shop', ...more });
    /** Newest first, so that only the query can put them in order. */
    function addMessages(session_id: string, messages) {
      // opencode keeps the ids in columns, and the rest as JSON.
      const dataOf = (one: object) =>
        JSON.stringify({ ...one, id: undefined, sessionID: undefined, messageID: undefined });
      for (const { info, parts } of messages.toReversed()) {
        const [id, time_created] = [info.id, info.time.created];
        database.insert('message', { id, session_id, time_created, data: dataOf(info) });
        for (const part of parts.toReversed())
          database.insert('part', { id: part.id, message_id: id, session_id, data: dataOf(part) });
      }
    }
    addSession('ses_own');
    return {
      record,
      database,
      addSession,
      addMessages,
      find: (more = {}) => opencodeRecords.trackAgent(origin)(clues('Fix the cart', more)),
      account: opencodeRecords.openConversation(host, { conversation: 'ses_own', record }),
    };
  }

  it('gives the session with the title and directory of the pane, and its state', async () => {
    const { record, addSession, addMessages, find } = setUp();
    addSession('ses_elsewhere', { directory: '/other' });
    addSession('ses_child', { parent_id: 'ses_own' });
    addMessages('ses_own', MESSAGES.slice(0, -1));
    expect(await find()).toMatchObject({
      native: { conversation: 'ses_own', record, title: 'Fix the cart' },
      status: { state: 'working', sure: false },
    });
    addMessages('ses_own', MESSAGES.slice(-1));
    expect(await find()).toMatchObject({
      native: { summary: 'Fixed: the total now multiplies by quantity. All 7 tests pass.' },
      status: { state: 'idle' },
    });
    addMessages('ses_own', FAILURE);
    expect((await find()).status).toMatchObject({
      state: 'error',
      reason: 'Incorrect API key provided: dummy.',
    });
  });

  it('lists an edit that does not fit its file as open, and not exact', async () => {
    const { addMessages, find } = setUp();
    const input = { filePath: '/shop/none.js', oldString: 'a', newString: 'b' };
    const part = { id: 'prt_a', type: 'tool', tool: 'edit', state: { status: 'running', input } };
    const info = { id: 'msg_a', role: 'assistant', time: { created: Date.now() } };
    addMessages('ses_own', [{ info, parts: [part] }]);
    expect(await find()).toMatchObject({
      native: { hasOpenCall: true },
      status: { mayBeBlocked: true, requests: [{ isExact: false }] },
    });
  });

  it.runIf(process.platform === 'linux')(
    'takes no call for exact if a variable names a plugin (needs Linux)',
    async () => {
      const { addMessages, find } = setUp();
      const state = { status: 'running', input: { command: 'ls' } };
      const info = { id: 'msg_a', role: 'assistant', time: { created: Date.now() } };
      addMessages('ses_own', [
        { info, parts: [{ id: 'prt_a', type: 'tool', tool: 'bash', state }] },
      ]);
      const env = { PATH: process.env.PATH, OPENCODE_CONFIG_CONTENT: '{"plugin":["mine"]}' };
      const { pid } = spawn('sleep', ['600'], { env });
      onTestFinished(() => void process.kill(pid));
      const results = [await find(), await find({ pid })];
      expect(results.map(({ status }) => status.requests[0].isExact)).toEqual([true, false]);
    },
  );

  it('tells opencode attach nothing of --port', async () => {
    const { find } = setUp();
    expect((await find()).hint).toContain('--port');
    expect((await find({ argv: ['opencode', 'attach', 'http://box'] })).hint).toBeUndefined();
  });

  it('counts the other calls that a denial can reject', async () => {
    const { addMessages, find } = setUp();
    const calls = ['bash running', 'webfetch running', 'task running', 'bash completed'];
    const parts = calls
      .map((call) => call.split(' '))
      .map(([tool, status], at) => ({ id: `prt_${at}`, type: 'tool', tool, state: { status } }));
    const info = { id: 'msg_a', role: 'assistant', time: { created: Date.now() } };
    addMessages('ses_own', [{ info, parts }]);
    const { requests } = (await find()).status;
    expect(requests.map(({ deniesOthers }) => deniesOthers)).toEqual([1, 1, 2]);
  });

  it('gives the same account as the whole messages that the API serves', async () => {
    const { addMessages, account } = setUp();
    addMessages('ses_own', MESSAGES);
    expect(await account()).toEqual({
      ...summarizeMessages(MESSAGES).build([]),
      title: 'Fix the cart',
    });
    expect(await account()).toMatchObject({
      model: 'coder',
      messageCount: 9,
      tokens: { input: 7 * 9200, cached: 0, output: 7 * 310 },
      files: [{ path: '/home/dev/shop/src/cart.js', additions: 1, deletions: 1 }],
      todos: Array(3).fill({ status: 'completed' }),
    });
  });

  it("reads again after a write, and counts a subagent's tokens", async () => {
    const { addSession, addMessages, account } = setUp();
    addMessages('ses_own', MESSAGES.slice(0, 2));
    expect((await account()).tokens.output).toBe(310);
    addSession('ses_child', { parent_id: 'ses_own' });
    addMessages('ses_child', MESSAGES.slice(-1));
    expect((await account()).tokens.output).toBe(620);
  });

  it('gives the latest messages, oldest first, with no large field but the reply', async () => {
    const { record, addMessages } = setUp();
    const large = 'x'.repeat(100_000);
    const state = { output: large, input: { oldString: large }, metadata: { diff: large } };
    const parts = [
      { id: 'prt_a', type: 'text', text: large },
      { id: 'prt_b', type: 'file', url: large },
      { id: 'prt_c', type: 'tool', state },
    ];
    addMessages('ses_own', [...MESSAGES, { info: { ...FAILURE[0].info, summary: large }, parts }]);
    const latest = await new Database(record).messages('ses_own', 2);
    expect(latest.map(({ info }) => info.id)).toEqual([
      MESSAGES.at(-1).info.id,
      FAILURE[0].info.id,
    ]);
    expect(latest[1].parts.map(({ type }) => type)).toEqual(['text', 'file', 'tool']);
    expect(latest[1].parts[0].text).toBe(large);
    expect(JSON.stringify(latest).length).toBeLessThan(large.length + 10_000);
  });

  it('says so when the session has been deleted', async () => {
    const { database, account } = setUp();
    database.exec('DELETE FROM session');
    await expect(account()).rejects.toThrow('no longer has it');
  });
});
