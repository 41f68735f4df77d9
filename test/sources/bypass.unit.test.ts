import { expect, it } from 'vitest';
import { bypasses } from '../../main/agents/controls/start-command';
import { partsOf } from '../../main/agents/launch/arguments';

const FULL = 'danger-full-access';

const BYPASSED = {
  claude: ['--permission-mode=bypassPermissions', '-c --dangerously-skip-permissions'],
  codex: [
    ...['--yolo', 'resume --last --yolo', `-s ${FULL}`, `-s${FULL}`, `-s=${FULL} -a never`],
    ...[`--sandbox=${FULL}`, `-c sandbox_mode="${FULL}"`, `--config=sandbox_mode=${FULL}`],
    `-c default_permissions=":${FULL}"`,
  ],
  gemini: ['-y', '-dy', '--y', '--yolo=true', '--approval-mode=yolo', '--approvalMode yolo'],
  opencode: ['--auto', '--auto=true', '--yolo', '--dangerously-skip-permissions', 'run --yolo'],
};

const CHECKED = {
  claude: [
    '--allow-dangerously-skip-permissions',
    '--permission-mode bypassPermissions --permission-mode plan',
  ],
  codex: ['-a never', '--approve-for-me', `-s read-only -c sandbox_mode=${FULL}`, `-m ${FULL}`],
  gemini: ['--yolo false', '-y=false', '--yolo --no-yolo', '--approval-mode auto_edit'],
  opencode: ['--auto=false', '--auto false', '--auto --no-auto', '--agent auto'],
};

it.each(
  [BYPASSED, CHECKED].flatMap((table) =>
    Object.entries(table).flatMap(([kind, lines]) =>
      lines.map((line) => [kind, line, table === BYPASSED] as const),
    ),
  ),
)('%s %s bypasses permissions: %s', (kind, line, expected) => {
  for (const isExact of [true, false]) {
    expect(bypasses(kind, partsOf(kind, line.split(' '), isExact))).toBe(expected);
  }
});
