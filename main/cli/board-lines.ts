// The board as text for a terminal.
import { styleText } from 'node:util';
import { mergeRequestName, type Eta } from '../model/actions';
import { queuedAgents, type Agent, type Board } from '../model/board';
import { describeContext, isContextFilling } from '../model/context-use';
import { STATE_GLYPHS, type State } from '../model/states';
import { oneLine } from '../model/text';
import { detailOf, fullName, headline, locationOf, shortDuration } from '../model/wording';
import { fit, pad, stringWidth } from './text-width';

export interface Style {
  colour: boolean;
  columns: number;
}

export type Format = Parameters<typeof styleText>[0];

export const COLOURS: Record<State, Format> = {
  blocked: ['red', 'bold'],
  error: 'red',
  stuck: 'magenta',
  done: 'blue',
  retrying: 'magenta',
  working: 'yellow',
  unknown: 'gray',
  idle: 'green',
  new: 'green',
  closed: 'dim',
};
const MAX_CELL = 30;

export function styleFor(stream: NodeJS.WriteStream): Style {
  const { isTTY, columns } = stream;
  return { colour: isTTY && stream.hasColors(), columns: (isTTY && columns) || Infinity };
}

/** The queue first, then the rest. Nothing from a screen can act on the terminal. */
export function boardLines(board: Board, { colour, columns }: Style, now: number): string[] {
  const paint = (format: Format, text: string): string =>
    colour ? styleText(format, text, { validateStream: false }) : text;
  const waiting = queuedAgents(board);
  const agents = [...waiting, ...board.agents.filter((agent) => !waiting.includes(agent))];
  const rows = agents.map((agent) =>
    cellsOf(agent, now).map((cell) => fit(oneLine(cell), MAX_CELL)),
  );
  const widths = rows[0]?.map((_, at) =>
    Math.max(...rows.map((row) => stringWidth(row[at] ?? ''))),
  );
  const lines = agents.map((agent, index) => {
    const cells = (rows[index] ?? []).map((cell, at) => pad(cell, widths?.[at] ?? 0));
    const note = oneLine(noteOf(agent, waiting.includes(agent)));
    const line = fit([...cells.filter(Boolean), note].join('  ').trimEnd(), columns);
    const stateEnd = cells[0]?.length ?? 0;
    return paint(COLOURS[agent.state], line.slice(0, stateEnd)) + line.slice(stateEnd);
  });
  return [
    paint('bold', headline(board) + (board.pause ? ' · alerts paused' : '')),
    ...board.problems.map(({ message }) => paint('yellow', `⚠ ${oneLine(message)}`)),
    ...lines,
    ...agents.flatMap((agent) => hintOf(agent) ?? []).map((hint) => paint('dim', hint)),
  ];
}

function cellsOf(agent: Agent, now: number): string[] {
  return [
    `${STATE_GLYPHS[agent.state]} ${agent.state}`,
    fullName(agent),
    agent.kind,
    locationOf(agent) ?? '',
    agent.tmux?.pane ?? agent.id,
    shortDuration(now - Date.parse(agent.since)),
    agent.eta ? `ETA ${etaOf(agent.eta, now)}` : '',
  ];
}

function etaOf({ basis, done, total, at }: Eta, now: number): string {
  const part = basis === 'percent' ? `${done}%` : `${done}/${total}`;
  const left = at === null ? 0 : Date.parse(at) - now;
  return left > 0 ? `~${shortDuration(left)} (${part})` : `? (${part})`;
}

function noteOf(agent: Agent, isWaiting: boolean): string {
  const { mergeRequest: request, context } = agent;
  const marks = [
    isWaiting && '⚠ NEEDS ATTENTION',
    agent.muted ? '(muted)' : agent.snoozedUntil && '(snoozed)',
    agent.bypass && '[bypass]',
    context && isContextFilling(context) && `[context ${describeContext(context)}]`,
    request &&
      `[${mergeRequestName(request)} ${request.state}${request.pipeline ? `, ${request.pipeline}` : ''}]`,
  ];
  return [...marks.filter(Boolean), (detailOf(agent) ?? '').replaceAll('\n', ' · ')].join(' ');
}

function hintOf(agent: Agent): string | null {
  const { bypassHint } = agent;
  return (
    bypassHint && oneLine(`${fullName(agent)} asks for permissions; ${bypassHint} skips that.`)
  );
}
