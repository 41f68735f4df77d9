import { describe, expect, test } from 'vitest';
import { classify, resolveKinds, wrappedKind, wrapping } from '../../main/agents';
import { KindSet } from '../../main/agents/kind-set';
import { kindNamed, screenOf } from './corpus';
import { BOX, run, sample } from './screens';

const KINDS = resolveKinds({ mine: {}, plain: { detector: 'generic' } });
const recording = (name: string) => screenOf(sample(`${name}.80x24`));
const screen = (...lines: string[]) => ({ text: lines.join('\n'), title: '' });
const shownBy = (shown, process = run('mine'), last?: string) =>
  wrappedKind({ screen: shown, process, last }, KINDS)?.id;

describe('a wrapper with the automatic detector', () => {
  test('is a command that the user added and chose no detector for', () => {
    expect(KINDS.filter(({ mayWrap }) => mayWrap).map(({ id }) => id)).toEqual(['mine']);
  });

  test('is read as the agent that runs under it, however deep', () => {
    const process = run('mine', {}, run('sh start.sh', {}, run('claude')));
    expect(shownBy(screen(...BOX), process)).toBe('claude');
    expect(shownBy(screen(...BOX))).toBeUndefined();
  });

  test.each(['claude', 'codex', 'gemini', 'opencode'])('is read as %s by its screen', (id) => {
    expect(shownBy(recording(`${id}/rig-request-short`))).toBe(id);
  });

  test('keeps that agent on a screen that names none, but not at a question of its own', () => {
    expect(shownBy(screen(...BOX), run('mine'), 'claude')).toBe('claude');
    expect(shownBy(screen('Run it again? [y/N]'), run('mine'), 'claude')).toBeUndefined();
  });

  test('is not read as an agent that it runs out of sight', () => {
    expect(shownBy(screen('Round 3 of 9'), run('mine', {}, run('claude -p go')))).toBeUndefined();
  });

  test("tries its own rules first, and then the agent's", () => {
    const rules = [{ id: 'paused', state: 'error', region: 'status', pattern: 'Paused' }] as const;
    const kinds = new KindSet({ mine: { rules: [...rules] } });
    const kind = wrapping(kinds.require('mine'), kinds.require('claude'));
    expect(kinds.classify(kind, screen('● Paused', ...BOX), {}).rule).toBe('paused');
    expect(kinds.classify(kind, recording('claude/rig-request-short'), {})).toMatchObject({
      dialog: 'permission',
      question: { missing: null },
    });
  });
});

describe("the question of a user's rule", () => {
  function ask(id: string, region: string, pattern: string, ...lines: string[]) {
    const kinds = resolveKinds({
      [id]: { rules: [{ id: 'a', state: 'blocked', region, pattern }] },
    });
    const { text, options, missing } = classify(kindNamed(id, kinds), screen(...lines)).question;
    expect(missing).not.toBeNull();
    return { text, options };
  }

  test('is the line that it matched, not an earlier question or list', () => {
    const lines = ['Built.', '', 'Which target?', '1. web', '2. api', '', 'Type SHIP to go on'];
    expect(ask('mine', 'last-line', 'type ship', ...lines)).toEqual({
      text: 'Type SHIP to go on',
      options: [],
    });
  });

  test('is that line above an input box, and under one', () => {
    const reply = ['● Two ways:', '', '  1. Cents', '  2. Floats', ''];
    expect(ask('claude', 'status', 'deploy now', ...reply, '● Deploy now?', ...BOX)).toEqual({
      text: '● Deploy now?',
      options: [],
    });
    expect(ask('claude', 'footer', 'sign in', ...reply, ...BOX, '  Sign in again')).toEqual({
      text: 'Sign in again',
      options: [],
    });
  });

  test('has the options that follow it', () => {
    const { text, options } = ask(
      'mine',
      'screen',
      'pick',
      'Pick a target',
      '',
      '1. web',
      '2. api',
    );
    expect([text, options]).toEqual(['Pick a target', ['web', 'api']]);
  });

  test('is the whole request where it matched an option', () => {
    const { text, options } = ask('mine', 'screen', 'go on', 'Wipe it?', '> 1. Go on', '  2. Stop');
    expect([text, options]).toEqual(['Wipe it?', ['Go on', 'Stop']]);
  });
});
