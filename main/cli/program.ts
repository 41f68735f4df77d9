// The commands and their flags. Each verb is loaded only when it runs.
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { addActionCommands } from './commands/actions';
import { addBoardCommands } from './commands/board';
import { addConversationCommands } from './commands/conversations';
import { addQueueCommands } from './commands/queue';
import { addSetupCommands } from './commands/setup';
import { addTaskCommands } from './commands/tasks';
import { UsageError } from './usage-error';

const program = new Command('panelight')
  .description(`${description}\nWith no command it starts the tray app, or opens its popover.`)
  .version(version)
  .helpCommand(true)
  .showHelpAfterError('Run "panelight --help" for the commands.')
  .exitOverride();

addBoardCommands(program);
addQueueCommands(program);
addActionCommands(program);
addTaskCommands(program);
addConversationCommands(program);
addSetupCommands(program);

export async function runProgram(): Promise<void> {
  try {
    // Commander would otherwise read the arguments differently on the app's own runtime.
    if (process.argv.length > 2) await program.parseAsync(process.argv, { from: 'node' });
    else await (await import('./start')).start(process.env);
  } catch (error) {
    if (error instanceof UsageError) console.error(`panelight: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
