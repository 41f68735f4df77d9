// The command line's entry. It loads as little as it can.
import { createRequire } from 'node:module';
import type * as Status from './status';

// The packaged launcher sets this. What the commands start must not inherit it.
delete process.env.ELECTRON_RUN_AS_NODE;

const [verb, ...flags] = process.argv.slice(2);
try {
  if (verb === 'status' && flags.every((flag) => flag === '--json')) {
    // Status lines and scripts run it all day, so it is also built as one file, which loads faster.
    const { status } = createRequire(import.meta.url)('./status.cjs') as typeof Status;
    await status({ json: flags.length > 0 });
  } else await (await import('./program')).runProgram();
} catch (error) {
  const { messageOf } = await import('../model/wording');
  const { UsageError } = await import('./usage-error');
  console.error(`panelight: ${messageOf(error)}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
