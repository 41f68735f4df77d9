import { styleText } from 'node:util';
import { CHECK_TITLES, type Check, type DoctorReport } from '../model/doctor';
import { oneLine } from '../model/text';
import { styleFor } from './board-lines';
import { connect } from './connect';

export interface DoctorOptions {
  json?: boolean;
  notify?: boolean;
}

const MARKS = {
  ok: ['green', '✓'],
  skipped: ['dim', '-'],
  warning: ['yellow', '!'],
  failed: ['red', '✗'],
} as const;
const TITLE_WIDTH = Math.max(...Object.values(CHECK_TITLES).map((title) => title.length)) + 2;

export function doctor({ json, notify }: DoctorOptions): Promise<void> {
  return connect({}, async (call) => {
    const report = await call('runDoctor', { notify: notify ?? false });
    console.log(json ? JSON.stringify(report) : asText(report, styleFor(process.stdout).colour));
    if (!report.ok) process.exitCode = 1;
  });
}

function asText({ checks, log }: DoctorReport, colour: boolean): string {
  const lines = ({ id, status, message, fix }: Check): string[] => {
    const [tone, mark] = MARKS[status];
    return [
      `${colour ? styleText(tone, mark) : mark} ${CHECK_TITLES[id].padEnd(TITLE_WIDTH)}${oneLine(message)}`,
      ...(fix === null ? [] : [`${' '.repeat(TITLE_WIDTH + 2)}Fix: ${oneLine(fix)}`]),
    ];
  };
  return [...checks.flatMap(lines), '', `The app's log is ${log}`].join('\n');
}
