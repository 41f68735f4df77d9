import { versionOf } from '../../agents';
import type { Problem } from '../../model/board';
import type { InPane } from '../state/agent-list';

/** One problem for each kind whose screens have stopped matching its rules, or its own status. */
export function outdatedRules(rows: InPane[], unknownBefore: number): Problem[] {
  const byKind = new Map<string, Problem>();
  for (const { agent, track, disagreement } of rows) {
    const { kind, process, screen, pane } = agent;
    const unread = track.state === 'unknown' && track.verdict.state === 'unknown';
    const disagrees = disagreement?.lasting;
    const outdated = disagrees || (unread && track.since <= unknownBefore);
    if (!outdated || !process || screen.text.trim() === '') continue;
    const version = versionOf(kind, process, screen) ?? '(version unknown)';
    const checked =
      kind.verification?.level === 'live'
        ? `were last verified with ${kind.verification.version}`
        : 'were never verified with a running copy';
    const fault = disagrees
      ? `The screen of ${kind.label} ${version} does not agree with its own status`
      : `No rule matches the screen of ${kind.label} ${version}`;
    byKind.set(kind.id, {
      code: 'rules-outdated',
      host: agent.host.name,
      message:
        `${fault}; its rules ${checked}. ` + `"panelight explain ${pane.id}" shows what was tried.`,
    });
  }
  return [...byKind.values()];
}
