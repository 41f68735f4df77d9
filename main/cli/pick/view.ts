// Draws `pick`: the list, the open row's text, and a line of keys. Pure.
import { styleText } from 'node:util';
import { textOf } from '../../agents/records/request-text';
import type { Agent } from '../../model/board';
import { indexOfEffect } from '../../model/options';
import { otherFolderOf } from '../../model/question';
import type { FormQuestion } from '../../model/request';
import { STATE_GLYPHS } from '../../model/states';
import { codeOf, HIDDEN_CHARACTER, oneLine } from '../../model/text';
import { detailOf, fullName, headline, shortDuration } from '../../model/wording';
import { COLOURS, type Format } from '../board-lines';
import { fit, pad, stringWidth, wrap } from '../text-width';
import type { Asking } from './answering';
import { hasDialog, type Drawn } from './keys';
import { selectedAgent, turnOf, type PickState, type Purpose, type Step } from './state';

export interface Terminal {
  columns: number;
  rows: number;
  colour: boolean;
}

type Line = [text: string, format?: Format];

const MAX_NAME = 28;
const MAX_NOTICE_LINES = 3;
/** More is not drawn, and so counts as cut off. */
const MAX_TEXT = 50_000;

/** Names all that could act on a terminal, hide text or reorder it. */
function visible(text: string): string {
  return text
    .replace(new RegExp(HIDDEN_CHARACTER, 'gu'), (one) => `<${codeOf(one)}>`)
    .replaceAll('\t', '⇥   ');
}

/** A row that continues the one above is marked, so that it is not taken for a line of its own. */
function wrapped(text: string, width: number): string[] {
  return visible(text)
    .split('\n')
    .flatMap((line) => wrap(line, width - 2).map((row, at) => (at === 0 ? '  ' : '↪ ') + row));
}

function listLines({ rows, selected, board }: PickState, height: number, now: number): Line[] {
  const at = rows.findIndex(({ id }) => id === selected);
  const first = Math.max(0, Math.min(at - (height >> 1), rows.length - height));
  const inView = rows.slice(first, first + height);
  const nameOf = (agent: Agent): string => fit(fullName(agent), MAX_NAME);
  const nameWidth = Math.max(...inView.map((agent) => stringWidth(nameOf(agent))));
  return inView.map((agent) => {
    const cells = [
      `${agent.id === selected ? '❯' : ' '} ${STATE_GLYPHS[agent.state]} ${agent.state.padEnd(8)}`,
      pad(nameOf(agent), nameWidth),
      shortDuration(now - Date.parse(agent.since)).padStart(6),
      ` ${oneLine((detailOf(agent) ?? '').slice(0, 400).replaceAll('\n', ' · '))}`,
    ];
    const format = board.queue.includes(agent.id) ? COLOURS[agent.state] : 'dim';
    return [cells.join(' '), agent.id === selected ? 'inverse' : format];
  });
}

function numbered(labels: string[]): string[] {
  return labels.map((label, index) => `${index + 1}. ${label.replaceAll('\n', ' ')}`);
}

function described({ label, description }: FormQuestion['options'][number]): string {
  return [label, description].filter(Boolean).join(': ');
}

/** The agent's own record is drawn where there is one, since its screen may show less. */
function requestText({ question, cwd }: Asking): string {
  const { body, text, options } = question;
  const folder = otherFolderOf(question, cwd);
  const [lone, second] = body?.form === 'questions' ? body.questions : [];
  const labels = options.map(({ label }) => {
    const known = second ? undefined : lone?.options.find((one) => one.label === label);
    return known ? described(known) : label;
  });
  return [
    ...(folder === null ? [] : [`In ${folder}:`]),
    body && body.form !== 'questions' ? textOf(body) : text,
    '',
    ...numbered(labels),
  ]
    .join('\n')
    .trimEnd();
}

function openText(agent: Agent, { step, lastReply }: PickState): string {
  const purpose = step?.type === 'typing' ? step.purpose : null;
  const asked = purpose?.type === 'form' ? purpose.form[purpose.answers.length] : undefined;
  if (asked) return [asked.question, '', ...numbered(asked.options.map(described))].join('\n');
  if (hasDialog(agent)) return requestText(agent);
  const reply = lastReply?.turn === turnOf(agent) ? lastReply.text : '';
  return reply || (detailOf(agent) ?? '');
}

