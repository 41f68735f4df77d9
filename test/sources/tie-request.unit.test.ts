import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { classify, resolveKinds } from '../../main/agents';
import type { NativeStatus } from '../../main/model/evidence';
import { MAX_BODY_LENGTH, type NativeRequest, type RequestBody } from '../../main/model/request';
import type { Verdict } from '../../main/model/verdict';
import { questionOf } from '../../main/monitor/board/question';
import { decide } from '../../main/monitor/state/decide';
import { advance, begin, type Track } from '../../main/monitor/state/track';

const kinds = resolveKinds({});

function screen(name: string, size = '80x24'): Verdict {
  const file = `${import.meta.dirname}/../recordings/${name}.${size}.json`;
  const { agent, screen: text, title } = JSON.parse(readFileSync(file, 'utf8'));
  return classify(
    kinds.find(({ id }) => id === agent)!,
    { text, title: title ?? '', size },
  );
}

const NO_SCREEN = classify(
  kinds.find(({ id }) => id === 'claude')!,
  { text: '', title: '' },
);
const steps = (count: number) => Array.from({ length: count }, (_, at) => `touch step-${at}`);
const TALL = steps(38).join('\n');

function request(id: string, body: string | RequestBody, more = {}): NativeRequest {
  return {
    ...{ id, type: 'permission', isExact: true, hasChannel: false },
    body:
      typeof body === 'string'
        ? { form: 'command', command: body, cwd: null, description: null }
        : body,
    ...more,
  };
}

function reading(shown: Verdict, requests: NativeRequest[], status: Partial<NativeStatus> = {}) {
  const native: NativeStatus = {
    ...{ state: 'blocked', reason: 'Permission', evidence: '', sure: true, requests },
    ...status,
  };
  const evidence = { screen: shown, native, report: null, unprompted: false };
  const { verdict } = decide({ ...evidence, previous: 'working' }, null, 0);
  return { verdict, size: '80x24', progress: null, resetsAt: null, lastOutputAt: 0 };
}

type Reading = ReturnType<typeof reading>;

function questions(...readings: Reading[]) {
  let track: Track | undefined;
  return readings.map((one, at) => {
    track = track ? advance(track, one, at * 5000, Infinity) : begin('a', one, undefined, 0);
    return questionOf(track.episode, track.verdict)!;
  });
}

const question = (...given: Parameters<typeof reading>) => questions(reading(...given))[0]!;
const idCount = (...readings: Reading[]) => new Set(questions(...readings).map((q) => q.id)).size;

