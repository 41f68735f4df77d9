import { existsSync, renameSync } from 'node:fs';
import * as z from 'zod';
import { draftsSchema, type Drafts } from '../../model/drafts';
import { readIfValid, writeJson } from '../../store/json-file';

const fileSchema = draftsSchema.extend({ version: z.literal(1) });
const MAX_BYTES = 100_000_000;

interface DraftHandlers {
  getDrafts: () => Drafts | null;
  saveDrafts: (drafts: Drafts) => void;
}

/** Keeps the popover's drafts, since its page can be closed or crash, and the app can quit. */
export function draftHandlers(path: string): DraftHandlers {
  let latest: Drafts | null = null;
  const read = (): Drafts | null => readIfValid(path, fileSchema, MAX_BYTES);
  return {
    getDrafts: () => (latest ??= read()),
    saveDrafts(drafts) {
      const isUnread = latest === null && read() === null;
      latest = drafts;
      if (isUnread && existsSync(path)) renameSync(path, `${path}.damaged`);
      writeJson(path, { version: 1, ...drafts });
    },
  };
}
