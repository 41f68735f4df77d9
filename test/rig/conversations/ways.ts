import type { Dialog } from '../kind';

/** What these checks need to know of a kind, beyond what the rig does. */
export interface Way {
  /** Runs one prompt with no interface. */
  headless: string;
  /** Starts the second agent, in the kind's other way of running if it has one. */
  second: string;
  /** Starts it with the first prompt "count the cups", and with no tool for the shell. */
  limited: string;
  /** The rig's dialog that creates `cart.js`. */
  write: string;
  /** From the home folder. */
  hookFile?: string;
  hookDialog?: Dialog;
}

export const WAYS: Record<string, Way> = {
  claude: {
    headless: 'claude -p',
    second: 'claude --permission-mode default',
    limited: "claude 'count the cups' --permission-mode default --disallowedTools Bash ''",
    write: 'permission-write',
    hookFile: '.claude/settings.json',
  },
  codex: {
    headless: 'codex exec',
    second: 'codex --no-daemon',
    limited: "codex --no-daemon --disable shell_tool 'count the cups'",
    write: 'permission-patch',
    hookFile: '.codex/hooks.json',
    hookDialog: { name: 'hooks', shows: 'Trust all', keys: ['2', { shows: '› 2.' }, 'Enter'] },
  },
  opencode: {
    headless: 'opencode run',
    second: 'opencode --port 0',
    limited: `env OPENCODE_PERMISSION='{"bash":"deny"}' opencode --prompt 'count the cups'`,
    write: 'permission-write',
  },
};