describe('a dialog and the records', () => {
  it.each(['claude', 'gemini'])('give all of a command that %s shows the end of', (kind) => {
    const requests = [request('1', 'npm test'), request('2', TALL)];
    expect(question(screen(`${kind}/rig-request-tall`), requests)).toMatchObject({
      ...{ text: TALL, complete: true, body: { command: TALL } },
    });
  });

  it.each(['codex', 'opencode'])('give all of a command that %s shows the start of', (kind) => {
    const shown = screen(`${kind}/rig-request-tall`);
    const start = shown.question!.text.replace(/^[^$]*\$ |…$/g, '');
    expect(question(shown, [request('1', `${start}rm -rf last`)]).complete).toBe(true);
    expect(question(shown, [request('1', `ls\n${start}`)]).complete).toBe(false);
  });

  it.each([
    ['it ends otherwise', [request('1', `${TALL}\nrm -rf src`)]],
    ['the screen goes on after its end', [request('1', steps(37).join('\n'))]],
    ['two requests end alike', [request('1', TALL), request('2', `rm -rf src\n${TALL}`)]],
    ['a hook may have rewritten it', [request('1', TALL, { isExact: false })]],
    ['it is over the limit', [request('1', `#${'x'.repeat(MAX_BODY_LENGTH)}\n${TALL}`)]],
  ])('keep to the screen where %s', (_why, requests) => {
    const shown = screen('claude/rig-request-tall');
    expect(question(shown, requests)).toMatchObject({
      ...{ text: shown.question!.text, complete: false, body: null },
    });
  });

  it.each(['touch', 'rm -rf build', 'touch\nrm -rf buil'])(
    'never take %j for a command that holds it',
    (command) => {
      const shown = screen('claude/rig-request-two-lines');
      expect(question(shown, [request('1', command)]).body).toBeNull();
      expect(question(shown, [request('1', 'touch\nrm -rf build')]).body).not.toBeNull();
    },
  );

  const tool = (name: string, input: object) => [
    request('1', { form: 'tool', name, input: JSON.stringify(input) }),
  ];

  it.each([
    ['mcp__jobs__run', {}],
    ['mcp__db__migrate', { target: 'staging' }],
    ['mcp__db__query', { table: 'database migration' }],
    ['Grep', { pattern: 'npm run migrate' }],
  ])('never take the dialog for a command to be for %s', (name, input) => {
    expect(question(screen('claude/permission-bash'), tool(name, input)).body).toBeNull();
  });

  it.each([
    ['claude/rig-permission-read', 'Read', { file_path: '/outside/prices.txt' }],
    ['codex/approval-mcp', 'tickets.create_ticket', { title: 'Cart total ignores quantity' }],
    ['gemini/permission-mcp', 'mcp_tickets_create_ticket', { title: 'Rounding bug' }],
    ['opencode/approval-external-directory', 'external_directory', { patterns: ['~/notes/*'] }],
  ])('give the call that %s is for', (recording, name, input) => {
    expect(question(screen(recording), tool(name, input)).body).toMatchObject({ name });
  });

  it('tell two new files apart by their rows', () => {
    const file = (id: string, row: (at: number) => string) => {
      const rows = Array.from({ length: 200 }, (_, at) => `+${row(at)}`);
      const diff = ['@@ -0,0 +1,200 @@', ...rows].join('\n');
      return request(id, { form: 'edit', files: [{ path: '/shop/big.test.js', diff }] });
    };
    const right = file('2', (at) => `console.assert(${at} === ${at});`);
    const requests = [file('1', (at) => `console.log(${at});`), right];
    const shown = question(screen('claude/inline-permission-write-long'), requests);
    expect(shown).toMatchObject({ complete: true, body: right.body });
  });

  it('show a character that cannot be seen, and call that not complete', () => {
    const shown = question(NO_SCREEN, [request('1', 'ls \u202e\u001b[2J')]);
    expect(shown).toMatchObject({ text: 'ls <U+202E><U+1B>[2J', complete: false });
    expect(shown.body).toMatchObject({ command: shown.text });
  });
});

describe('with no screen', () => {
  it('there are options only with a channel', () => {
    expect(question(NO_SCREEN, [request('1', 'ls')])).toMatchObject({
      ...{ text: 'ls', complete: true, options: [], type: 'permission' },
    });
    const { options } = question(NO_SCREEN, [request('1', 'ls', { hasChannel: true })]);
    expect(options.map(({ effect }) => effect)).toEqual(['allow', 'deny']);
  });

  it('one of several requests is not complete', () => {
    expect(question(NO_SCREEN, [request('1', 'ls'), request('2', 'rm a')]).complete).toBe(false);
  });

  it('a status that may be another agent’s gives no request', () => {
    expect(question(NO_SCREEN, [request('1', 'ls')], { sure: false })).toBeNull();
  });
});

describe('the id of a request', () => {
  const [tall, one] = [screen('claude/rig-request-tall'), [request('1', TALL)]];

  it('is one, whichever of the screen and the record comes first', () => {
    const both = reading(tall, one);
    expect(idCount(reading(tall, []), both, reading(NO_SCREEN, one), both)).toBe(1);
    expect(idCount(reading(NO_SCREEN, one), both, reading(tall, one))).toBe(1);
    expect(question(NO_SCREEN, one).id).toBe(question(tall, one).id);
  });

  it('outlasts a dialog that is half drawn', () => {
    const half = { ...tall, question: { ...tall.question!, text: 'Bash', identity: 'Bash' } };
    expect(idCount(reading(NO_SCREEN, one), reading(half, one), reading(tall, one))).toBe(1);
  });

  it('differs for the next request, though the screen is the same', () => {
    const next = [request('2', TALL)];
    expect(idCount(reading(tall, one), reading(tall, next))).toBe(2);
    expect(idCount(reading(NO_SCREEN, one), reading(NO_SCREEN, next))).toBe(2);
    expect(question(tall, one).id).not.toBe(question(tall, next).id);
  });

  it('does not pass between a dialog and a record that does not agree with it', () => {
    const other = [request('2', 'rm -rf src', { hasChannel: true })];
    const [recorded, shown] = [reading(NO_SCREEN, other), reading(tall, other)];
    const [first, meanwhile, last] = questions(recorded, shown, shown);
    expect(meanwhile).toEqual(first);
    expect(last.id).not.toBe(first.id);
    const [before, after] = questions(reading(tall, other), reading(NO_SCREEN, other));
    expect(after).toEqual(before);
  });
});
