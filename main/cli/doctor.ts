import { CHECK_TITLES, type DoctorReport } from '../model/doctor';
import { styleFor } from './board-lines';
import { connect } from './connect';
import { findingLines } from './finding-lines';

export interface DoctorOptions {
  json?: boolean;
  notify?: boolean;
}

export function doctor({ json, notify }: DoctorOptions): Promise<void> {
  return connect({}, async (call) => {
    const report = await call('runDoctor', { notify: notify ?? false });
    console.log(json ? JSON.stringify(report) : asText(report, styleFor(process.stdout).colour));
    if (!report.ok) process.exitCode = 1;
  });
}

function asText({ checks, log }: DoctorReport, colour: boolean): string {
  const titles = Object.values(CHECK_TITLES);
  const lines = checks.flatMap((one) => findingLines(CHECK_TITLES[one.id], one, titles, colour));
  return [...lines, '', `The app's log is ${log}`].join('\n');
}
