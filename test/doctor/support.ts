import type { Stage } from '../support/stage';

export async function doctor(stage: Stage, ...flags: string[]) {
  const { exitCode, stdout } = await stage.cli(['doctor', '--json', ...flags]);
  const report = JSON.parse(stdout);
  return { exitCode, report, of: (id: string) => report.checks.find((check) => check.id === id) };
}

export function stepsIn(json: string) {
  const { steps } = JSON.parse(json);
  return {
    statuses: Object.fromEntries(steps.map(({ id, status }) => [id, status])),
    of: (id: string) => steps.find((step) => step.id === id),
  };
}

export function selfTestOn(stage: Stage) {
  const temporary = stage.folder('t');
  const env = { ...stage.env, TMPDIR: temporary };
  const run = (...flags: string[]) => stage.cli(['doctor', '--self-test', ...flags], { env });
  async function report() {
    const { exitCode, stdout, stderr } = await run('--json');
    return { exitCode, stderr, ...stepsIn(stdout) };
  }
  return { stage, temporary, env, run, report };
}
