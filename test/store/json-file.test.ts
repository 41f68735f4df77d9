import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readJson, stampOf } from '../../main/store/json-file';
import { ROOT } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const SIZE = 2_000_000;
const WRITER = `import { writeJson } from './main/store/json-file.ts';
for (;;) writeJson(process.argv[1], { text: 'x'.repeat(${SIZE}) });`;

it('leaves a whole, private file whenever its writer is killed', async () => {
  const path = join(useStage().home, 'facts.json');
  for (let round = 0; round < 4; round++) {
    const before = stampOf(path);
    const args = ['--import', 'tsx', '--input-type=module', '-e', WRITER, path];
    const writer = spawn(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
    await until('a write', () => stampOf(path) !== before).finally(() => writer.kill('SIGKILL'));
    await once(writer, 'exit');
    expect(readJson(path).text).toHaveLength(SIZE);
  }
  expect(statSync(path).mode & 0o777).toBe(0o600);
});
