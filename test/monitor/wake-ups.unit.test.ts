import { expect, it, vi } from 'vitest';
import { TerminalWatcher } from '../../main/hosts/terminal-watcher';
import { sweepIntervalMs } from '../../main/monitor/discovery/sweep-interval';
import { advance, begin, type Reading } from '../../main/monitor/state/track';
import { classify } from '../../main/agents';
import { KindSet } from '../../main/agents/kind-set';
import { DEFAULT_SETTINGS } from '../../main/model/settings';
import { BLOCKED } from '../support/stage';

it('wakes once for a stream of writes to a terminal, and again after each reading', () => {
  const listeners = new Set<() => void>();
  const watchPath = (_path, { onChange }) => {
    listeners.add(onChange);
    return () => void listeners.delete(onChange);
  };
  const onWrite = vi.fn();
  const platform = { watchPath, canWatchTerminals: true, openTerminals: () => [] };
  const watcher = new TerminalWatcher(platform, onWrite);
  for (const readings of [1, 2]) {
    for (let write = 0; write < 100; write++) {
      watcher.watchOnly(new Set(['tty']));
      for (const listener of [...listeners]) listener();
    }
    expect(onWrite).toHaveBeenCalledTimes(readings);
    expect(watcher.watches('tty')).toBe(true);
    watcher.rearm();
  }
  watcher.watchOnly(new Set());
  expect(listeners.size).toBe(0);
});

it.each([
  ['half as often while still, where terminals are not watched', { isStill: true }, false, 2000],
  ['ever less often at rest', { isQuiet: true, restMs: 8000 }, false, 8000],
  ['once in 20 s at the least', { isQuiet: true, restMs: 600_000 }, false, 20_000],
  ['as set while somebody reads the rows', { isQuiet: true, restMs: 600_000 }, true, 1000],
])('sweeps %s', (_, server, isOnShow, ms) => {
  const demand = { pollIntervalMs: 1000, onBattery: false, isOnShow };
  expect(sweepIntervalMs(demand, { isQuiet: false, hasWork: false, ...server })).toBe(ms);
});

it("confirms a dialog sooner if the agent's own status agrees, but never at once", () => {
  const claude = new KindSet(DEFAULT_SETTINGS.kinds).find('claude');
  const verdict = classify(claude, { ...BLOCKED, text: BLOCKED.screen }, {});
  const reading: Reading = { verdict, size: '', progress: null, resetsAt: null, lastOutputAt: 0 };
  const first = begin('agent', reading, undefined, 0);
  const isConfirmed = (ms: number, isCorroborated: boolean) =>
    advance({ ...first, confirmed: false }, { ...reading, isCorroborated }, ms, Infinity).confirmed;
  expect([isConfirmed(5, true), isConfirmed(50, true)]).toEqual([false, true]);
  expect([isConfirmed(50, false), isConfirmed(250, false)]).toEqual([false, true]);
});
