import { expect, test } from 'vitest';
import { resolveKinds } from '../../main/agents';
import { partsOf } from '../../main/agents/launch/arguments';
import { flagsInMode, modeShown } from '../../main/agents/launch/modes';
import { recorded } from '../support/stage';

/** `|` is the end of an argument. What is kept is written the same way. */
function kept(kind: string, line: string, exact: boolean): string {
  const parts = partsOf(kind, line.split(exact ? '|' : /[| ]/), exact);
  if (parts.some(({ role }) => role === 'ambiguous')) return 'refused';
  const again = parts.filter(({ role }) => /lead|limit|grant|plain|text|unknown|unsure/.test(role));
  return again.flatMap(({ words }) => words).join('|');
}

test.each([
  ['claude', 'fix it|--permission-mode|plan', '--permission-mode|plan'],
  ['claude', '--disallowedTools|Bash|Edit|--|--verbose', '--disallowedTools|Bash|Edit'],
  ['claude', '--tools=Read|go', '--tools=Read'],
  ['claude', '--append-system-prompt|--x|go', '--append-system-prompt|--x'],
  ['claude', '-r|abc|--fork-session|--session-id|d|-cp|--output-format|json|--bare|go', '--bare'],
  ['claude', '--new-switch|--new=1|go', '--new-switch|--new=1'],
  ['claude', '--new|5|fix it', '--new|5'],
  ['claude', '--new|fix it', 'refused'],
  ['claude', '--new|Bash|Edit', 'refused'],
  ['codex', '-s|read-only|resume|abc|go on|-mo3', '-s|read-only|-mo3'],
  ['codex', 'exec|--json|-i|a.png|b.png|-c|a=b|resume', '-c|a=b'],
  ['codex', 'fork|--last|-a|never', '-a|never'],
  [
    'opencode',
    'shop|--prompt|fix it|--agent|plan|-c|--auto|false',
    'shop|--agent|plan|--auto|false',
  ],
  ['opencode', 'attach|http://localhost:1|-s|abc', 'attach|http://localhost:1'],
  ['opencode', 'run|fix|it|-m|a/b', '-m|a/b'],
  ['gemini', '-si|fix it|--allowed-tools|a|go', '-s|--allowed-tools|a'],
  ['crush', '--yolo|--message|go|--edit-format|diff|fix it', '--yolo|--edit-format|diff'],
  ['aider', '--read|C.md|src/a.py|-m|fix it', '--read|C.md|src/a.py'],
  ['aider', 'my file.py|--test-cmd|npm test', 'my file.py|--test-cmd|npm test'],
  ['copilot', '-i|go|--deny-tool|shell(git push)', '--deny-tool|shell(git push)'],
  ['goose', 'session|--name|x', 'session|--name|x'],
])('of %s %s, it gives again %s', (kind, line, expected) => {
  expect(kept(kind, line, true)).toBe(expected);
});

test.each([
  ['claude', '--model|opus|try --dangerously-skip-permissions --model x', '--model|opus'],
  ['claude', 'try --permission-mode bypassPermissions', ''],
  ['claude', 'fix it|--permission-mode|plan', 'refused'],
  ['claude', 'fix it|--new-limit', 'refused'],
  [
    'claude',
    '--disallowedTools|Bash(git push --force)|--bare',
    '--disallowedTools|Bash(git push --force)|--bare',
  ],
  ['claude', '--append-system-prompt|never use --dangerously-skip-permissions', 'refused'],
  [
    'claude',
    '--append-system-prompt|avoid --dangerously-skip-permissions',
    '--append-system-prompt|avoid',
  ],
  ['claude', '--tools|Read|or --dangerously-skip-permissions', '--tools|Read|or'],
  ['claude', 'attach the file', ''],
  ['codex', '-s|read-only|is --yolo or -s danger-full-access safe', '-s|read-only'],
  ['gemini', '-i|answer -y', ''],
  ['opencode', '--prompt|use --auto', ''],
  ['crush', 'what is --yolo', ''],
  ['copilot', '-i|explain --yolo', ''],
  ['cursor', 'explain --yolo', 'explain'],
  ['cursor', 'explain --force', 'explain'],
  ['cursor', '--new=explain --yolo', '--new=explain'],
  ['cursor', '--yolo|--new|5|--no-auto-run', '--yolo|--new|5|--no-auto-run'],
  ['claude', '--new-switch|explain --dangerously-skip-permissions', '--new-switch|explain'],
  ['claude', '-r|about --dangerously-skip-permissions', ''],
  ['claude', '--resume=understand --permission-mode acceptEdits', ''],
  ['claude', '-r|about|--permission-mode|plan', '--permission-mode|plan'],
  ['claude', '-r|0b5c7a1e-77|--dangerously-skip-permissions', '--dangerously-skip-permissions'],
  ['codex', 'resume|--last|explain --yolo', ''],
])('with no boundaries in %s %s, it gives again %s', (kind, line, expected) => {
  expect(kept(kind, line, false)).toBe(expected);
});

test.each([
  ['claude', '--permission-mode|plan', 'acceptEdits', '--permission-mode|plan'],
  ['claude', '--permission-mode=acceptEdits|--tools|', 'plan', '--tools||--permission-mode|plan'],
  ['claude', '--model|opus', 'default', '--model|opus|--permission-mode|default'],
  ['claude', '--permission-mode|auto', null, '--permission-mode|auto'],
  ['claude', '--dangerously-skip-permissions', 'auto', '--permission-mode|auto'],
  ['claude', '--permission-mode|bypassPermissions', 'dontAsk', '--permission-mode|dontAsk'],
  ['gemini', '-y|-s', 'default', '-s|--approval-mode|default'],
  ['opencode', '--agent|build|--pure', 'plan', '--pure|--agent|plan'],
])('%s %s, last seen in mode %s, comes back with %s', (kind, line, mode, expected) => {
  expect(flagsInMode(kind, line.split('|'), mode).join('|')).toBe(expected);
});

test.each([
  ['claude/plan-mode-idle', 'plan'],
  ['claude/accept-edits-working', 'acceptEdits'],
  ['claude/bypass-idle', null],
  ['claude/permission-bash', 'before'],
  ['gemini/finished-turn', 'default'],
  ['gemini/yolo-idle', null],
  ['opencode/finished-turn', null],
])('after %s, the mode is %s', (name, expected) => {
  const kind = resolveKinds({}).find(({ id }) => name.startsWith(`${id}/`));
  expect(modeShown(kind, { text: recorded(name).screen, title: '' }, 'before')).toBe(expected);
});

test.each([
  ['auto mode on', 'auto'],
  ["don't ask on", 'dontAsk'],
  ['some new mode on', 'default'],
])('lowered from bypass to "%s", the mode is %s', (footer, expected) => {
  const kind = resolveKinds({}).find(({ id }) => id === 'claude');
  const text = recorded('claude/bypass-idle').screen.replace('bypass permissions on', footer);
  expect(modeShown(kind, { text, title: '' }, null)).toBe(expected);
});

test('a hint in the place of the mode is no change of mode', () => {
  const kind = resolveKinds({}).find(({ id }) => id === 'claude');
  const text = recorded('claude/plan-mode-idle').screen.replace(
    /⏸.*/,
    'Press Ctrl-C again to exit',
  );
  expect(modeShown(kind, { text, title: '' }, 'plan')).toBe('plan');
});
