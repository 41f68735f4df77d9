import * as fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Hooks } from '../../main/actions/hooks';
import { withHooks } from '../../main/actions/hooks/edit-settings';
import { hookEntries, SCRIPT_NAME } from '../../main/actions/hooks/hook-script';
import { claudeRecords } from '../../main/agents/kinds/claude/records';
import { endHooksBefore } from '../../main/agents/records/waiting-hooks';
import { agentFolder } from './agent-folder';
import { AT, claudeRow, jsonl, said } from './records';

const call = (id: string, name: string, input: object) =>
  claudeRow.reply('m1', { type: 'tool_use', id, name, input });
const bash = (id: string, command = id) => call(id, 'Bash', { command });
const started = (toolUseId: string) => ({ type: 'call-started', toolUseId });
const result = (id: string, timestamp = AT) => ({
  ...{ type: 'user', timestamp },
  message: { content: [{ type: 'tool_result', tool_use_id: id }] },
});
const PRE_TOOL_USE = { hooks: { PreToolUse: [{ matcher: 'Edit|Bash', hooks: [] }] } };
const ALLOW = { by: 'effect', effect: 'allow' } as const;

function session(rows: object[], file = {}, args: string[] = []) {
  const { home, cwd, host, write, track } = agentFolder(claudeRecords, ['claude', ...args]);
  const project = `.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}`;
  const waiting = { status: 'waiting', waitingFor: 'permission prompt' };
  write('.claude/sessions/7.json', { sessionId: 's1', cwd, startedAt: 1, ...waiting, ...file });
  write(`${project}/s1.jsonl`, jsonl(claudeRow.prompt('go'), ...rows));
  const append = (...more: object[]) =>
    fs.appendFileSync(join(home, project, 's1.jsonl'), jsonl(...more));
  const read = track();
  const requests = async () => (await read()).status!.requests!;
  const ids = async () => (await requests()).map(({ id }) => id);
  const hooks = new Hooks('claude', { env: {}, home }, join(home, 'hooks'));
  const install = () => hooks.change('install', hooks.preview('install').basis);

  function fire(event: string, input: object) {
    const settings = JSON.parse(fs.readFileSync(join(home, '.claude/settings.json'), 'utf8'));
    const hook = execa('sh', ['-c', settings.hooks[event][0].hooks[1].command], {
      input: JSON.stringify({ session_id: 's1', ...input }),
      env: { HOME: home, CLAUDE_PID: '7', PATH: process.env.PATH },
      extendEnv: false,
    });
    onTestFinished(() => endHooksBefore(join(home, 'requests'), Infinity));
    return hook;
  }

  async function ask(tool_name: string, tool_input: object) {
    install();
    const hook = fire('PermissionRequest', { tool_name, tool_input });
    await expect
      .poll(async () => (await requests())[0]?.hasChannel, { timeout: 20_000 })
      .toBe(true);
    const { native, status } = await read();
    const request = status!.requests![0]!;
    return {
      request,
      answer: (answer) => claudeRecords.answer!(host, native!, request, answer),
      printed: async () => (await hook).stdout,
    };
  }
  return { home, cwd, project, write, append, read, requests, ids, hooks, install, fire, ask };
}

