import { PassThrough } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { readKeyboard, type Input } from '../../main/cli/pick/keyboard';
import { onInput, READING_MS } from '../../main/cli/pick/keys';
import { initialState, withBoard, withTyped } from '../../main/cli/pick/state';
import { draw } from '../../main/cli/pick/view';
import { EMPTY_BOARD } from '../../main/model/board';
import { optionsOf } from '../../main/model/options';

const TERMINAL = { columns: 60, rows: 20, colour: false };
const ROW = { kind: 'claude', project: null, since: '2030-01-01T00:00:00Z', tmux: {}, seen: false };

function asking(id: string, changes = {}) {
  const options = optionsOf('permission', ['Yes', 'Yes, and always allow', 'No']);
  const question = { id: `q-${id}`, type: 'permission', text: 'ls', complete: true, options };
  return { ...ROW, id, name: id, state: 'blocked', question: { ...question, ...changes } };
}

const finished = (id: string) => ({ ...ROW, id, name: id, state: 'done', question: null });
const boardOf = (agents) => ({ ...EMPTY_BOARD, agents, queue: agents.map(({ id }) => id) });

function open(...agents) {
  let now = 0;
  let state = initialState(boardOf(agents), now);
  const drawn = () => draw(state, TERMINAL, now);
  function give(input: Input, afterMs: number) {
    now += afterMs;
    const outcome = onInput(state, input, drawn(), now);
    state = { ...outcome.state, isBusy: false };
    return outcome.action;
  }
  return {
    press: (name: string, afterMs = READING_MS) => give({ type: 'key', name }, afterMs),
    paste: (text: string) => give({ type: 'text', text }, READING_MS),
    becomes: (...next) => void (state = withBoard(state, boardOf(next), (now += 5000))),
    screen: () => drawn().text,
    unsent: () => Object.values(withTyped(state)),
  };
}

describe('an answer', () => {
  it('names the request that was drawn', () => {
    expect(open(asking('a')).press('a')).toEqual({
      ...{ type: 'answer', id: 'a', question: 'q-a', confirmed: false },
      answer: { by: 'effect', effect: 'allow' },
    });
  });

  it.each([
    ['has another id', [asking('a', { id: 'other' }), asking('b')]],
    ['has another text', [asking('a', { text: 'rm -rf x' }), asking('b')]],
    ['has moved', [asking('b'), asking('a')]],
    ['has taken the place of another', [asking('b')]],
  ])('waits while its row %s', (_, agents) => {
    for (const key of ['a', 'd', '1', 'return']) {
      const picker = open(asking('a'), asking('b'));
      picker.becomes(...agents);
      expect(picker.press(key, READING_MS - 1)).toBeUndefined();
      expect(picker.press(key)).toBeDefined();
    }
  });

  it('waits after a move to another row, though a jump does not', () => {
    const [answering, jumping] = [1, 2].map(() => open(asking('a'), asking('b')));
    for (const picker of [answering, jumping]) picker.press('down');
    expect(answering.press('a', 100)).toBeUndefined();
    expect(jumping.press('return', 100)).toEqual({ type: 'jump', id: 'b' });
  });

  it('is not given by a key that is held down', () => {
    const picker = open(asking('a'));
    expect(Array.from({ length: 100 }, () => picker.press('a', 30)).filter(Boolean)).toEqual([]);
  });

  it.each([
    ['a', { complete: false, missing: 'part' }, 'Only a part'],
    ['1', { complete: false, missing: 'spacing' }, 'wraps'],
    ['a', { text: 'line\n'.repeat(30) }, 'Not all of it fits'],
    ['1', { text: 'x'.repeat(2000) }, 'Not all of it fits'],
    ['2', {}, 'lasting right'],
    ['d', { deniesOthers: 2 }, '2 other open requests'],
    ['3', { deniesOthers: 1 }, '1 other open request'],
    ['1', { type: 'question', text: 'line\n'.repeat(30) }, 'Not all of it fits'],
    ['1', { type: 'question', complete: false, missing: 'part' }, 'Only a part'],
  ])('takes a second step for %s on %j', (key, changes, warning) => {
    const picker = open(asking('a', changes));
    expect(picker.press(key)).toBeUndefined();
    expect(picker.screen()).toContain(warning);
    expect(picker.press('y', 100)).toBeUndefined();
    expect(picker.press('y')).toMatchObject({ question: 'q-a', confirmed: true });
  });

  it('warns of the requests that came while the reason for a denial was typed', () => {
    const picker = open(asking('a'));
    picker.press('D');
    picker.paste('Not now');
    picker.becomes(asking('a', { deniesOthers: 1 }));
    expect(picker.press('return')).toBeUndefined();
    expect(picker.screen()).toContain('1 other open request');
    expect(picker.press('y')).toMatchObject({ answer: { text: 'Not now' }, confirmed: true });
  });

  it.each(['x a', 'xka'])('is not given by the slowly typed %j', (words) => {
    const picker = open(asking('a'));
    picker.press('z');
    expect([...words].map((key) => picker.press(key, 300)).filter(Boolean)).toEqual([]);
  });

  it('is not confirmed for a request that came after the warning', () => {
    const picker = open(asking('a'));
    picker.press('2');
    picker.becomes(asking('a', { id: 'other' }));
    expect(picker.press('y')).toBeUndefined();
  });

  it('keeps its reason and its request while another request arrives', () => {
    const picker = open(asking('a'));
    picker.press('D');
    picker.becomes(asking('a', { id: 'other' }));
    expect(picker.press('a')).toBeUndefined();
    expect(picker.press('return')).toMatchObject({
      question: 'q-a',
      answer: { effect: 'deny', text: 'a' },
    });
  });

  it('fills in a form, one question after the other', () => {
    const options = ['A', 'B', 'C'].map((label) => ({ label, description: null }));
    const questions = [true, false].map((multiple) => ({ question: 'Which?', multiple, options }));
    const picker = open(asking('a', { type: 'question', body: { form: 'questions', questions } }));
    picker.press('1');
    picker.paste('1,3');
    expect(picker.press('return')).toBeUndefined();
    picker.paste('my own');
    expect(picker.press('return')).toMatchObject({
      answer: { by: 'form', answers: [{ options: [1, 3] }, { options: [], text: 'my own' }] },
    });
  });
});

