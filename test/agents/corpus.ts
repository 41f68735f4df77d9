// Reads a folder of recordings and scores the rules on it, for the tests and the accuracy script.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { classify, identify, recordingSchema, resolveKinds } from '../../main/agents';
import type { Kind, Recording } from '../../main/agents';
import type { ProcessNode } from '../../main/model/process';
import { describeFault } from '../../main/model/settings';
import type { Screen, Verdict } from '../../main/model/verdict';

const RECORDINGS = fileURLToPath(new URL('../recordings', import.meta.url));
export const KINDS = resolveKinds({});

export interface Sample extends Recording {
  /** Its path in the corpus, without `.json`. */
  name: string;
}

export interface Score {
  sample: Sample;
  verdict: Verdict;
  /** The verdict's state in the words of a recording, for which a new agent is idle. */
  read: string;
  right: boolean;
}

export function kindNamed(id: string, kinds = KINDS): Kind {
  const kind = kinds.find((each) => each.id === id);
  if (kind === undefined) throw new Error(`there is no kind "${id}"`);
  return kind;
}

function readSample(folder: string, file: string): Sample {
  const text = new TextDecoder().decode(readFileSync(join(folder, file)));
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`${file} is not JSON: ${String(error)}`, { cause: error });
  }
  const result = recordingSchema.safeParse(json);
  if (!result.success) throw new Error(`${file}: ${describeFault(result.error)}`);
  return { ...result.data, name: file.replace(/\.json$/, '') };
}

export function readCorpus(folder = RECORDINGS): Sample[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.json'))
    .sort()
    .map((file) => readSample(folder, file));
}

export function screenOf({ screen, title, cols, rows }: Recording): Screen {
  return { text: screen, title, ...(cols && { size: `${cols}x${rows}` }) };
}

/** A recording lists no parents, so each process is taken for the child of the one before. */
export function treeOf({ processes = [] }: Recording): ProcessNode | undefined {
  return processes.reduceRight<ProcessNode | undefined>(
    (child, { comm, args }, index) => ({
      pid: index + 1,
      name: comm,
      argv: args.split(' '),
      executable: null,
      started: '0',
      foreground: index > 0 || child === undefined,
      stopped: false,
      children: child === undefined ? [] : [child],
    }),
    undefined,
  );
}

export function score(sample: Sample): Score {
  const tree = treeOf(sample);
  const process = tree && identify(tree, KINDS)?.process;
  const verdict = classify(kindNamed(sample.agent), screenOf(sample), { process });
  const read = verdict.state === 'new' ? 'idle' : verdict.state;
  return { sample, verdict, read, right: read === sample.state };
}

export function isVisible({ state, onScreen = true }: Recording): boolean {
  return state !== 'exited' && onScreen;
}
