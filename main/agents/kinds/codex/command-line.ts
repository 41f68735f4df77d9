// The flags and subcommands of Codex, from the `--help` of the release that the rig pins.
import type { Grammar } from '../../launch/grammar';

export const codexCommandLine: Grammar = {
  operand: 'prompt',
  resume: 'resume',
  cautious: ['--sandbox', 'read-only'],
  subcommands: {
    resume: { operands: 1, resumes: true },
    fork: { operands: 1 },
    exec: { operands: 0 },
    e: { operands: 0 },
    review: { operands: 0 },
    agents: { operands: 0, kept: 'alone' },
  },
  flags: {
    limit: `-s= --sandbox= -a= --ask-for-approval= -c= --config= -p= --profile= --enable= --disable=
      -C= --cd= --remote= --cloud --env= --oss --local-provider= --ignore-user-config --ignore-rules
      --approve-for-me --full-auto`,
    grant: `--dangerously-bypass-approvals-and-sandbox --yolo --dangerously-bypass-hook-trust
      --add-dir= --search`,
    plain: '-m= --model= --no-alt-screen --no-daemon --strict-config --remote-auth-token-env=',
    prompt: '-i* --image*',
    picks: '--last --all --include-non-interactive',
    once: `--json --color= -o= --output-last-message= --output-schema= --skip-git-repo-check --trust
      --ephemeral --thread-source= --cyber-access-program= --uncommitted --base= --commit= --title=`,
    worktree: '--worktree',
  },
};
