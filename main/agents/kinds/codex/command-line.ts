// The flags and subcommands of Codex, from the `--help` of the release that the rig pins.
import type { Grammar } from '../../launch/grammar';

const SANDBOX_SETTING = /^\s*(?:sandbox_mode|default_permissions)\s*=\s*["']?:?([\w-]+)/;

export const codexCommandLine: Grammar = {
  operand: 'prompt',
  resume: 'resume',
  cautious: ['--sandbox', 'read-only'],
  // With no sandbox there is nothing to ask about. `-a never` alone keeps the sandbox.
  isBypassed(valuesOf) {
    if (valuesOf('--dangerously-bypass-approvals-and-sandbox', '--yolo').length > 0) return true;
    const settings = valuesOf('-c', '--config').flatMap(
      (one) => SANDBOX_SETTING.exec(one)?.[1] ?? [],
    );
    return [...settings, ...valuesOf('-s', '--sandbox')].at(-1) === 'danger-full-access';
  },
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
