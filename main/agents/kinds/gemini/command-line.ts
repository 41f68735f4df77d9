// The flags and subcommands of Gemini CLI, from the `--help` of the release that the rig pins.
import type { Grammar } from '../../launch/grammar';

export const geminiCommandLine: Grammar = {
  operand: 'prompt',
  takesBooleans: true,
  resume: '--resume',
  cautious: ['--approval-mode', 'plan'],
  modes: {
    flag: '--approval-mode',
    shows: {
      plan: /^ *plan +Shift\+Tab to /m,
      default: /^ *Shift\+Tab to accept edits/m,
      auto_edit: /^ *auto-accept edits +Shift\+Tab to /m,
    },
    others: /^ *YOLO\b/m,
    overruledBy: ['-y', '--yolo'],
  },
  flags: {
    limit: `-s --sandbox --approval-mode= --policy= --admin-policy= --allowed-mcp-server-names=
      -e= --extensions=`,
    grant: '-y --yolo --skip-trust --allowed-tools= --include-directories=',
    plain: '-m= --model= -d --debug --screen-reader --raw-output --accept-raw-output-risk',
    prompt: '-p= --prompt= -i= --prompt-interactive= --promptInteractive=',
    conversation: '-r? --resume?',
    picks: '--session-id= --session-file=',
    once: '-o= --output-format=',
    worktree: '-w? --worktree?',
  },
};
