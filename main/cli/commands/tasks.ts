import { Option, type Command } from 'commander';
import type { ActingOptions } from '../acting';
import type { DiffOptions } from '../diff';
import type { FinishOptions } from '../finish';
import type { NewOptions } from '../new';
import { UsageError } from '../usage-error';
import { addHost, HOST, TARGET, YES } from './arguments';

export function addTaskCommands(program: Command): void {
  program
    .command('new')
    .description('make a worktree, a tmux session and an agent for a task')
    .argument('<task...>', 'a GitHub issue number, a prompt, or - to read one from stdin')
    .option('--kind <kind>', 'the kind of agent')
    .option('--bypass', 'start it with permissions bypassed')
    .option('--name <name>', 'the name of the worktree and the session')
    .option('--base <ref>', 'start its branch at this ref')
    .addOption(new Option('--here', 'use this checkout, and make no worktree').conflicts('base'))
    .option('--repo <folder>', 'a folder of the repository, if not the current one')
    .option('--host <host>', 'on this host, with --repo', addHost)
    .option('--json', 'print the outcome as JSON')
    .option(...YES)
    .action(async (words: string[], options: NewOptions) =>
      (await import('../new')).newAgent(words.join(' '), options),
    );

  program
    .command('diff')
    .description("list what an agent's checkout has changed, according to git")
    .argument('<target>', TARGET)
    .option('--json', 'print it as JSON')
    .option(...HOST)
    .action(async (target: string, options: DiffOptions) =>
      (await import('../diff')).diff(target, options),
    );

  program
    .command('finish')
    .description('end an agent, and remove its worktree, its session and a merged branch')
    .argument('<target>', TARGET)
    .option('--merge', "first merge its branch into the main checkout's")
    .addOption(
      new Option('--discard', 'also remove uncommitted and unmerged work').conflicts('merge'),
    )
    .option(...HOST)
    .option(...YES)
    .action(async (target: string, options: FinishOptions) =>
      (await import('../finish')).finish(target, options),
    );

  program
    .command('resume')
    .description("reopen a closed agent's conversation, and print the id of its pane")
    .argument('[target]', TARGET)
    .option('--all', 'every agent that went down with its tmux server or the machine')
    .option(...HOST)
    .option('-y, --yes', 'confirm in advance, as for a flag that bypasses permissions')
    .action(async (target: string | undefined, options: ActingOptions & { all?: boolean }) => {
      if ((target === undefined) !== (options.all ?? false))
        throw new UsageError('Give a target, or --all.');
      const { resume, resumeAll } = await import('../relaunch');
      return target === undefined ? resumeAll(options) : resume(target, options);
    });
}
