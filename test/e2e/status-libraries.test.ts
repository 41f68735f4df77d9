import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { BLOCKED } from '../support/stage';
import { useStage } from '../support/use-stage';

it('loads no parser or diff library for `status`, unless a file needs one', async () => {
  const stage = useStage();
  await stage.agent({ shows: BLOCKED });
  const loaded = async () => {
    const env = { ...stage.env, NODE_DEBUG: 'module,esm' };
    const { stderr } = await stage.cli(['status', '--json'], { env });
    return [
      ...new Set(stderr.match(/(?<=node_modules\/)(?:diff|jsonc-parser|@ansi-tools)(?=\/)/g)),
    ];
  };
  expect(await loaded()).toEqual([]);
  writeFileSync(stage.settingsFile, '{"findHeadless": false, "findHeadless": false}');
  expect(await loaded()).toEqual(['jsonc-parser']);
});
