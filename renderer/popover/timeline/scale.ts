import type { Timeline } from '../../../main/model/timeline';

const MINUTE = 60_000;
const STEPS = [5, 10, 15, 30, 60, 120, 180, 360, 480].map((minutes) => minutes * MINUTE);
const MOST_STEPS = 4;

export interface Scale {
  /** Round times, from the left edge to the right. */
  ticks: number[];
  /** From 0 at the left edge to 100 at the right. */
  percentOf: (time: number) => number;
}

/** The part of the day in which anything happened, widened to round times. */
export function scaleOf({ from, lanes }: Timeline): Scale {
  const midnight = Date.parse(from);
  const periods = lanes.flatMap((lane) => lane.spells);
  const first = periods.reduce((min, period) => Math.min(min, Date.parse(period.from)), Infinity);
  const last = periods.reduce((max, period) => Math.max(max, Date.parse(period.to)), -Infinity);
  if (periods.length === 0) return { ticks: [], percentOf: () => 0 };

  const fit = (step: number): { step: number; start: number; count: number } => {
    const start = midnight + Math.floor((first - midnight) / step) * step;
    return { step, start, count: Math.max(1, Math.ceil((last - start) / step)) };
  };
  const { step, start, count } =
    STEPS.map(fit).find((each) => each.count <= MOST_STEPS) ?? fit(last - midnight);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => start + index * step),
    percentOf: (time) => ((time - start) / (count * step)) * 100,
  };
}
