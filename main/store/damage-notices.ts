import { statSync } from 'node:fs';
import type { Problem } from '../model/board';
import type { Home } from './home';
import { copiesOf } from './damaged-copies';

const NOTICE_MS = 86_400_000;

/** The stored files that hold what the person set or typed. */
const CONTENTS = {
  facts: 'labels, mutes and closed rows',
  drafts: 'unsent messages',
  unsaved: 'unsaved preferences',
} as const;

/** Reports damaged files for a day, also in later runs, or until the backup copy is deleted. */
export function damageNotice(home: Home): Omit<Problem, 'host'> | null {
  const notices = Object.entries(CONTENTS).flatMap(([file, contents]) => {
    const copy = recentCopyOf(home[file as keyof typeof CONTENTS]);
    return copy
      ? `Some ${contents} may be missing. Their file was damaged, and is kept as ${copy}`
      : [];
  });
  return notices.length === 0 ? null : { code: 'state-damaged', message: notices.join('. ') };
}

function recentCopyOf(path: string): string | null {
  try {
    const copy = copiesOf(path).at(-1);
    return copy && Date.now() - statSync(copy).mtimeMs < NOTICE_MS ? copy : null;
  } catch {
    // A folder that cannot be read is reported when the facts are saved.
    return null;
  }
}
