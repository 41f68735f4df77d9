import { describe, expect, test } from 'vitest';
import { dependsOnTime } from '../../main/agents';
import { kindNamed } from './corpus';
import { boxed, pane, read, run } from './screens';

const TRACEBACK = ['Traceback (most recent call last):', '  File "a.py", line 1', 'KeyError: 1'];
const GO_PANIC = ['panic: nil map', '', 'goroutine 1 [running]:', 'main.main()', '\t/a.go:4'];

describe('the generic detector', () => {
  test.each([
    [['⠋ Thinking...'], 'working', 'thinking'],
    [['>'], 'idle', null],
    [['$'], 'idle', null],
    [['claude>'], 'idle', null],
    [['Running tests...'], 'working', 'executing'],
    [['error: command not found'], 'working', 'executing'],
    [['panic: runtime error'], 'error', null],
    [[''], 'unknown', null],
    [['(venv)$'], 'idle', null],
    [['Analyzing the tree'], 'working', 'thinking'],
    [['Downloading 45%'], 'working', 'executing'],
    [TRACEBACK, 'error', null],
    [GO_PANIC, 'error', null],
    [[...TRACEBACK, 'retrying', 'step 2', 'step 3'], 'working', 'executing'],
    [['Overwrite config? [y/N]'], 'blocked', null],
    [['Overwrite config? [y/N] y', 'copying'], 'working', 'executing'],
    [['[sudo] password for dev:'], 'blocked', null],
    [['Which one?', '  1. Red', '❯ 2. Blue'], 'blocked', null],
    [['All done.', ...boxed('> ')], 'idle', null],
    [['⠙ Reading files', ...boxed('> ')], 'working', 'thinking'],
  ])('reads %j as %s', (lines, state, activity) => {
    expect(read('generic', lines)).toMatchObject({ state, activity });
  });

  test('takes a stack trace for a crash only once the output has stopped', () => {
    expect(dependsOnTime(kindNamed('generic'))).toBe(true);
    expect(dependsOnTime(kindNamed('claude'))).toBe(false);
    expect(read('generic', TRACEBACK, '', { changedAgoMs: 300 }).state).toBe('working');
    expect(read('generic', TRACEBACK, '', { changedAgoMs: 3000 }).state).toBe('error');
  });
});

describe('the shell detector', () => {
  const state = (lines, process) => read('shell', lines, '', { process }).state;

  test('goes by the foreground job, whatever the prompt looks like', () => {
    expect(state(['odd prompt ~~'], pane())).toBe('idle');
    expect(state(['odd prompt ~~'], pane(run('make', { foreground: false })))).toBe('idle');
    expect(read('shell', ['$'], '', { process: pane(run('make all')) })).toMatchObject({
      state: 'working',
      summary: 'make all',
    });
  });

  test('goes by the prompt where no process is known', () => {
    expect(state(['dev@box:~$'], undefined)).toBe('idle');
    expect(state(['dev@box:~$ make', 'cc a.c'], undefined)).toBe('working');
  });

  test("sees a job's question", () => {
    expect(state(['Continue? [Y/n]'], pane(run('apt upgrade')))).toBe('blocked');
  });

  test('sees a crash until the next command', () => {
    expect(state([...TRACEBACK, 'dev@box:~$'], pane())).toBe('error');
    expect(state([...TRACEBACK, 'dev@box:~$ ls', 'a.py', 'dev@box:~$'], pane())).toBe('idle');
  });
});
