// Checks a closed agent's stored launch command against its host as it is now.
import { posix } from 'node:path';
import { controlsOf } from '../../agents/controls';
import { grammarOf } from '../../agents/launch/grammar';
import type { Host } from '../../hosts/host';
import type { Card } from '../../model/agent-card';
import type { StoredLaunch } from '../../model/relaunch';
import { oneLine } from '../../model/text';
import { Refusal } from '../../agents/launch/job';
import { missingProgram, firstPromptWarnings } from './plan';

export type KnownLaunch = Exclude<StoredLaunch, { refusal: string }>;

/** `configured` is the shell command that the settings give for its kind. */
export async function checkedLaunch(
  host: Host,
  card: Card,
  cwd: string,
  configured = '',
): Promise<KnownLaunch> {
  const { kind, launch } = card;
  if (launch === null) return unknownLaunch(card, cwd, configured);
  if ('refusal' in launch) throw new Refusal(launch.refusal);
  const { program, folder } = launch;
  const { PATH = '/usr/bin:/bin', ...withoutPath } = launch.env;
  const doubts = [...launch.doubts, ...(await firstPromptWarnings(host, card, launch.unsure))];
  const missing = await missingProgram(host, program, folder, PATH);
  if (missing === null) return { ...launch, doubts };
  // Version managers put programs in folders that do not outlast an upgrade or a restart.
  const isBare = program.filter((word) => posix.basename(word) !== 'node').length === 1;
  if (!isBare || posix.basename(missing) !== kind) {
    throw new Refusal(`${oneLine(missing)} is no longer there.`);
  }
  const moved = `${missing} is no longer there, so the ${kind} of your shell is used.`;
  return { ...launch, program: [kind], env: withoutPath, doubts: [...doubts, moved] };
}

/** The fallback if no command was stored: the agent closed too soon, or under the first release. */
function unknownLaunch({ kind, env }: Card, folder: string, configured: string): KnownLaunch {
  // Bypass flags are removed: they would override the cautious mode, and the agent may have had
  // none.
  const line = (controlsOf(kind).bypass ?? []).reduce(
    (rest, flag) => rest.replace(new RegExp(` ${flag.replace(' ', '[ =]')}(?!\\S)`, 'g'), ''),
    configured.trim(),
  );
  return {
    program: line ? ['sh', '-c', `${line} "$@"`, 'sh'] : [kind],
    flags: grammarOf(kind).cautious ?? [],
    doubts: [
      'Its wrapper and flags are not known. It starts in its most cautious mode, but without any limits that they set.',
    ],
    ...{ folder, lead: [], unsure: [], shell: null, within: null, isServerConfined: false },
    ...{ env, names: null, lost: [], inherited: [], overriding: [], checksums: {} },
    ...{ takesConversation: true, bypass: false, wrapperLifts: [] },
  };
}
