import type { Files } from '../../hosts/host';

const CHUNK_BYTES = 256 * 1024;
/** A longer line is skipped, so that no one record can fill the memory. */
const MAX_LINE_MB = 8;
const MAX_LINE_BYTES = MAX_LINE_MB * 2 ** 20;
const NEWLINE = 10;

export interface LineReader {
  take(line: string): void;
  /** In place of a line that is too long. */
  leaveOut?(why: string): void;
}

/** A file that is only appended to, read from where the last reading stopped. */
export class GrowingFile<Reader extends LineReader> {
  reader: Reader;
  private offset: number | null = null;
  private partial: Buffer[] = [];
  private partialBytes = 0;
  private skipping = false;

  /** With `tailBytes`, whatever lies further than that from the end is passed over. */
  constructor(
    private readonly files: Files,
    readonly path: string,
    private readonly newReader: () => Reader,
    private readonly tailBytes = Infinity,
  ) {
    this.reader = newReader();
  }

  /** Gives the file's size, or null if it is not there. One call at a time. */
  async catchUp(): Promise<number | null> {
    const size = (await this.files.stat(this.path))?.size;
    if (size === undefined) return null;
    if (this.offset === null || size < this.offset) {
      this.reader = this.newReader();
      this.offset = Math.max(0, size - this.tailBytes);
      this.startLine();
      this.skipping = this.offset > 0;
    }
    while (this.offset < size) {
      const length = Math.min(CHUNK_BYTES, size - this.offset);
      const chunk: Buffer | null = await this.files.read(this.path, this.offset, length);
      if (!chunk?.length) break;
      this.offset += chunk.length;
      this.split(chunk);
    }
    return size;
  }

  /** A line counts only once its newline is there. */
  private split(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      const rest = chunk.subarray(start, end);
      const line = this.partial.length > 0 ? Buffer.concat([...this.partial, rest]) : rest;
      if (this.partialBytes + rest.length > MAX_LINE_BYTES) {
        this.reader.leaveOut?.(`A record of over ${MAX_LINE_MB} MB is left out here.`);
      } else if (!this.skipping) this.reader.take(line.toString());
      this.startLine();
    }
    this.partialBytes += chunk.length - start;
    this.skipping ||= this.partialBytes > MAX_LINE_BYTES;
    if (this.skipping) this.partial = [];
    else if (start < chunk.length) this.partial.push(Buffer.from(chunk.subarray(start)));
  }

  private startLine(): void {
    this.partial = [];
    this.partialBytes = 0;
    this.skipping = false;
  }
}

/** Follows a transcript from near its end: far enough back to hold the last prompt, or 16 MB. */
export async function fromLastPrompt<Reader extends LineReader & { lastPromptAt: number | null }>(
  files: Files,
  path: string,
  newReader: () => Reader,
): Promise<GrowingFile<Reader>> {
  for (let bytes = CHUNK_BYTES; ; bytes *= 8) {
    const file = new GrowingFile(files, path, newReader, bytes);
    const size = (await file.catchUp()) ?? 0;
    if (file.reader.lastPromptAt !== null || size <= bytes || bytes >= 16 * 2 ** 20) return file;
  }
}
