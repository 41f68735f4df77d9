import { CLAUDE } from './claude';
import { CODEX } from './codex';
import { GEMINI } from './gemini';
import { OPENCODE } from './opencode';
import type { Extra, UserSetup } from './setup';

export const SETTINGS = [CLAUDE, CODEX, OPENCODE, GEMINI];

export const LISTED_SETUPS = SETTINGS.flatMap(({ kind, listed }) =>
  Object.keys(listed).map((name) => `${kind}:${name}`),
);

/** What `--short` runs, without their extra steps. */
export const SHORT_SETUPS = ['claude:named+inline', 'codex:still+untitled'];

/** For a set-up that is not listed. A plan comes late, since it changes the agent's mode. */
const USUAL_EXTRAS: Extra[] = [
  'write',
  'question',
  'retry',
  'error',
  'interrupt',
  'deny',
  'decoys',
  'plan',
  'resume',
];

/** A name such as `claude:inline+vim` stands for that kind with both of those settings. */
export function setupNamed(name: string): UserSetup {
  const [kind, combination = ''] = name.split(':');
  const settings = SETTINGS.find((each) => each.kind === kind);
  if (!settings) throw new Error(`"${name}" is no set-up. These are: ${LISTED_SETUPS.join(', ')}.`);
  const known = Object.keys(settings.changes);
  const parts = combination.split('+');
  const changes = parts.map((part) => {
    if (!known.includes(part))
      throw new Error(`${kind} has no setting "${part}". It has: ${known.join(', ')}.`);
    const { excludes } = settings.changes[part];
    if (parts.includes(excludes)) throw new Error(`"${part}" does not go with "${excludes}".`);
    return settings.changes[part];
  });
  const lacking = [settings, ...changes].flatMap(({ lacks = [] }) => lacks);
  const extras =
    settings.listed[combination] ?? USUAL_EXTRAS.filter((extra) => !lacking.includes(extra));
  return { name, kind, changes, extras };
}
