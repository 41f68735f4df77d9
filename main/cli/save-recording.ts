import { existsSync, writeFileSync } from 'node:fs';
import { RECORDED_STATES, RECORDING_FORMAT, versionOf, type Recording } from '../agents';
import type { Subject } from './explain-subject';
import { UsageError } from './usage-error';

export function saveRecording(file: string, subject: Subject, named: string): void {
  const state = RECORDED_STATES.find((known) => known === (named === 'new' ? 'idle' : named));
  if (state === undefined) {
    throw new UsageError(`Say what the true state is: --state ${RECORDED_STATES.join('|')}`);
  }
  if (existsSync(file)) throw new Error(`${file} exists already.`);
  const { kind, screen } = subject;
  const [cols, rows] = screen.size?.split('x').map(Number) ?? [];
  const recording: Recording = {
    format: RECORDING_FORMAT,
    agent: kind.id,
    version: versionOf(kind, subject.process ?? null, screen),
    state,
    cols,
    rows,
    title: screen.title,
    screen: screen.text,
  };
  writeFileSync(file, `${JSON.stringify(recording, null, 2)}\n`, { flag: 'wx' });
}