describe('the requests of Claude Code', () => {
  it('are the calls whose turn it is', async () => {
    const read = (id: string) => call(id, 'Read', { file_path: id });
    const { ids, append } = session([read('a'), read('b'), bash('c'), bash('d')]);
    expect(await ids()).toEqual(['a', 'b']);
    append(result('a'), result('b'));
    expect(await ids()).toEqual(['c']);
    append(started('c'));
    expect(await ids()).toEqual([]);
    append(result('c'));
    expect(await ids()).toEqual(['d']);
    append(claudeRow.prompt('after a crash'));
    expect(await ids()).toEqual([]);
  });

  it('include those of subagents and teammates that are at work', async () => {
    const { ids, write, project, cwd } = session([call('a', 'Agent', {})]);
    for (const [name, finished] of [
      ['busy', false],
      ['over', true],
    ] as const) {
      write(`${project}/s1/subagents/agent-${name}.meta.json`, { finished });
      write(`${project}/s1/subagents/agent-${name}.jsonl`, jsonl(bash(name)));
    }
    const members = [{ name: 'scout', cwd, backendType: 'tmux', isActive: true }];
    write('.claude/teams/t/config.json', { leadSessionId: 's1', members });
    write(`${project}/s2.jsonl`, jsonl({ ...bash('mate'), teamName: 't', agentName: 'scout' }));
    write(`${project}/s3.jsonl`, jsonl(bash('stranger')));
    expect(await ids()).toEqual(['busy', 'mate']);
  });

  it('leave out the open call of an MCP server that shows its own form', async () => {
    const { ids } = session([call('a', 'mcp__t__file', {})], { waitingFor: 'input needed' });
    expect(await ids()).toEqual([]);
  });

  it.each([
    ['sandbox request', 'blocked'],
    [undefined, 'blocked'],
    ['dialog open', 'idle'],
  ])('waiting for %s is %s', async (waitingFor, state) => {
    expect((await session([], { waitingFor }).read()).status?.state).toBe(state);
  });

  it('give an edit as a diff of the file, with every place that it changes', async () => {
    const input = { file_path: 'a.js', old_string: 'x', new_string: '$&y', replace_all: true };
    const one = session([]);
    one.append({ ...call('a', 'Edit', input), cwd: one.cwd });
    one.write('shop/a.js', 'let x;\nkeep\nx++\n');
    const diff = '@@ -1,3 +1,3 @@\n-let x;\n+let $&y;\n keep\n-x++\n+$&y++';
    expect((await one.requests())[0]!.body).toEqual({
      form: 'edit',
      files: [{ path: join(one.cwd, 'a.js'), diff }],
    });
  });

  it.each([
    ['.claude/settings.json', PRE_TOOL_USE, []],
    ['shop/.claude/settings.local.json', PRE_TOOL_USE, []],
    ['shop/own.json', PRE_TOOL_USE, ['--settings', 'own.json']],
    ['unused', '', [`--settings=${JSON.stringify(PRE_TOOL_USE)}`]],
    ['shop/mine/hooks/hooks.json', PRE_TOOL_USE, ['--plugin-dir', 'mine']],
    ['installed/.claude-plugin/plugin.json', PRE_TOOL_USE, []],
    ['.claude/agents/team/a.md', '---\nhooks:\n  PreToolUse: []\n---\n', []],
    [
      'lib/.claude/skills/a/SKILL.md',
      '---\nhooks:\n  PreToolUse: []\n---\n',
      ['--add-dir', '../lib'],
    ],
    ['.claude/skills/a/SKILL.md', '---\nhooks:\n  PreToolUse: []\n---\n', []],
  ])('are not exact with a hook in %s', async (path, content, args) => {
    const { write, requests, home } = session([bash('a')], {}, args);
    const plugins = { one: [{ installPath: join(home, 'installed') }] };
    write('.claude/plugins/installed_plugins.json', { plugins });
    write(path, content);
    expect(await requests()).toMatchObject([{ isExact: false }]);
  });

  it('are exact with a hook for other tools', async () => {
    const { write, requests } = session([call('a', 'Read', {})]);
    write('.claude/settings.json', PRE_TOOL_USE);
    expect(await requests()).toMatchObject([{ isExact: true }]);
  });
});

it('with no screen, a turn that ends with no response was taken back', async () => {
  const { read, append } = session([], { status: 'idle' });
  expect((await read()).status).toMatchObject({ state: 'idle', interrupted: true });
  append(claudeRow.reply('m1', said('Done.')));
  expect((await read()).status).toMatchObject({ state: 'idle', interrupted: false });
});

