import { versionOf } from '../../agents';
import type { Problem } from '../../model/board';
import type { Row } from './build-board';

/** One problem for each kind whose screens have stopped matching its rules, or its own status. */
export function outdatedRules(
  rows: Row[],
  unknownBefore: number,
  isDisputed: (agent: string) => boolean,
): Problem[] {
  const byKind = new Map<string, Problem>();
  for (const { sighting, track } of rows) {
    const { kind, process, screen, pane } = sighting;
    const unread = track.state === 'unknown' && track.verdict.state === 'unknown';
    const disputed = isDisputed(sighting.id);
    const outdated = disputed || (unread && track.since <= unknownBefore);
    if (!outdated || !process || screen.text.trim() === '') continue;
    const version = versionOf(kind, process, screen) ?? '(version unknown)';
    const checked =
      kind.verification?.level === 'live'
        ? `were last verified with ${kind.verification.version}`
        : 'were never verified with a running copy';
    const fault = disputed
      ? `The screen of ${kind.label} ${version} does not agree with its own status`
      : `No rule matches the screen of ${kind.label} ${version}`;
    byKind.set(kind.id, {
      code: 'rules-outdated',
      host: sighting.tmux.host.name,
      message:
        `${fault}; its rules ${checked}. ` + `"panelight explain ${pane.id}" shows what was tried.`,
    });
  }
  return [...byKind.values()];
}
