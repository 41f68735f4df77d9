// Reads Claude Code's state and conversation from its status file and transcripts.
import { GrowingFile } from '../../../records/growing-file';
import type { RecordsReader } from '../../../records/reader';
import { answerByHook } from './answer';
import { subagentFolder } from './child-agents';
import { StatusFileTracker } from './tracker';
import { Transcript } from './transcript';

const newTranscript = (): Transcript => new Transcript();

export const claudeRecords: RecordsReader = {
  variables: ['CLAUDE_CONFIG_DIR'],
  answer: answerByHook,

  trackAgent(start) {
    const tracker = new StatusFileTracker(start);
    return (snapshot) => tracker.update(snapshot);
  },

  openConversation({ files }, { record }) {
    const main = new GrowingFile(files, record ?? '', newTranscript);
    const subagents = new Map<string, GrowingFile<Transcript>>();
    return async () => {
      if ((await main.catchUp()) === null) throw new Error(`${main.path} is gone`);
      const folder = subagentFolder(main.path);
      for (const name of (await files.list(folder)).filter((one) => one.endsWith('.jsonl'))) {
        const file =
          subagents.get(name) ?? new GrowingFile(files, `${folder}/${name}`, newTranscript);
        subagents.set(name, file);
        await file.catchUp();
      }
      return main.reader.build([...subagents.values()].map(({ reader }) => reader));
    };
  },
};
