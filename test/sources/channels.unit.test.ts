import { describe, expect, it } from 'vitest';
import {
  nativeRequestOf,
  resultOf,
  withoutShell,
} from '../../main/agents/kinds/codex/records/daemon-requests';
import { familyOf, shownThread } from '../../main/agents/kinds/codex/records/loaded-threads';
import { requestOfCall } from '../../main/agents/kinds/codex/records/open-calls';
import { Rollout } from '../../main/agents/kinds/codex/records/rollout';
import { permissionRequest } from '../../main/agents/kinds/opencode/records/requests';
import { usageLines } from '../../main/cli/usage';
import { UsageKeeper } from '../../main/monitor/board/usage';

describe("a request of Codex's daemon", () => {
  const request = (method: string, params: object) => ({
    ...{ id: 0, method, thread: 'thread' },
    params: { turnId: 'turn', ...params },
  });
  const command = (more = {}) =>
    request('item/commandExecution/requestApproval', { command: '/bin/sh -c ls', ...more });

  it.each([
    [`/bin/bash -lc 'a b\nc'`, 'a b\nc'],
    [String.raw`/usr/bin/zsh -c "it's \"so\" \\n "'$HOME'`, String.raw`it's "so" \n $HOME`],
    ['/bin/bash -lc ls', 'ls'],
  ])('shows %j as its script', (line, script) => expect(withoutShell(line)).toBe(script));

  it.each([`./bin/bash -lc 'ls'`, `/bin/bash -lc 'ls' more`, `/bin/bash -lc 'ls`, 'rm -r a'])(
    'shows %j whole',
    (line) => expect(withoutShell(line)).toBe(line),
  );

  it('has another id in another run of the daemon', () => {
    expect(nativeRequestOf(command()).id).not.toBe(nativeRequestOf(command({ turnId: 'b' })).id);
  });

  it('says what else a command would be granted', () => {
    const { body } = nativeRequestOf(command({ additionalPermissions: { network: true } }));
    expect(body).toMatchObject({ description: 'Permissions: {"network":true}' });
  });

  it('ends the turn only for a bare denial of the only request', () => {
    const deny = { by: 'effect', effect: 'deny' } as const;
    expect(resultOf(command(), deny, true)).toEqual({ decision: 'cancel' });
    expect(resultOf(command(), deny, false)).toEqual({ decision: 'decline' });
    expect(resultOf(command(), { ...deny, text: 'why' }, true)).toEqual({ decision: 'decline' });
  });

  it.each([
    request('item/fileChange/requestApproval', {}),
    request('mcpServer/elicitation/request', { message: 'Your name?' }),
    request('item/permissions/requestApproval', {}),
    request('item/tool/requestUserInput', { questions: [{ id: 'q' }] }),
  ])('is not allowed unseen: $method', (asked) => {
    expect(resultOf(asked, { by: 'effect', effect: 'allow' }, true)).toBeNull();
  });

  it('takes a form only whole', () => {
    const questions = ['a', 'b'].map((id) => ({ id, options: [{ label: 'One' }] }));
    const answer = (...answers) =>
      resultOf(request('item/tool/requestUserInput', { questions }), { by: 'form', answers }, true);
    expect(answer({ options: [1] }, { options: [], text: 'Mine' })).toEqual({
      answers: { a: { answers: ['One'] }, b: { answers: ['Mine'] } },
    });
    expect(answer({ options: [1] })).toBeNull();
    expect(answer({ options: [1] }, { options: [2] })).toBeNull();
  });
});

