import stringWidth from 'fast-string-width';
import { clip, oneLine } from '../model/text';
import type { Lane, Timeline } from '../model/timeline';
import { lastSegment, shortDuration } from '../model/wording';
import { dayOf } from '../monitor/board/timeline';
import { connect } from './connect';
import { UsageError } from './usage-error';

export interface TimelineOptions {
  json?: boolean;
  daysAgo?: number;
  clear?: boolean;
}

const CELLS = 36;
const NAME_LENGTH = 22;

export function timeline({ json, daysAgo, clear }: TimelineOptions): Promise<void> {
  if (clear && (json || daysAgo !== undefined))
    throw new UsageError('--clear takes no other option.');
  return connect({}, async (call) => {
    if (clear) return call('clearHistory', undefined);
    const day = await call('getTimeline', {
      daysAgo: daysAgo ?? 0,
      day: dayOf(Date.now(), daysAgo ?? 0),
    });
    console.log(json ? JSON.stringify(day) : chart(day).join('\n'));
  });
}

function chart({ lanes, workingMs, waitingMs, recording }: Timeline): string[] {
  const off = recording ? [] : ['History is turned off.'];
  if (lanes.length === 0) return ['No work is recorded for this day.', ...off];
  const start = Math.min(...lanes.map(({ spells }) => Date.parse(spells[0]?.from ?? '')));
  const end = Math.max(...lanes.map(({ spells }) => Date.parse(spells.at(-1)?.to ?? '')));
  const names = lanes.map(nameOf);
  const width = Math.max(...names.map((name) => stringWidth(name))) + 2;
  const clock = (time: number): string => new Date(time).toTimeString().slice(0, 5);
  const totals = (work: string, wait: string): string => work.padStart(9) + wait.padStart(9);
  return [
    ' '.repeat(width) + clock(start).padEnd(CELLS - 5) + clock(end) + totals('█ work', '░ wait'),
    ...lanes.map((lane, at) => {
      const name = names[at] ?? '';
      const sums = totals(shortDuration(lane.workingMs), shortDuration(lane.blockedMs));
      return name + ' '.repeat(width - stringWidth(name)) + bar(lane, start, end) + sums;
    }),
    `Agents worked for ${shortDuration(workingMs)}, and waited ${shortDuration(waitingMs)} for you.`,
    ...off,
  ];
}

function nameOf({ name, project, child }: Lane): string {
  const folder = lastSegment(project ?? name);
  return clip(
    oneLine(child ? `↳ ${name}` : folder === name ? name : `${folder}/${name}`),
    NAME_LENGTH,
  );
}

/** Each cell shows whichever of the two took more of it. */
function bar({ spells }: Lane, start: number, end: number): string {
  const step = (end - start) / CELLS;
  return Array.from({ length: CELLS }, (_, cell) => {
    const time = { working: 0, blocked: 0 };
    for (const { state, from, to } of spells) {
      const cellStart = start + cell * step;
      time[state] += Math.max(
        0,
        Math.min(Date.parse(to), cellStart + step) - Math.max(Date.parse(from), cellStart),
      );
    }
    return time.blocked > time.working ? '░' : time.working > 0 ? '█' : '·';
  }).join('');
}