it('the last reply is all the text of the last response', async () => {
  const long = 'word '.repeat(200_000);
  const rows = [
    ['m1', 'Earlier.'],
    ['m2', long],
    ['m2', 'The end.'],
  ];
  const { read } = session(rows.map(([id, text]) => claudeRow.reply(id!, said(text!))));
  const { lastReply, context } = (await read()).native!;
  expect(lastReply === `${long}\n\nThe end.`).toBe(true);
  expect(context).toEqual({ used: 420, limit: null });
});

describe('the hook that waits for an answer', () => {
  it('is offered until it is installed, also beside the hooks that only report', async () => {
    const { read, install, write, home, hooks } = session([bash('a')]);
    const script = join(home, 'hooks', SCRIPT_NAME);
    write('.claude/settings.json', withHooks('', hookEntries('claude', script, false)));
    write(`hooks/${SCRIPT_NAME}`, '');
    expect(hooks.areWorking()).toBe(true);
    expect((await read()).hint).toMatch(/hooks install claude/);
    install();
    expect((await read()).hint).toBeUndefined();
  });

  it('gives the input that will run, and takes one answer', async () => {
    const { ask, home } = session([bash('a', 'ls')]);
    const { request, answer, printed } = await ask('Bash', { command: 'sudo ls' });
    expect(request).toMatchObject({ id: 'a', isExact: true, body: { command: 'sudo ls' } });
    expect(await answer({ by: 'option', option: 2 })).toBe(false);
    const text = `$(reboot) "no"\n${'x'.repeat(200_000)}`;
    expect(await answer({ by: 'effect', effect: 'deny', text })).toBe(true);
    const { decision } = JSON.parse(await printed()).hookSpecificOutput;
    expect(decision).toEqual({ behavior: 'deny', message: text });
    await expect(answer(ALLOW)).rejects.toThrow(/no longer open/);
    expect(fs.readdirSync(join(home, 'requests'))).toEqual([]);
  });

  it('is not used once its call was allowed in the dialog, and ends with the turn', async () => {
    const { ask, append, requests, fire, read } = session([bash('a', 'ls'), bash('b', 'ls')]);
    const { answer, printed } = await ask('Bash', { command: 'ls' });
    append(started('a'));
    await expect(answer(ALLOW)).rejects.toThrow(/no longer open/);
    append(result('a', new Date(Date.now() + 10).toISOString()));
    expect(await requests()).toMatchObject([{ id: 'b', hasChannel: false }]);
    await fire('Stop', { model: 'claude-test', context_window: { context_window_size: 1000 } });
    expect(await printed()).toBe('');
    expect((await read()).native!.context).toEqual({ used: 420, limit: 1000 });
  });

  it('takes an answer to every question of a form, or none', async () => {
    const options = [{ label: 'EUR' }, { label: 'JPY' }];
    const questions = [
      { question: 'Which?', options, multiSelect: true },
      { question: 'Main?', options },
    ];
    const { ask } = session([call('a', 'AskUserQuestion', { questions })], {
      waitingFor: 'input needed',
    });
    const { answer, printed } = await ask('AskUserQuestion', { questions });
    const form = (...answers: object[]) => answer({ by: 'form', answers });
    expect(await answer(ALLOW)).toBe(false);
    expect(await form({ options: [1] })).toBe(false);
    expect(await form({ options: [3] }, { options: [1] })).toBe(false);
    expect(await form({ options: [1] }, { options: [1, 2] })).toBe(false);
    expect(await form({ options: [1, 2] }, { options: [], text: 'Gold' })).toBe(true);
    expect(JSON.parse(await printed()).hookSpecificOutput.decision.updatedInput).toEqual({
      questions,
      answers: { 'Which?': 'EUR, JPY', 'Main?': 'Gold' },
    });
  });

  it.each([
    ['a subagent', { agent_id: 'x' }, {}],
    ['a session that opens no dialog', {}, { status: 'busy' }],
  ])('does not wait for %s', async (_who, input, file) => {
    const { install, fire, home } = session([], file);
    install();
    expect((await fire('PermissionRequest', input)).stdout).toBe('');
    expect(fs.readdirSync(join(home, 'requests'))).toEqual([]);
  });
});
