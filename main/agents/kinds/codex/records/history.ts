// Reads a thread's whole conversation, which after a rewind is spread over several rollout files.
import type { Files, Host } from '../../../../hosts/host';
import type { ConversationRecord } from '../../../../model/details';
import { GrowingFile } from '../../../records/growing-file';
import { Rollout } from './rollout';
import { creationTime, filesAround } from './threads';

const MAX_REWINDS = 50;
/** The first row holds the model's instructions. */
const FIRST_ROW_BYTES = 256 * 1024;

export function openHistory(host: Host, path: string): () => Promise<ConversationRecord> {
  let file: GrowingFile<Rollout> | undefined;
  return async () => {
    if (file === undefined) {
      const earlier = [await earlierPart(host, path, MAX_REWINDS)];
      file = new GrowingFile(host.files, path, () => earlier[0] ?? new Rollout());
      await file.catchUp();
      // A file that is written anew starts from nothing.
      earlier.pop();
    }
    if ((await file.catchUp()) === null) throw new Error(`${path} is gone`);
    return file.reader.build();
  };
}

/** What was said before the file at `path` begins. */
async function earlierPart(host: Host, path: string, depth: number): Promise<Rollout> {
  const { base } = await readStart(host.files, path, FIRST_ROW_BYTES, new Rollout());
  if (base === null || depth === 0) return new Rollout();
  const home = path.slice(0, path.lastIndexOf('/sessions/'));
  const paths = await filesAround(host, home, [creationTime(base.id)]);
  const earlier = paths.find((one) => one.endsWith(`${base.id}.jsonl`));
  if (earlier === undefined) return new Rollout();
  return readStart(host.files, earlier, base.bytes, await earlierPart(host, earlier, depth - 1));
}

async function readStart(
  files: Files,
  path: string,
  bytes: number,
  into: Rollout,
): Promise<Rollout> {
  const shortened: Files = {
    list: (folder) => files.list(folder),
    read: (...range) => files.read(...range),
    async stat(name) {
      const stat = await files.stat(name);
      return stat && { ...stat, size: Math.min(stat.size, bytes) };
    },
  };
  await new GrowingFile(shortened, path, () => into).catchUp();
  return into;
}
