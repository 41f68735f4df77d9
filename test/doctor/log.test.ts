import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { EMPTY_BOARD } from '../../main/model/board';
import { Log } from '../../main/store/log';
import { useStage } from '../support/use-stage';

it('notes a problem once as it comes and once as it goes, without its message', () => {
  const path = join(useStage().home, 'log');
  const log = new Log(path);
  const problem = { code: 'tmux-failed', host: 'box', message: 'text of a screen' } as const;
  for (const problems of [[], [problem], [problem], []])
    log.logProblemChanges({ ...EMPTY_BOARD, problems });
  expect(readFileSync(path, 'utf8').replace(/^\S+ /gm, '')).toBe(
    'began: tmux-failed on box\nended: tmux-failed on box\n',
  );
});

it('keeps to two small private files', () => {
  const home = useStage().folder('logs');
  const log = new Log(join(home, 'log'));
  for (let line = 0; line < 1500; line++) log.write(`${line} ${'x'.repeat(1000)}`);
  expect(readdirSync(home).sort()).toEqual(['log', 'log.1']);
  for (const name of readdirSync(home)) {
    const { size, mode } = statSync(join(home, name));
    expect(size).toBeLessThan(130 * 1024);
    expect(mode & 0o777).toBe(0o600);
  }
  expect(readFileSync(join(home, 'log'), 'utf8')).toContain(' 1499 ');
});
