// The flags and subcommands of Claude Code, from the `--help` of the release that the rig pins.
import type { Grammar } from '../../launch/grammar';

export const claudeCommandLine: Grammar = {
  operand: 'prompt',
  resume: '--resume',
  cautious: ['--permission-mode', 'plan'],
  isBypassed(valuesOf) {
    if (valuesOf('--dangerously-skip-permissions').length > 0) return true;
    const set = /"defaultMode"\s*:\s*"(\w+)"/.exec(valuesOf('--settings').at(-1) ?? '')?.[1];
    return (valuesOf('--permission-mode').at(-1) ?? set) === 'bypassPermissions';
  },
  modes: {
    flag: '--permission-mode',
    shows: {
      plan: /⏸ plan mode on/,
      dontAsk: /⏵⏵ don.t ask on/,
      // A mode that is new, or whose name is cut off, is not taken for a bypass.
      default: /⏸ manual mode on|⏵⏵ (?!don.t ask on|accept edits on|auto mode on|bypass)/,
      acceptEdits: /⏵⏵ accept edits on/,
      auto: /⏵⏵ auto mode on/,
    },
    others: /⏵⏵ bypass/,
    overruledBy: ['--dangerously-skip-permissions'],
  },
  subcommands: { attach: { operands: 1, kept: 'alone' }, agents: { operands: 0, kept: 'alone' } },
  flags: {
    limit: `--permission-mode= --disallowedTools* --disallowed-tools* --tools* --agent= --agents=
      --settings= --setting-sources= --strict-mcp-config --restricted --safe-mode --bare
      --disable-slash-commands --no-chrome --plugin-dir= --plugin-url= --system-prompt-file=
      --append-system-prompt-file= --plan-mode-required`,
    grant: `--dangerously-skip-permissions --allow-dangerously-skip-permissions --allowedTools*
      --allowed-tools* --add-dir* --mcp-config* --chrome --remote-control?`,
    plain: `--model= --fallback-model= --effort= --autocompact= --betas* --brief --ide --verbose
      -d? --debug? --debug-file= --ax-screen-reader --exclude-dynamic-system-prompt-sections
      --prompt-suggestions? --remote-control-session-name-prefix= --system-prompt-snapshot=
      --teammate-mode= -n= --name=`,
    text: '--system-prompt= --append-system-prompt=',
    conversation: '-r? --resume?',
    picks: '-c --continue --fork-session --session-id= --from-pr? --teleport?',
    once: `-p --print --output-format= --input-format= --json-schema= --max-budget-usd= --max-turns=
      --include-hook-events --include-partial-messages --forward-subagent-text --file* --tmux
      --replay-user-messages --no-session-persistence --permission-prompts= --allow-account-switch
      --permission-prompt-tool= --bg --background`,
    worktree: '-w? --worktree?',
    elsewhere: '--cloud? --environment= --desktop',
  },
};
