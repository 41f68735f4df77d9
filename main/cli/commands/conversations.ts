import { Argument, InvalidArgumentError, type Command } from 'commander';
import { KINDS_WITH_HOOKS } from '../../agents/kinds';
import { HOOK_ACTIONS } from '../../model/conversations';
import { REPORTED_STATES, type ReportedState } from '../../model/evidence';
import { HISTORY_DAYS } from '../../model/timeline';
import type { LastOptions } from '../last';
import type { ShowOptions } from '../show';
import type { TimelineOptions } from '../timeline';
import type { HostOptions } from '../connect';
import { HOST, TARGET, YES } from './arguments';

function daysAgo(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < HISTORY_DAYS) return Number(text);
  throw new InvalidArgumentError(`Give a number from 0 to ${HISTORY_DAYS - 1}.`);
}

export function addConversationCommands(program: Command): void {
  program
    .command('show')
    .description("print an agent's conversation: model, tokens, files, todos and messages")
    .argument('<target>', TARGET)
    .option('--json', 'as JSON')
    .option('--tail', 'print only the end of its TA_LOG, or else of its transcript')
    .option(...HOST)
    .action(async (target: string, options: ShowOptions) =>
      (await import('../show')).show(target, options),
    );

  program
    .command('last')
    .description("print an agent's whole last reply")
    .argument('<target>', TARGET)
    .option('--json', 'as JSON, with whether it is complete')
    .option(...HOST)
    .action(async (target: string, options: LastOptions) =>
      (await import('../last')).last(target, options),
    );

  program
    .command('timeline')
    .description('chart when each agent worked today, and when it waited for you')
    .option('--json', 'as JSON')
    .option('--days-ago <n>', 'an earlier day; 1 is yesterday', daysAgo)
    .option('--clear', 'delete all history')
    .action(async (options: TimelineOptions) => (await import('../timeline')).timeline(options));

  program
    .command('label')
    .description('name an agent')
    .argument('<target>', TARGET)
    .argument('<name>', 'its new name; "" takes the label away')
    .option(...HOST)
    .action(async (target: string, name: string, options: HostOptions) =>
      (await import('../queue')).label(target, name, options),
    );

  program
    .command('forget')
    .description("remove a closed agent's row")
    .argument('<target>', TARGET)
    .option(...HOST)
    .action(async (target: string, options: HostOptions) =>
      (await import('../queue')).forget(target, options),
    );

  const hooks = program.command('hooks').description('let agents report their state through hooks');
  hooks
    .command('status', { isDefault: true })
    .description('say where hooks are installed')
    .option('--json', 'as JSON')
    .action(async (options: { json?: boolean }) => (await import('../hooks')).hookStatus(options));
  for (const action of HOOK_ACTIONS) {
    hooks
      .command(action)
      .description(`show the change to the agent's own settings, then ${action} the hooks`)
      .addArgument(new Argument('<kind>').choices(KINDS_WITH_HOOKS))
      .option(...YES)
      .action(async (kind: string, options: { yes?: boolean }) =>
        (await import('../hooks')).changeHooks(action, kind, options),
      );
  }

  program
    .command('report')
    .description("tell Panelight an agent's state, from any script")
    .addArgument(new Argument('<state>').choices(REPORTED_STATES))
    .argument('[target]', `${TARGET}; by default the agent that runs this, or this pane's`)
    .option('--reason <text>', 'what to show with it')
    .action(
      async (state: ReportedState, target: string | undefined, options: { reason?: string }) =>
        (await import('../report')).report(state, target, options),
    );
}
