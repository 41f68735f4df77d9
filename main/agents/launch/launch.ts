// Works out the command, folder and variables that start an agent again as it was.
import { posix } from 'node:path';
import { baseName, programsOf } from '../process/programs';
import { bypasses } from '../controls/start-command';
import { partsOf, type Part } from './arguments';
import { grammarOf } from './grammar';
import { launcherOf, SCRIPT_BYTES } from './launcher-script';
import { liftingFlags } from './modes';
import { isInlineShell } from './shells';
import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import type { Command } from '../../model/relaunch';
import { ownPidsOf } from '../process/own-processes';
import { asNode, jobOf, Refusal, type Job } from './job';
import type { StartedProcess } from '../../hosts/process-ancestry';

export interface Launch extends Omit<Command, 'flags'> {
  job: Job;
  flags: Part[];
  env: Record<string, string>;
  /** The conversation that its command line went on with. */
  named: string | null;
}

const GIVEN_AGAIN = /^(?:limit|grant|plain|text|unknown|unsure)$/;
const ID = /^\w[\w-]{7,}$/;

/** It fails with a `Refusal` if no command is known to give the agent the same rights. */
export async function launchOf(
  host: Host,
  kind: string,
  process: ProcessNode,
  inPane: boolean,
): Promise<Launch> {
  const job = await jobOf(host, process, inPane);
  const { agent, top } = job;
  const { exact, env } = top;
  if (env === null) throw new Refusal('Its variables cannot be read.');
  const args = argumentsOf(job);
  const all = partsOf(kind, args, exact);
  const launcher = await launcherOf(host, kind, job, all);
  const { program, own } = launcher
    ? { program: [launcher.path], own: launcher.own }
    : split(job, args, all);
  const given = all.filter((part) => !own.includes(part));
  const isWrapperKnown = job.maybeWrapped.every((one) => launcher !== null && one === top);
  check(all, own, program, exact);

  const cwd = (await host.inspector.directory(ownPidsOf(process).at(-1) ?? agent.pid)) ?? agent.cwd;
  if (cwd === null) throw new Refusal('Its folder cannot be read.');
  // Only a shell is sure to say in PWD where it started a program.
  const byShell = job.shell !== null || top !== job.processes.at(-1);
  const began = (byShell && baseName(env._ ?? '') !== 'env' ? env.PWD : top.cwd) ?? cwd;
  // It is in its worktree by now, and the flag would make another.
  const inWorktree = /\/worktrees\//.test(cwd) && given.some(({ role }) => role === 'worktree');
  const folder = top === agent || inWorktree ? cwd : began;
  const moved = (words: string[]): Promise<string[]> => fromFolder(host, words, began, folder);
  const kept = given.filter(
    ({ role }) => GIVEN_AGAIN.test(role) || (role === 'worktree' && !inWorktree),
  );
  const lead = given.flatMap(({ role, words }) => (role === 'lead' ? words : []));
  const { subcommands = {}, operand } = grammarOf(kind);
  const subcommand = subcommands[all.find(({ role }) => role === 'lead')?.words[0] ?? ''];
  // It has moved to the folder that it was given.
  const isFolder = operand === 'folder' && !subcommand && top === agent;
  const isChosen = own.some(({ role }) => role === 'conversation' || role === 'picks');
  const passesOn = await passesArguments(host, job, program, given);
  return {
    job,
    env,
    folder,
    program: await moved(program),
    lead: isFolder ? lead.map((path) => (posix.isAbsolute(path) ? path : folder)) : lead,
    flags: await Promise.all(kept.map(async (one) => ({ ...one, words: await moved(one.words) }))),
    takesConversation: passesOn && !isChosen && subcommand?.kept !== 'alone',
    named: namedIn(all),
    bypass: bypasses(kind, all),
    wrapperLifts: liftingFlags(kind, own),
    unsure: kept.flatMap(({ role, words }) => (role === 'unsure' ? words.slice(-1) : [])),
    doubts: [...doubtsOf(kind, all, exact), ...wrapperDoubts(kind, job, all, isWrapperKnown)],
  };
}

/** The agent's own arguments, with those that are empty. */
function argumentsOf({ agent, top }: Job): string[] {
  const { argv, env } = agent;
  const [title = '', ...rest] = argv;
  if (!isRetitled(agent)) {
    const count =
      argv.filter(Boolean).length - (programsOf(asNode(agent)).at(-1)?.args.length ?? 0);
    const places = argv.flatMap((word, at) => (word ? at : []));
    return argv.slice((places[count - 1] ?? 0) + 1);
  }
  const named = top.argv.findLastIndex((word) => baseName(word) === title);
  if (top !== agent && named > 0) return top.argv.slice(named + 1);
  // A title is written over the arguments, so their length still shows if there were none.
  if (title.length + rest.length === `node ${env?._}`.length) return [];
  throw new Refusal('It has overwritten its command line, so its flags are not known.');
}

function isRetitled({ argv: [title = '', ...rest], exact }: StartedProcess): boolean {
  const isPadded = rest.length > 1 && rest.every((word) => word === '');
  return isPadded || (exact && rest.length === 0 && /^[^/]+ /.test(title));
}

