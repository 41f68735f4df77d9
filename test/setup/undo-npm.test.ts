import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { ROOT } from '../support/stage';
import { useStage } from '../support/use-stage';

it.each([{}, { EDITOR: 'nano' }])(
  'npm start hands on the environment of its caller: %j',
  async (own) => {
    const stage = useStage();
    const project = stage.folder('project');
    writeFileSync(join(project, 'package.json'), '{ "scripts": { "start": "node start.mjs" } }');
    writeFileSync(
      join(project, 'start.mjs'),
      `import { undoNpm } from ${JSON.stringify(join(ROOT, 'scripts/setup/undo-npm.js'))};
    undoNpm(process.env);
    console.log(JSON.stringify(process.env));`,
    );
    const cwd = stage.folder('project/below');
    const env = { HOME: stage.dir, PATH: process.env.PATH, PWD: cwd, ...own };
    const { stdout } = await execa('npm', ['start', '--silent', '--no-update-notifier'], {
      cwd,
      env,
      extendEnv: false,
    });
    const setByShell = /^(?:_|SHLVL|__CF_\w+)$/;
    const handedOn = Object.entries(JSON.parse(stdout)).filter(([name]) => !setByShell.test(name));
    expect(Object.fromEntries(handedOn)).toEqual(env);
  },
);
