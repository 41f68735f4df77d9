const UNIT_MINUTES: Record<string, number> = { s: 1 / 60, m: 1, h: 60, d: 1440 };
const WEEK_MINUTES = 7 * 1440;
const PART =
  /(\d+(?:\.\d+)?) *(?:(s)(?:ecs?|econds?)?|(m)(?:ins?|inutes?)?|(h)(?:ours?)?|(d)(?:ays?)?|$) */gy;

/** `30`, `90s`, `1h30m` or `2 hours`, in minutes. Null for anything else, or more than a week. */
export function parseMinutes(typed: string): number | null {
  const text = typed.trim().toLowerCase();
  const parts = [...text.matchAll(PART)];
  if (parts.map(([part]) => part).join('') !== text) return null;
  const minutes = parts.reduce(
    (sum, [, amount, ...units]) => sum + Number(amount) * (UNIT_MINUTES[units.join('')] ?? 1),
    0,
  );
  return minutes > 0 && minutes <= WEEK_MINUTES ? minutes : null;
}
