// What is kept of a launch for a later resume: no prompt, no secret, and only the safe variables.
import { checksumOf } from './checksum';
import { affectsRights, holdsPrivate, isAmbient, isOfLogin, isSafe, lossOf } from './variables';
import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import type { StoredLaunch, StoredVariables } from '../../model/relaunch';
import { isServer, rolesOf } from '../process/roles';
import { Refusal } from './job';
import { launchOf, type Launch } from './launch';

/** Null for a server, whose command line says nothing of the rights that its conversation had. */
export async function storedLaunchOf(
  host: Host,
  kind: string,
  process: ProcessNode,
  inPane: boolean,
): Promise<StoredLaunch | null> {
  if (isServer(process, rolesOf({ id: kind }))) return null;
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
  return {
    ...{ program, lead, flags, folder, takesConversation, bypass, wrapperLifts, doubts },
    ...variablesToStore(kind, launch),
    unsure: launch.unsure.filter((word) => flags.includes(word)),
    shell: job.shell?.pid ?? null,
    within: job.within,
    isServerConfined: job.isServerConfined,
  };
}

function variablesToStore(kind: string, { env, job }: Launch): StoredVariables {
  const { shell, usualEnv } = job;
  const overrides = (name: string, value: string): boolean => {
    const other = (shell?.env ?? usualEnv)[name];
    // Start-up files add to lists of folders.
    const isExtended = `:${value}:`.includes(`:${other}:`);
    return other !== undefined && !isExtended && (shell !== null || !isOfLogin(name));
  };
  const entries = Object.entries(env);
  const lost = entries
    .filter(([name]) => !isSafe(kind, name) && !isAmbient(name))
    .filter(
      ([name, value]) =>
        value !== usualEnv[name] || overrides(name, value) || affectsRights(kind, name),
    );
  const inherited = lost.filter(([name, value]) => shell?.env?.[name] === value);
  const overriding = lost.filter(([name, value]) => overrides(name, value));
  const checked = lost.filter((one) => {
    const [name, value] = one;
    if (!/^[A-Za-z_]\w*$/.test(name)) return false;
    if (overriding.includes(one) || lossOf(kind, name) !== 'harmless') return true;
    // A secret that every shell had may have been renewed since.
    return affectsRights(kind, name) && !inherited.includes(one) && value !== usualEnv[name];
  });
  const namesOf = (list: [string, string][]): string[] => list.map(([name]) => name).sort();
  return {
    env: Object.fromEntries(entries.filter(([name]) => isSafe(kind, name))),
    names: namesOf(entries),
    lost: namesOf(lost),
    inherited: namesOf(inherited),
    overriding: namesOf(overriding),
    checksums: Object.fromEntries(checked.map(([name, value]) => [name, checksumOf(value)])),
  };
}
