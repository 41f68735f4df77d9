// Keeps a command's own board up to date, for a command that waits while no owner runs.
import type { Core } from './core';

const TICK_MS = 1000;

/** Polls and watches as the app does, but alerts nobody and saves nothing. Returns how to stop. */
export function startFollowing(core: Core): () => void {
  const { monitor, saved, settingsFile } = core;
  const { pollIntervalMs } = settingsFile.settings;
  const pollers = monitor.startPolling({
    demand: () => ({ pollIntervalMs, onBattery: false, isOnShow: false }),
    afterPoll: () => Promise.resolve(void core.updateBoard()),
    onPush: () => void core.updateBoard(),
    onServerRemoved: () => Promise.resolve(),
  });
  const timer = setInterval(() => {
    monitor.tick();
    saved.applyInbox();
    core.updateBoard();
  }, TICK_MS);
  void pollers.resume(monitor.discovery.servers);
  return () => {
    clearInterval(timer);
    void pollers.suspend();
  };
}
