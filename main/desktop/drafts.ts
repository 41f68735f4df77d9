import * as z from 'zod';
import { draftsSchema, type Drafts } from '../model/drafts';
import { writeJson } from '../store/json-file';
import { readOrMoveAside } from '../store/damaged-copies';
import type { AppHandlers } from './ipc';

const fileSchema = draftsSchema.extend({ version: z.literal(1) });
const MAX_BYTES = 100_000_000;

/** Keeps the popover's drafts, since its page can be closed or crash, and the app can quit. */
export function draftHandlers(path: string): Pick<AppHandlers, 'getDrafts' | 'saveDrafts'> {
  let latest: Drafts | null = null;
  const load = (): Drafts | null => (latest ??= readOrMoveAside(path, fileSchema, MAX_BYTES));
  return {
    getDrafts: load,
    saveDrafts(drafts) {
      load();
      latest = drafts;
      writeJson(path, { version: 1, ...drafts });
    },
  };
}
