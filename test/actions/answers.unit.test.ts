import { describe, expect, test } from 'vitest';
import { forChannel, resolve } from '../../main/actions/answer/resolve';
import { isBeingRead, saidBy, waiter } from '../../main/actions/wait';
import { parseAnswer } from '../../main/cli/answer';
import { needsChoice } from '../../main/model/closing-question';
import { optionsOf } from '../../main/model/options';

test.each([
  ['permission', 'Yes', 'allow'],
  ['permission', 'Yes, proceed', 'allow'],
  ['permission', 'Approve once', 'allow'],
  ['permission', 'Yes, but skip the tar', null],
  ['permission', 'Sure, why not', null],
  ['permission', 'Yes, and don’t ask again for: npm run *', 'allow-always'],
  ['permission', 'Yes, and switch to auto mode', 'allow-always'],
  ['permission', 'Allow for this session', 'allow-always'],
  ['permission', 'Add Shell(git) to allowlist?', 'allow-always'],
  ['permission', 'No, and tell Codex what to do differently', 'deny'],
  ['permission', 'Never allow: sh test.sh', null],
  ['plan', 'Yes, automatically accept edits', 'allow-always'],
  ['plan', 'Yes, manually approve edits', 'allow'],
  ['plan', 'Yes, clear context and implement', null],
  ['plan', 'Tell Claude what to change', 'deny'],
  ['question', 'Yes', null],
  ['other', 'Yes', null],
  ['other', 'Yes, I trust this folder', 'allow-always'],
  ['other', "Don't trust", 'deny'],
] as const)('in a dialog of type %s, "%s" has the effect %s', (type, label, effect) => {
  expect(optionsOf(type, [label])).toEqual([{ label, effect }]);
});

describe('an answer', () => {
  const asked = (type, labels, more = {}) =>
    ({ type, options: optionsOf(type, labels), complete: true, body: null, ...more }) as never;
  const page = (multiple, ...labels) => ({ multiple, options: labels.map((label) => ({ label })) });
  const form = (...questions) =>
    asked('question', ['A', 'B', 'Type something'], { body: { form: 'questions', questions } });
  const choose = (question, line, text?, confirmed = false) =>
    resolve(question, parseAnswer(line.split(' '), text), confirmed);
  const permission = asked('permission', ['Always allow', 'Yes', 'No']);
  const two = form(page(false, 'A', 'B'), page(true, 'C', 'D'));

  test('allows and denies by meaning, and a part of a request only when confirmed', () => {
    expect(choose(permission, 'allow')).toMatchObject({ index: 1 });
    expect(choose(permission, 'deny', 'why\n')).toMatchObject({ index: 2, reason: 'why' });
    const part = asked('permission', ['Yes', 'No'], { complete: false });
    expect(() => choose(part, 'allow')).toThrow('confirmed');
    expect(choose(part, 'allow', undefined, true)).toMatchObject({ index: 0 });
  });

  test('has one word for each question of a form', () => {
    expect(choose(two, 'text:1,2 2,1,text:E')).toMatchObject({
      answers: [
        { options: [], text: '1,2' },
        { options: [1, 2], text: 'E' },
      ],
    });
  });

  test.each([
    [asked('permission', ['Always allow', 'No']), 'allow', undefined, 'just once'],
    [permission, '2', 'words', 'takes no text'],
    [permission, '1,2', undefined, 'no question'],
    [permission, 'deny', 'a\x1b[201~1', 'control character'],
    [two, '1,2 1', undefined, 'Question 1 takes one option'],
    [two, '1 3', undefined, 'Question 2 has 2 options'],
    [two, '1 1 1', undefined, 'has 2 questions'],
    [two, '1,,2', undefined, 'An answer is'],
    [asked('question', ['A', 'B']), '1 1', undefined, 'one at a time'],
  ])('is refused before anything is sent: %#', (question, line, text, reason) => {
    expect(() => choose(question, line, text)).toThrow(reason);
  });

  test('goes to a channel only when it is whole', () => {
    const sent = (question, line) => forChannel(question, choose(question, line), true);
    expect(sent(permission, '2')).toEqual({ by: 'effect', effect: 'allow' });
    expect(sent(permission, '1')).toEqual({ by: 'option', option: 1, label: 'Always allow' });
    expect(sent(form(page(false, 'A', 'B')), '2')).toMatchObject({ answers: [{ options: [2] }] });
    expect(sent(form(page(true, 'A', 'B')), '2')).toBeNull();
    expect(sent(two, '2')).toBeNull();
  });
});

