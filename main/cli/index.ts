// The command line's entry. It loads as little as it can.
import { messageOf } from '../model/wording';
import { status } from './status';

// The packaged launcher sets this. What the commands start must not inherit it.
delete process.env.ELECTRON_RUN_AS_NODE;

async function main([verb, ...flags]: string[]): Promise<void> {
  // Status lines and scripts run this all day, so it does without the parser of commands.
  if (verb === 'status' && flags.every((flag) => flag === '--json')) {
    await status({ json: flags.length > 0 });
  } else await (await import('./program')).runProgram();
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`panelight: ${messageOf(error)}`);
  process.exitCode = 1;
});