/** The wrapper and the program, and the arguments that the wrapper adds by itself. */
function split(
  { agent, top }: Job,
  args: string[],
  all: Part[],
): { program: string[]; own: Part[] } {
  if (isRetitled(top)) {
    if (top !== agent) throw new Refusal('Its wrapper has overwritten its command line.');
    return { program: [top.env?._ ?? ''], own: [] };
  }
  const starts = [...all.map(({ at }) => at), args.length];
  for (let count = Math.min(args.length, top.argv.length - 1); count > 0; count--) {
    const tail = top.argv.slice(-count);
    const from = starts.findLast(
      (at) => starts.includes(at + count) && tail.every((word, step) => args[at + step] === word),
    );
    if (from === undefined) continue;
    const own = all.filter(({ at }) => at < from || at >= from + count);
    return { program: top.argv.slice(0, -count), own };
  }
  return { program: top.argv, own: all };
}

function check(all: Part[], own: Part[], program: string[], exact: boolean): void {
  for (const { role, words } of all) {
    const [name] = words[0]?.split('=') ?? [];
    if (role === 'elsewhere') throw new Refusal(`With ${name} its work is not on this machine.`);
    if (role !== 'ambiguous') continue;
    throw new Refusal(
      exact
        ? `Panelight does not know ${name}, so it cannot tell its value from a first prompt.`
        : `This system does not show where arguments end, so ${name} cannot be told from a prompt.`,
    );
  }
  if (own.some(({ role }) => /^(?:prompt|once|worktree|doubtful)$/.test(role))) {
    throw new Refusal('Its wrapper would give it its first task again.');
  }
  if (!exact && program.some((_, at) => isInlineShell(program.slice(at)))) {
    throw new Refusal("This system does not show where its wrapper's shell command ends.");
  }
}

/** Whether one more argument to the wrapper would reach the agent. */
async function passesArguments(
  host: Host,
  { agent, top }: Job,
  program: string[],
  given: Part[],
): Promise<boolean> {
  const names = programsOf(asNode(agent)).flatMap((one) => one.names);
  const [, script] = programsOf(asNode(top));
  const endsInAgent = names.includes(baseName(program.at(-1) ?? '')) && program.length > 1;
  if (top === agent || (endsInAgent && script?.paths[0] !== program.at(-1))) return true;
  if (given.some(({ role, words }) => role !== 'prompt' && words[0]?.startsWith('-'))) return true;
  const path = script?.paths[0] && posix.resolve(top.env?.PWD ?? '/', script.paths[0]);
  const text = path ? await host.files.read(path, 0, SCRIPT_BYTES) : null;
  return /\$\{?@|\bargv\b/.test(`${program.join(' ')} ${text?.toString()}`);
}

/** Makes paths absolute that were relative to a folder which the agent has left. */
function fromFolder(host: Host, words: string[], began: string, now: string): Promise<string[]> {
  const resolved = async (word: string): Promise<string> => {
    if (began === now || !/^(?:\.|[^-/].*[./])/.test(word)) return word;
    const path = posix.resolve(began, word);
    return (await host.files.stat(path)) ? path : word;
  };
  return Promise.all(words.map(resolved));
}

function namedIn(parts: Part[]): string | null {
  const isForked = parts.some(({ role, words }) => role === 'picks' && /fork/.test(words.join()));
  const value = parts.findLast(({ role }) => role === 'conversation')?.words.at(-1);
  const id = value?.replace(/^--[\w-]+=/, '') ?? '';
  return !isForked && ID.test(id) ? id : null;
}

function doubtsOf(kind: string, parts: Part[], exact: boolean): string[] {
  const doubts = parts.flatMap((part) => {
    const [name] = part.words[0]?.split('=') ?? [];
    return part.role === 'doubtful' ? `${name} is left out, as it may be part of a prompt.` : [];
  });
  const isOperand = ({ role, words }: Part): boolean =>
    role === 'prompt' && !words[0]?.startsWith('-');
  if (grammarOf(kind).operand === undefined && parts.some(isOperand)) {
    doubts.push('An argument is left out, as it may be a first prompt.');
  }
  if (!exact) doubts.push('This system does not show where arguments end. Check the command.');
  return [...new Set(doubts)];
}

function wrapperDoubts(kind: string, job: Job, parts: Part[], isWrapperKnown: boolean): string[] {
  // A script with the agent's own name is taken for its launcher.
  const name = job.replacedWrapper === kind ? null : job.replacedWrapper;
  if (name === null && isWrapperKnown) return [];
  const cause = name
    ? `It was started through ${name}, whose command is not known`
    : 'This system does not show whether it was started through a wrapper such as a sandbox';
  // Only /proc shows that the wrapper has put it in no sandbox.
  if (!job.top.exact && liftingFlags(kind, parts).length > 0) {
    throw new Refusal(`${cause}, and it bypasses checks.`);
  }
  return [`${cause}, so that is not run again.`];
}
