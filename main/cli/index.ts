// The command line. Each verb is loaded only when it runs, which keeps `status` quick.
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../model/wording';
import { addActionCommands } from './commands/actions';
import { addBoardCommands } from './commands/board';
import { addConversationCommands } from './commands/conversations';
import { addQueueCommands } from './commands/queue';
import { addSetupCommands } from './commands/setup';
import { UsageError } from './usage-error';

// The packaged launcher sets this. What the commands start must not inherit it.
delete process.env.ELECTRON_RUN_AS_NODE;

const program = new Command('panelight')
  .description(`${description}\nWith no command it starts the tray app, or opens its popover.`)
  .version(version)
  .helpCommand(true)
  .showHelpAfterError('Run "panelight --help" for the commands.')
  .exitOverride();

addBoardCommands(program);
addQueueCommands(program);
addActionCommands(program);
addConversationCommands(program);
addSetupCommands(program);

// Commander would otherwise read the arguments differently on the app's own runtime.
try {
  if (process.argv.length > 2) await program.parseAsync(process.argv, { from: 'node' });
  else await (await import('./start')).start(process.env);
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`panelight: ${messageOf(error)}`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
