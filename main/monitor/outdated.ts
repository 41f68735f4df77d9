import { versionOf } from '../agents';
import type { Problem } from '../model/board';
import type { Row } from './board';

/** One problem for each kind whose screens have stopped matching its rules. */
export function outdatedRules(rows: Row[], unknownBefore: number): Problem[] {
  const byKind = new Map<string, Problem>();
  for (const { sighting, track } of rows) {
    const { kind, process, screen, pane } = sighting;
    const unread = track.state === 'unknown' && track.verdict.state === 'unknown';
    if (!unread || track.since > unknownBefore || !process || screen.text.trim() === '') continue;
    const version = versionOf(kind, process, screen) ?? '(version unknown)';
    const checked =
      kind.verification?.level === 'live'
        ? `were last verified with ${kind.verification.version}`
        : 'were never verified with a running copy';
    byKind.set(kind.id, {
      code: 'rules-outdated',
      host: sighting.tmux.host.name,
      message:
        `No rule matches the screen of ${kind.label} ${version}; its rules ${checked}. ` +
        `"panelight explain ${pane.id}" shows what was tried.`,
    });
  }
  return [...byKind.values()];
}
