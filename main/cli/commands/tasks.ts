import type { Command } from 'commander';
import type { ActingOptions } from '../acting';
import type { NewOptions } from '../new';
import { addHost, HOST, TARGET, YES } from './arguments';

export function addTaskCommands(program: Command): void {
  program
    .command('new')
    .description('make a worktree, a tmux session and an agent for a task')
    .argument('<task...>', 'a GitHub issue number, a prompt, or - to read one from stdin')
    .option('--kind <kind>', 'the kind of agent')
    .option('--bypass', 'start it with permissions bypassed')
    .option('--repo <folder>', 'a folder of the repository, if not the current one')
    .option('--host <host>', 'on this host, with --repo', addHost)
    .option('--json', 'print the outcome as JSON')
    .option(...YES)
    .action(async (words: string[], options: NewOptions) =>
      (await import('../new')).newAgent(words.join(' '), options),
    );

  program
    .command('resume')
    .description("reopen a closed agent's conversation, and print the id of its pane")
    .argument('<target>', TARGET)
    .option(...HOST)
    .option('-y, --yes', 'confirm in advance, as for a flag that bypasses permissions')
    .action(async (target: string, options: ActingOptions) =>
      (await import('../relaunch')).resume(target, options),
    );
}
