import type { HeldMessage } from '../../model/actions';
import { LOCAL } from '../../hosts/local';
import { EMPTY_BOARD, type Board, type Problem } from '../../model/board';
import type { Settings } from '../../model/settings';
import type { MergeRequestCache } from '../../repos/merge-request-cache';
import type { HeldMessages } from '../../store/held-messages';
import type { Discovery } from '../discovery/discovery';
import type { AgentList } from '../state/agent-list';
import { buildBoard, type Entry } from './build-board';
import { entriesOf } from './entries';
import { outdatedRules } from './outdated-rules';
import { RowContext } from './row-context';
import { UsageKeeper } from './usage';

export interface BoardOptions {
  settings: () => Settings;
  now: () => number;
  isOneOff: boolean;
  mergeRequests: MergeRequestCache;
  held: HeldMessages;
}

/** How long a screen may match no rule before that is a problem. */
const UNKNOWN_GRACE_MS = 5000;

/** Holds the latest board, and makes a new one when asked to. */
export class BoardKeeper {
  /** The same object for as long as nothing on it changes. */
  board = EMPTY_BOARD;
  private text = JSON.stringify(EMPTY_BOARD);
  private readonly context: RowContext;
  private readonly quotas = new UsageKeeper();

  constructor(
    private readonly agents: AgentList,
    private readonly discovery: Pick<
      Discovery,
      'unreachable' | 'problems' | 'readableAgents' | 'isLost' | 'isDisplaced'
    >,
    private readonly options: BoardOptions,
  ) {
    this.context = new RowContext(options.settings, options.mergeRequests);
  }

  /** `ownProblems` are those of Panelight itself, such as broken settings. */
  update(ownProblems: Omit<Problem, 'host'>[]): Board {
    const { agents, discovery, context, options } = this;
    const { unreachable } = discovery;
    const now = options.now();
    const unknownBefore = now - (options.isOneOff ? 0 : UNKNOWN_GRACE_MS);
    context.update(agents.inPanes(), now);
    const held = options.held.byAgent();
    const board = buildBoard({
      entries: entriesOf(agents, {
        isLost: (card) => discovery.isLost(card),
        whyUnreachable: (id) => unreachable.get(id)?.reason,
        isDisplaced: (card) => discovery.isDisplaced(card),
        contextOf: (row) => context.of(row),
      }).map((entry) => withHeld(entry, held.get(entry.id))),
      groupBy: options.settings().groupBy,
      problems: withoutRepeats([
        ...discovery.problems(),
        ...ownProblems.map(({ code, message }) => ({ code, host: LOCAL, message })),
        ...outdatedRules(discovery.readableAgents(), unknownBefore),
      ]),
      pause: agents.pauseAt(now),
      quotas: this.quotas,
      now,
    });
    const text = JSON.stringify(board);
    if (text !== this.text) [this.board, this.text] = [board, text];
    return this.board;
  }
}

function withHeld(entry: Entry, held: HeldMessage[] | undefined): Entry {
  return held ? { ...entry, context: { ...entry.context, held } } : entry;
}

/** A host that is down, or lacks tmux, is one problem however many servers it has. */
function withoutRepeats(problems: Problem[]): Problem[] {
  const keyOf = ({ code, host, message }: Problem): string =>
    `${host} ${code === 'host-down' || code === 'tmux-missing' ? code : message}`;
  return [...new Map(problems.map((problem) => [keyOf(problem), problem])).values()];
}
