import type { Command } from 'commander';
import { withApi } from '../../api/client';
import { oneLine } from '../../model/text';
import { replacementFor, splitLine } from './bash-words';
import { expectedAfter, targetCandidates, type Candidate } from './candidates';
import { WANTS_FILES, type Shell } from './scripts';

/** A host that is slower than this is passed over, so that it does not hold up the Tab key. */
const HOSTS_MS = 500;
const FOR_CLOSED_AGENTS = ['resume', 'forget'];

async function liveTargets(command: string, current: string): Promise<Candidate[]> {
  const options = { waitForHosts: () => HOSTS_MS };
  const { agents } = await withApi(process.env, options, (call) => call('getBoard', undefined));
  const wantsClosed = FOR_CLOSED_AGENTS.includes(command);
  const wanted = agents.filter(({ closedAt }) => (closedAt !== null) === wantsClosed);
  return targetCandidates(wanted, current);
}

/** bash gives its line and the text that it will replace. The others give the words. */
export async function complete(program: Command, shell: Shell, given: string[]): Promise<void> {
  const line = shell === 'bash' ? splitLine(given[0] ?? '') : null;
  const words = line ? line.words.slice(1) : given;
  const current = words.at(-1) ?? '';
  const expected = expectedAfter(program, words.slice(0, -1), current);
  if (expected.type === 'file') {
    process.exitCode = WANTS_FILES;
    return;
  }
  const candidates =
    expected.type === 'target' ? await liveTargets(expected.command, current) : expected.candidates;
  for (const { value, description } of candidates) {
    if (!value.startsWith(current)) continue;
    if (line) console.log(replacementFor(value, line, given[1] ?? ''));
    else console.log([value, oneLine(description)].filter(Boolean).join('\t'));
  }
}
