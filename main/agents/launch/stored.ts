// What is kept of a launch for a later resume: no prompt, no secret, and only the safe variables.
import { holdsPrivate, isAmbient, isSafe, lossOf } from './variables';
import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import type { StoredLaunch } from '../../model/relaunch';
import { Refusal } from './job';
import { launchOf, type Launch } from './launch';

export async function storedLaunchOf(
  host: Host,
  kind: string,
  process: ProcessNode,
  inPane: boolean,
): Promise<StoredLaunch> {
  try {
    // A copy, since a slice of a text would keep the whole environment in memory.
    return structuredClone(toStore(kind, await launchOf(host, kind, process, inPane)));
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

function toStore(kind: string, launch: Launch): StoredLaunch {
  const { job, program, lead, folder, takesConversation, bypass, wrapperLifts } = launch;
  if (!takesConversation) throw new Refusal('Its command cannot be given a conversation.');
  if (holdsPrivate(kind, [...program, ...lead])) {
    throw new Refusal('Its command holds a secret or a variable, and so was not stored.');
  }
  const doubts = [...launch.doubts];
  const flags = launch.flags.flatMap(({ role, words }) => {
    const isText = role === 'text' || (role === 'unknown' && /\s/.test(words.join('')));
    if (!isText && !holdsPrivate(kind, words)) return words;
    const name = /^(?:--[\w-]+|-\w)/.exec(words[0] ?? '')?.[0];
    const reason = `The value of ${name} may be private, and so was not stored.`;
    if (!['text', 'grant', 'plain'].includes(role)) throw new Refusal(reason);
    doubts.push(`${reason} It is left out.`);
    return [];
  });
  const entries = Object.entries(launch.env);
  const lost = entries
    .filter(([name]) => !isSafe(kind, name) && !isAmbient(name))
    .filter(([name, value]) => value !== job.usualEnv[name] || lossOf(kind, name) === 'unsafe')
    .map(([name]) => name)
    .sort();
  return {
    ...{ program, lead, flags, folder, takesConversation, bypass, wrapperLifts, doubts, lost },
    inherited: lost.filter((name) => job.shell?.env?.[name] === launch.env[name]),
    unsure: launch.unsure.filter((word) => flags.includes(word)),
    env: Object.fromEntries(entries.filter(([name]) => isSafe(kind, name))),
    shell: job.shell?.pid ?? null,
    within: job.within,
  };
}