describe('a wait', () => {
  const row = (state, more = {}) => ({ state, closedAt: null, summary: 'Old', ...more }) as never;
  const note = { at: 0, by: process.pid, episode: 'e1', said: saidBy(row('done')), sawWork: false };
  const sight = (agent, now, more = {}) =>
    ({ agent, now, episode: 'e1', note, answered: [], ...more }) as never;

  test('does not end on the state from before a message', () => {
    const check = waiter(undefined);
    expect(check(sight(row('done'), 5000))).toBeNull();
    expect(check(sight(row('working'), 6000))).toBeNull();
    expect(check(sight(row('done'), 6001))).toMatchObject({ state: 'done', hadNoTurn: false });
  });

  test('ends on a turn that was never seen at work, and says if none came', () => {
    const first = (...args: Parameters<typeof sight>) => waiter(undefined)(sight(...args));
    expect(first(row('done'), 1, { episode: 'e2' })).toMatchObject({ hadNoTurn: false });
    expect(first(row('idle', { summary: 'New' }), 2000)).toMatchObject({ state: 'done' });
    expect(first(row('idle'), 11_000)).toMatchObject({ state: 'idle', hadNoTurn: true });
  });

  test('does not take the episode id of another process for a new turn', () => {
    const theirs = { ...note, by: process.pid + 1, episode: 'e2' };
    expect(waiter(undefined)(sight(row('done'), 1, { note: theirs }))).toBeNull();
  });

  test('does not end on a reading that is older than the message', () => {
    const worked = { ...note, at: 1000, sawWork: true };
    const read = (readAt) => waiter(undefined)(sight(row('done'), 5000, { note: worked, readAt }));
    expect([read(900), read(1100)?.status]).toEqual([null, 'reached']);
  });

  test('keeps a reply in place for its reader, but not for ever', () => {
    const agent = row('done', { since: new Date(60_000).toISOString() });
    const at = (now) => isBeingRead(sight(agent, now, { note: { ...note, reader: process.pid } }));
    expect([at(61_000), at(81_000)]).toEqual([true, false]);
  });

  test('outlasts an answered request, a held message and a state that is not known', () => {
    const first = (agent) => waiter(undefined)(sight(agent, 0, { note: null, answered: ['q'] }));
    expect(first(row('blocked', { question: { id: 'q' } }))).toBeNull();
    expect(first(row('idle', { held: [{ failure: null }] }))).toBeNull();
    expect(first(row('unknown'))).toBeNull();
    expect(first(row('error', { closedAt: 'now' }))).toEqual({ status: 'closed' });
  });
});

test.each([
  'Which of the two would you like?',
  'Should I use Postgres or SQLite?',
  'What should the new table be called?',
  'This drops 4,000 rows. Shall I proceed?',
  'Can you paste the full error?',
  'Is the staging database safe to reset?',
  'Do you want me to keep the old API, or break it?',
  'Before I go on: may I delete the cache?',
  '**Where** is the config kept?',
  '¿Cuál de las dos prefieres?',
])('"%s" needs the person', (text) => expect(needsChoice(text)).toBe(true));

test.each([
  'Want me to add tests?',
  'All 12 pass. Would you like me to commit this?',
  'Shall I open a pull request?',
  'Should I also update the README or the changelog?',
  'Do you want me to push it, or leave it for now?',
  'Is there anything else you need?',
  'Hi! How can I help you today?',
  'Does that make sense?',
  'Would you like a summary of the changes?',
])('"%s" only closes a turn', (text) => expect(needsChoice(text)).toBe(false));