it('shows what only the records tell: the folder of a command, and what an option means', () => {
  const body = { form: 'command', command: 'rm *', cwd: '/etc', description: null };
  expect(open({ ...asking('a', { body }), cwd: '/shop' }).screen()).toMatch(/In \/etc:\n +rm \*/);
  expect(open({ ...asking('a', { body }), cwd: '/etc' }).screen()).not.toContain('In /etc');
  const options = [{ label: 'Yes', description: 'Drops the table' }];
  const form = { form: 'questions', questions: [{ question: 'ls', multiple: false, options }] };
  const picker = open(asking('a', { type: 'question', body: form }));
  expect(picker.screen()).toContain('1. Yes: Drops the table');
  picker.press('r');
  picker.paste('Neither');
  expect(picker.press('return')).toMatchObject({ answer: { answers: [{ text: 'Neither' }] } });
});

it('keeps a reason that was left, for its own request only', () => {
  const picker = open(asking('a'));
  picker.press('D');
  picker.paste('Not yet');
  picker.press('escape');
  picker.press('D');
  expect(picker.screen()).toContain('because: Not yet');
  picker.press('escape');
  picker.becomes(asking('a', { id: 'other' }));
  picker.press('D');
  expect([picker.screen().includes('Not yet'), picker.unsent()]).toEqual([false, ['Not yet', '']]);
});

it('dismisses all but a need that has only just come', () => {
  const picker = open(finished('a'));
  picker.becomes(finished('a'), finished('b'));
  expect(picker.press('X', 10)).toEqual({ type: 'dismiss', ids: ['a'] });
});

it("draws none of an agent's control characters, and nothing past the window", () => {
  const text = `\x1b]52;c;aGk=\x07\x9b2J\r\u202e\u200b${'界'.repeat(90)}`;
  const options = [{ label: text, effect: null }];
  const picker = open({ ...asking('a', { text, options }), name: text, kind: text });
  const screens = [picker.screen(), (picker.press('1'), picker.screen())];
  expect(screens[0]).toContain('<U+001B>]52;c;aGk=<U+0007><U+009B>2J<U+000D><U+202E>');
  for (const screen of screens) {
    expect(screen).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    expect(screen.split('\n')).toHaveLength(TERMINAL.rows - 1);
  }
});

it.each([
  ['a', { type: 'key', name: 'a' }],
  ['\r', { type: 'key', name: 'return' }],
  ['\x1b', { type: 'key', name: 'escape' }],
  ['\x1b[200~a\x1b[201~', { type: 'text', text: 'a' }],
  ['\x1b[200~x\x1b[201~a\r', { type: 'text', text: 'xa\n' }],
  ['a\ry\x03', { type: 'text', text: 'a\ny' }],
])('reads %j as %j', async (bytes, expected) => {
  const stream = new PassThrough();
  const input = new Promise((resolve) => readKeyboard(stream, resolve));
  stream.write(bytes);
  expect(await input).toEqual(expected);
});