function promptOf(purpose: Purpose): string {
  if (purpose.type === 'reply') return 'Reply';
  if (purpose.type === 'answer') return purpose.answer.by === 'effect' ? 'Deny, because' : 'Answer';
  const { form, answers } = purpose;
  const how = form[answers.length]?.multiple ? 'Numbers such as 1,3' : 'A number';
  return `(${answers.length + 1}/${form.length}) ${how}, or text`;
}

function stepLines(step: Step, width: number): Line[] {
  if (step.type === 'confirm') {
    const warning = wrap(visible(oneLine(step.warning)), width).map((row): Line => [row, 'yellow']);
    return [...warning, ['y go ahead · space scroll · any other key cancels', 'dim']];
  }
  const typed = visible(step.text.slice(-width * MAX_NOTICE_LINES).replaceAll('\n', '⏎'));
  const box = wrap(`${promptOf(step.purpose)}: ${typed}▏`, width).slice(-MAX_NOTICE_LINES);
  return [...box.map((row): Line => [row]), ['enter send · esc back', 'dim']];
}

function keyHints(agent: Agent | undefined): string {
  if (agent === undefined) return 'q quit';
  const { type, options = [] } = agent.question ?? {};
  const canAllow = indexOfEffect(options, 'allow') !== null;
  const own = !hasDialog(agent)
    ? 'r reply · x dismiss · X dismiss all'
    : type === 'question'
      ? '1-9 option · r type an answer · d cancel'
      : `${canAllow ? 'a allow · ' : ''}d deny · D say why · 1-9 option`;
  return `↑↓ move · enter jump · ${own} · q quit`;
}

function footLines(state: PickState, agent: Agent | undefined, width: number): Line[] {
  const notice = state.isBusy ? 'Working…' : (state.notice ?? '');
  const noticeRows = wrap(oneLine(notice), width).slice(0, MAX_NOTICE_LINES);
  return [
    ...noticeRows.map((row): Line => [row, 'yellow']),
    ...(state.step ? stepLines(state.step, width) : [[keyHints(agent), 'dim'] satisfies Line]),
  ];
}

export function draw(state: PickState, terminal: Terminal, now: number): Drawn & { text: string } {
  // The last column and the last row stay empty, so that the terminal never wraps or scrolls.
  const [width, height] = [Math.max(10, terminal.columns - 1), terminal.rows - 1];
  const agent = state.step?.agent ?? selectedAgent(state);
  const [problem] = state.board.problems;
  const head: Line[] = [
    [headline(state.board) + (problem ? ` · ⚠ ${oneLine(problem.message)}` : ''), 'bold'],
    ...listLines(state, Math.max(1, Math.floor(height / 3)), now),
    [
      agent
        ? oneLine(`── ${fullName(agent)} · ${agent.kind} `)
            .concat(' ')
            .padEnd(width, '─')
        : '',
      'dim',
    ],
  ];
  const foot = footLines(state, agent, width);

  const whole = agent ? openText(agent, state) : '';
  const rows = wrapped(whole.length > MAX_TEXT ? `${whole.slice(0, MAX_TEXT)}…` : whole, width);
  const space = Math.max(0, height - head.length - foot.length);
  const room = rows.length > space ? Math.max(0, space - 1) : space;
  const overflow = Math.max(0, rows.length - room);
  const from = Math.min(state.scroll, overflow);
  const body = Array.from({ length: room }, (_, at): Line => [rows[from + at] ?? '']);
  if (room < space) {
    body.push([
      `lines ${from + 1}-${from + room} of ${rows.length} · space, PgUp scroll`,
      'yellow',
    ]);
  }

  const lines = [...head, ...body, ...foot].map(([text, format]) =>
    format && terminal.colour
      ? styleText(format, fit(text, width), { validateStream: false })
      : fit(text, width),
  );
  return { text: lines.join('\n'), room, overflow };
}
