import { Option, type Command } from 'commander';
import type { ExplainOptions } from '../explain';
import type { StatusOptions } from '../status';
import type { UsageOptions } from '../usage';
import type { WatchOptions } from '../watch';
import type { HostOptions } from '../connect';
import { HOST, TARGET } from './arguments';

export function addBoardCommands(program: Command): void {
  program
    .command('status')
    .description('print the board once')
    .option('--json', 'as JSON')
    .option(...HOST)
    .action(async (options: StatusOptions) => (await import('../status')).status(options));

  program
    .command('watch')
    .description('show the board, live')
    .option('--json', 'one line of JSON at the start, and one at each change')
    .option(...HOST)
    .option('--notify', "send notifications, and run the settings' alert command")
    .addOption(
      new Option('--markers [which]', "mark each window in tmux's window list")
        .choices(['all', 'blocked'])
        .preset('all'),
    )
    .option('--status-right', "list the queue in tmux's status line")
    .option('--jump-keys', 'bind prefix 1-6 to the queue, and prefix Tab to walking it')
    .action(async (options: WatchOptions) =>
      (await import('../watch')).watch(options, process.env),
    );

  program
    .command('usage')
    .description('print the quotas that the agents have reported')
    .option('--json', 'as JSON')
    .option(...HOST)
    .action(async (options: UsageOptions) => (await import('../usage')).usage(options));

  program
    .command('explain')
    .description('show the state of a screen, the rule that decided it, and every rule tried')
    .argument('[target]', TARGET)
    .option('--kind <kind>', 'read the screen with the rules of this kind')
    .option('--file <file>', 'a screen as text, or a recording, in place of a target')
    .option('--title <title>', "the pane's title, with --file")
    .option('--save <file>', 'save the screen as a new recording')
    .option('--state <state>', 'the true state, with --save, if it is not the one found')
    .option('--json', 'as JSON')
    .action(async (target: string | undefined, options: ExplainOptions) =>
      (await import('../explain')).explainCommand(target, options),
    );

  program
    .command('pin')
    .description('say which kind of agent runs in a pane, as one behind ssh')
    .argument('<pane>', 'a pane id such as %3')
    .argument('<kind>', 'a kind, or "auto" to take the pin away')
    .option(...HOST)
    .action(async (pane: string, kind: string, options: HostOptions) =>
      (await import('../queue')).pin(pane, kind, options),
    );

  program
    .command('tmux-config')
    .description('print lines for tmux.conf: markers, the queue and keys')
    .action(async () => console.log((await import('../../status-line/tmux-config')).tmuxConfig()));

  program
    .command('demo')
    .description('show every state, on a private tmux server that replays recordings')
    .option('--json', 'print the board as "watch --json" does, in place of the tray app')
    .action(async (options: { json?: boolean }) => (await import('../demo')).demo(options));
}
