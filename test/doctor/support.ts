import type { Stage } from '../support/stage';

export async function doctor(stage: Stage, ...flags: string[]) {
  const { exitCode, stdout } = await stage.cli(['doctor', '--json', ...flags]);
  const report = JSON.parse(stdout);
  return { exitCode, report, of: (id: string) => report.checks.find((check) => check.id === id) };
}
