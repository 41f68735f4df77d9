import { expect, test } from 'vitest';
import { resolveKinds } from '../../main/agents';
import { parseScreen } from '../../main/agents/screen/classify';
import { showsBypass, startedBypassed } from '../../main/agents/controls/start-command';
import { workDone } from '../../main/agents/screen/work-done';
import { estimate } from '../../main/monitor/board/eta';
import { BLOCKED, recorded, WORKING } from '../support/stage';
import { useStage } from '../support/use-stage';

function pageOf(name: string, screen = recorded(name).screen) {
  const kind = resolveKinds({}).find(({ id }) => name.startsWith(`${id}/`));
  return parseScreen(kind, { text: screen, title: '' }).page;
}

function printing(output: string) {
  const rule = '─'.repeat(80);
  const lines = ['● Bash(make)', `  ⎿  ${output}`, '', '✻ Building… (4s)', rule, '❯ ', rule];
  return { title: '', screen: [...lines, '  esc to interrupt · 12% context left'].join('\n') };
}

test.each(['claude/bypass-idle', 'gemini/yolo-idle', 'opencode/bypass-idle'])(
  '%s shows that it bypasses permissions, and its usual prompt does not',
  (name) => {
    const [kind] = name.split('/');
    expect(showsBypass(kind, pageOf(name))).toBe(true);
    expect(showsBypass(kind, pageOf(`${kind}/finished-turn`))).toBe(false);
  },
);

test.each([
  [['--dangerously-skip-permissions'], true],
  [['--permission-mode=bypassPermissions'], true],
  [['--permission-mode', 'plan'], false],
  [['explain --dangerously-skip-permissions'], false],
])('claude %j bypasses permissions: %s', (args, expected) => {
  expect(
    startedBypassed('claude', { name: 'claude', argv: ['claude', ...args], started: '1' } as never),
  ).toBe(expected);
});

test.each([
  ['[12/240] Building cart.o', { basis: 'counter', done: 12, total: 240 }],
  ['[ 45%] Building cart.o', { basis: 'percent', done: 45, total: 100 }],
  ['Receiving objects:  7% (7/100)', { basis: 'percent', done: 7, total: 100 }],
  ['Coverage is now 85% overall', null],
  ['[240/240] Linking', null],
])('"%s" is a basis for an ETA: %j', (output, expected) => {
  expect(workDone(pageOf('claude/', printing(output).screen))).toEqual(expected);
});

test('a list of tasks is a basis, and plain work is none', () => {
  expect(workDone(pageOf('claude/todo-list-working'))).toMatchObject({ done: 1, total: 3 });
  expect(workDone(pageOf('opencode/todo-list-working'))).toMatchObject({ done: 2, total: 3 });
  expect(workDone(pageOf('claude/thinking'))).toBeNull();
});

test('the time comes from the pace seen, and moves only when the work does', () => {
  const at = (done: number) => ({ basis: 'counter' as const, done, total: 100 });
  const first = estimate(at(10), undefined, 0, 60_000);
  const second = estimate(at(20), first, 0, 70_000);
  expect([first.eta.at, Date.parse(second.eta.at)]).toEqual([null, 150_000]);
  expect(estimate(at(20), second, 0, 90_000)).toEqual(second);
  expect(estimate(at(1), second, 0, 90_000).eta.at).toBeNull();
});

test('status marks who needs attention, progress, bypass and the hint', async () => {
  const stage = useStage();
  stage.configure({ actions: { bypassHint: true } });
  await stage.agent({ session: 'asking', shows: BLOCKED });
  await stage.agent({ session: 'building', shows: printing('[12/240] cart.o') });
  await stage.agent({ session: 'plain', shows: WORKING });
  await stage.agent({ session: 'free', shows: recorded('claude/bypass-idle') });
  const lines = (await stage.cli(['status'])).stdout.split('\n');
  const having = (text: string) =>
    lines.filter((line) => line.includes(text)).map((line) => /(\w+):0/.exec(line)?.[1]);
  expect(having('NEEDS ATTENTION')).toEqual(['asking']);
  expect(having('ETA')).toEqual(['building']);
  expect(having('[bypass]')).toEqual(['free']);
  expect(having('--dangerously-skip-permissions')).toHaveLength(3);
});