describe('the thread that a terminal shows', () => {
  const thread = (id: string, port: number | null, more = {}) => ({
    ...{ id, port, name: id, parent: null, path: id, isEphemeral: false, usedAt: 0 },
    activity: 'idle' as const,
    ...more,
  });
  const threads = [thread('old', 1), thread('new', 1, { usedAt: 1 }), thread('twin', 2)];

  it.each([
    [[1], null, 'new'],
    [[1], 'old', 'old'],
    [[2], null, 'twin'],
    [[1], 'twin', undefined],
    [[3], null, undefined],
  ])('on ports %j with the title %j is %j', (ports, title, id) => {
    expect(shownThread(threads, ports, title)?.id).toBe(id);
  });

  it("is the one whose subagent's subagent waits", () => {
    const waiting = thread('b', null, { parent: 'a', activity: 'approval' });
    const all = [waiting, ...threads, thread('a', null, { parent: 'old' })];
    expect(shownThread(all, [1], null)?.id).toBe('old');
    expect(familyOf(all, 'old').map(({ id }) => id)).toEqual(['old', 'a', 'b']);
  });
});

describe('a rollout', () => {
  const patch = (...lines: string[]) =>
    requestOfCall({
      name: 'apply_patch',
      input: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n'),
    });

  it('gives each file of a patch', () => {
    const moved = ['*** Update File: b', '*** Move to: c', '@@', '-old', '+new'];
    expect(patch('*** Add File: a', '++1', ...moved)).toMatchObject({
      isExact: true,
      body: {
        files: [
          { path: 'a', diff: '@@ -0,0 +1,1 @@\n++1' },
          { path: 'b → c', diff: '@@\n-old\n+new' },
        ],
      },
    });
  });

  it.each([[['*** Delete File: a']], [['*** Add File: a', '+1', '  *** Delete File: b']]])(
    'does not hold all that %j does',
    (lines) => expect(patch(...lines).isExact).toBe(false),
  );

  it('lists the calls of this turn that have no result', () => {
    const rollout = new Rollout();
    const call = (id: string, type = 'function_call') => ['response_item', { type, call_id: id }];
    const start = ['event_msg', { type: 'task_started' }];
    const rows = [start, call('a'), start, call('b'), call('c'), call('b', 'function_call_output')];
    for (const [type, payload] of rows) rollout.take(JSON.stringify({ type, payload }));
    expect(rollout.requests.map(({ id }) => id)).toEqual(['c']);
  });
});

describe("a permission of opencode's", () => {
  const part = (tool: string, input: object) => ({ tool, state: { status: 'running', input } });

  it('is not exact without the call that asks', () => {
    expect(permissionRequest({ permission: 'tickets_file' }, undefined).isExact).toBe(false);
  });

  it('is not taken for the command when it is for a folder', () => {
    const asked = { permission: 'external_directory', metadata: { command: 'ls /etc' } };
    expect(permissionRequest(asked, part('bash', { command: 'ls /etc' })).body).toMatchObject({
      name: 'external_directory',
      input: expect.stringContaining('ls /etc'),
    });
  });
});

describe('a quota', () => {
  const HOUR = 3_600_000;
  const usage = (usedPercent: number) => ({
    ...{ kind: 'codex', host: 'local', windowMinutes: 300, usedPercent },
    resetsAt: new Date(2 * HOUR).toISOString(),
  });

  it('keeps its newest figure after the agent has gone, until its window has passed', () => {
    const keeper = new UsageKeeper();
    const [older, newer] = [10, 20].map((at) => ({ at, usage: usage(at) }));
    expect(keeper.update([newer, older], 0)).toEqual([usage(20)]);
    expect(keeper.update([older], 0)).toEqual([usage(20)]);
    expect(keeper.update([], HOUR)).toEqual([usage(20)]);
    expect(keeper.update([newer], 2 * HOUR)).toEqual([]);
  });

  it('is printed with its window and its host', () => {
    const weekly = { ...usage(7), host: 'box', windowMinutes: 10_080 };
    expect(usageLines([usage(99.5), weekly], HOUR / 2)).toEqual([
      'codex          5h   99% used, resets in 1h 30m',
      'codex on box   7d    7% used, resets in 1h 30m',
    ]);
  });
});
