// The command line. Each verb is loaded only when it runs, which keeps `status` quick.
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../model/wording';
import { parseMinutes } from './duration';
import type { ExplainOptions } from './explain';
import type { FocusOptions } from './focus';
import { UsageError } from './usage-error';
import type { WatchOptions } from './watch';

const TARGET = 'an agent id, a pane id such as %3, or a tmux session name';
const DURATION = 'minutes, or a time such as 90s, 30m or 2h';

function minutes(text: string): number {
  const value = parseMinutes(text);
  if (value === null) throw new InvalidArgumentError(`Give ${DURATION}, up to a week.`);
  return value;
}

const program = new Command('panelight')
  .description(`${description}\nWith no command it starts the tray app, or opens its popover.`)
  .version(version)
  .helpCommand(true)
  .showHelpAfterError('Run "panelight --help" for the commands.')
  .exitOverride();

program
  .command('status')
  .description('print the board once')
  .option('--json', 'as JSON')
  .action(async (options: { json?: boolean }) => (await import('./status')).status(options));

program
  .command('watch')
  .description('show the board, live')
  .option('--json', 'one line of JSON at the start, and one at each change')
  .option('--notify', "send notifications, and run the settings' alert command")
  .addOption(
    new Option('--markers [which]', "mark each window in tmux's window list")
      .choices(['all', 'blocked'])
      .preset('all'),
  )
  .option('--status-right', "list the queue in tmux's status line")
  .option('--jump-keys', 'bind prefix 1-6 to the queue, and prefix Tab to walking it')
  .action(async (options: WatchOptions) => (await import('./watch')).watch(options, process.env));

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
    (await import('./explain')).explainCommand(target, options),
  );

program
  .command('focus')
  .description("raise the terminal and select an agent's pane")
  .argument('[target]', TARGET)
  .option('--next', 'go to the first agent in the queue, and each time again to the next')
  .option('--back', 'return to where --next began')
  .option('--entry <n>', 'go to the nth agent in the queue')
  .option('--client <client>', 'move this tmux client and raise no window, for key bindings')
  .action(async (target: string | undefined, options: FocusOptions) =>
    (await import('./focus')).focus(target, options),
  );

program
  .command('dismiss')
  .description("mark an agent's episode as seen")
  .argument('<target>', TARGET)
  .option('--undo', 'mark it as unseen again, and end a snooze')
  .action(async (target: string, { undo }: { undo?: boolean }) =>
    (await import('./edits')).dismiss(target, undo ?? false),
  );

program
  .command('snooze')
  .description("put an agent's episode off")
  .argument('<target>', TARGET)
  .argument('[duration]', DURATION, minutes, 15)
  .action(async (target: string, duration: number) =>
    (await import('./edits')).snooze(target, duration),
  );

program
  .command('mute')
  .description('keep an agent out of the queue, the icon and all alerts')
  .argument('<target>', TARGET)
  .option('--undo', 'let it back in')
  .action(async (target: string, { undo }: { undo?: boolean }) =>
    (await import('./edits')).mute(target, !undo),
  );

program
  .command('pause')
  .description('hold all alerts, for a time or until resumed')
  .argument('[duration]', DURATION, minutes)
  .option('--off', 'resume alerts')
  .action(async (duration: number | undefined, { off }: { off?: boolean }) =>
    (await import('./edits')).pause(duration ?? null, off ?? false),
  );

program
  .command('pin')
  .description('say which kind of agent runs in a pane, as one behind ssh')
  .argument('<pane>', 'a pane id such as %3')
  .argument('<kind>', 'a kind, or "auto" to take the pin away')
  .action(async (pane: string, kind: string) => (await import('./edits')).pin(pane, kind));

program
  .command('tmux-config')
  .description('print lines for tmux.conf: markers, the queue and keys')
  .action(async () => console.log((await import('../status-line/tmux-config')).tmuxConfig()));

program
  .command('demo')
  .description('show every state, on a private tmux server that replays recordings')
  .option('--json', 'print the board as "watch --json" does, in place of the tray app')
  .action(async (options: { json?: boolean }) => (await import('./demo')).demo(options));

try {
  if (process.argv.length > 2) await program.parseAsync();
  else await (await import('./start')).start(process.env);
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`panelight: ${messageOf(error)}`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
