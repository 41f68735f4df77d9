// What tells which agent runs a command, where the chain of parent processes does not.
import type { Definition } from '../definition';
import { BUILT_IN } from '../kinds';

const WITH_DAEMON = BUILT_IN.filter(({ daemonArgument }) => daemonArgument !== undefined);

/**
 * The variables in which agents pass their conversation's id to the commands that they run. Those
 * of daemons come first, since a daemon also passes on whatever it inherited from its first agent.
 */
export const CONVERSATION_VARIABLES = [...new Set([...WITH_DAEMON, ...BUILT_IN])].flatMap(
  ({ conversationVariable }) => conversationVariable ?? [],
);

/** The kind whose daemon a process with these arguments is, if any. */
export function kindOfDaemon(argv: string[] = []): Definition | undefined {
  return WITH_DAEMON.find(({ daemonArgument }) => argv.some((word) => word === daemonArgument));
}
