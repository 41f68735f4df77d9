// Files as people save them, and input past the stated limits.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { taskOfPrompt } from '../../main/actions/new/task';
import { cleanMessage } from '../../main/actions/send/message';
import { Reports } from '../../main/store/reports';
import { BLOCKED, type Stage } from '../support/stage';
import { useStage } from '../support/use-stage';

const refused = (cause: RegExp) => ({ exitCode: 1, stderr: expect.stringMatching(cause) });
const endless = () =>
  new Readable({
    read() {
      this.push('y\n'.repeat(32_768));
    },
  });

function explain(stage: Stage, file: string, input?: Buffer | Readable | string) {
  return stage.cli(['explain', '--kind', 'claude', '--json', '--file', file], { input });
}

describe('a file for `explain`', () => {
  const recording = (more = {}) =>
    JSON.stringify({ format: 1, agent: 'claude', state: 'blocked', ...BLOCKED, ...more }, null, 2);

  it.each([
    ['is empty', '', /it is empty$/],
    ['has a comma too many', '{\r\n"agent": "claude",\r\n}', /not valid JSON \(.* on line 3\)$/],
    [
      'is in a Markdown fence',
      '```json\n{}\n```\n',
      /^.*not valid JSON \(Unexpected token '`'.*\)$/,
    ],
    ['has its format in quotes', recording({ format: '1' }), /format: expected the number 1/],
    ['is of a later format', recording({ format: 2 }), /format: written by a newer/],
  ])('is refused with the cause if it is a recording that %s', async (_, contents, cause) => {
    const stage = useStage();
    writeFileSync(join(stage.dir, 'saved.json'), contents);
    expect(await explain(stage, 'saved.json')).toMatchObject(refused(cause));
  });

  it('is read from stdin as from a file, less what no terminal draws', async () => {
    const stage = useStage();
    const padded = `\uFEFF${BLOCKED.screen.replaceAll('\n', '\0\r\n')}`;
    const [clean, saved, wide] = await Promise.all(
      [BLOCKED.screen, padded, Buffer.from(padded, 'utf16le')].map((input) =>
        explain(stage, '-', input),
      ),
    );
    expect(JSON.parse(clean.stdout).state).toBe('blocked');
    expect(saved.stdout).toBe(clean.stdout);
    expect(wide).toMatchObject(refused(/UTF-8/));
  });
});

describe('the limits', () => {
  it('refuse a screen that never ends, from a device or on stdin', async () => {
    const stage = useStage();
    expect(await explain(stage, '/dev/zero')).toMatchObject(refused(/over 4 MB/));
    expect(await explain(stage, '-', endless())).toMatchObject(refused(/over 4 MB/));
  });

  it('let a message of a million characters by, and refuse one more or one that never ends', async () => {
    expect(cleanMessage('語'.repeat(1_000_000))).toHaveLength(1_000_000);
    const stage = useStage();
    const { pane } = await stage.agent();
    const send = (input) => stage.cli(['send', pane, '-'], { input });
    expect(await send('語'.repeat(1_000_001))).toMatchObject(refused(/over a million characters/));
    expect(await send(endless())).toMatchObject(refused(/over 4 MB/));
  });

  it('refuse a task as they do a message', () => {
    expect(taskOfPrompt('x'.repeat(990_000), false).message.length).toBeGreaterThan(990_000);
    expect(() => taskOfPrompt('x'.repeat(1_000_001), false)).toThrow(/over a million characters/);
  });

  it('cut a long reason and say so, but never lose its state', async () => {
    const stage = useStage();
    const { pane } = await stage.agent();
    const report = (state: string, bytes: number) =>
      stage.cli(['report', state, pane, '--reason', 'x'.repeat(bytes)]);
    expect(await report('idle', 1000)).toMatchObject({ exitCode: 0, stderr: '' });
    expect(await report('blocked', 100_000)).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('first 1000 characters'),
    });
    const folder = join(stage.home, 'reports');
    const huge = { version: 1, state: 'error', reason: 'x'.repeat(65_536) };
    writeFileSync(join(folder, 'by-hand.json'), JSON.stringify(huge));
    expect(new Reports(folder).all()).toMatchObject([
      { state: 'blocked', reason: `${'x'.repeat(999)}…` },
    ]);
  });
});
