// What can come next on a command line, read from the program's own definition. Pure.
import type { Argument, Command, Option } from 'commander';
import type { Agent } from '../../model/board';
import { oneLine } from '../../model/text';
import { fullName, locationOf } from '../../model/wording';

export interface Candidate {
  value: string;
  description: string;
}

export type Expected =
  | { type: 'words'; candidates: Candidate[] }
  | { type: 'target'; command: string }
  | { type: 'file' };

const PATH_NAME = /^(?:file|path|dir|directory|folder)$/;

function valuesOf(slot: Argument | Option | undefined, name: string, command: Command): Expected {
  if (name === 'target') return { type: 'target', command: command.name() };
  if (PATH_NAME.test(name)) return { type: 'file' };
  const candidates = (slot?.argChoices ?? []).map((value) => ({ value, description: '' }));
  return { type: 'words', candidates };
}

/** `before` are the whole words after the program's name, and `current` the one being typed. */
export function expectedAfter(program: Command, before: string[], current: string): Expected {
  let command = program;
  let awaitsValue: Option | undefined;
  let position = 0;
  for (const word of before) {
    const child = command.commands.find((one) => one.name() === word);
    if (word.startsWith('-') && !awaitsValue?.required) {
      const option = command.options.find(({ long, short }) => word === long || word === short);
      awaitsValue = option?.required || option?.optional ? option : undefined;
    } else if (awaitsValue) awaitsValue = undefined;
    else if (child && position === 0) command = child;
    else position++;
  }

  const help = command.createHelp();
  if (current.startsWith('-') && !awaitsValue?.required) {
    const candidates = help
      .visibleOptions(command)
      .flatMap(({ long, description }) => (long ? { value: long, description } : []));
    return { type: 'words', candidates };
  }
  if (awaitsValue) {
    return valuesOf(awaitsValue, /[<[](\w+)/.exec(awaitsValue.flags)?.[1] ?? '', command);
  }
  if (command.commands.length > 0 && position === 0) {
    const candidates = help
      .visibleCommands(command)
      .map((one) => ({ value: one.name(), description: one.description() }));
    return { type: 'words', candidates };
  }
  const slots = command.registeredArguments;
  const slot = slots[position] ?? (slots.at(-1)?.variadic ? slots.at(-1) : undefined);
  return valuesOf(slot, slot?.name() ?? '', command);
}

function targetsOf(agent: Agent): string[] {
  const { name, tmux, id } = agent;
  const all = [fullName(agent), oneLine(name), locationOf(agent), tmux?.pane, id];
  return all.flatMap((one) => (one && one === oneLine(one) && !one.startsWith('-') ? one : []));
}

/** For each agent, the most readable target that starts with `current` and fits no other agent. */
export function targetCandidates(agents: Agent[], current: string): Candidate[] {
  const uses = new Map<string, number>();
  for (const agent of agents) {
    const session = agent.tmux
      ? [agent.tmux.session, `${agent.tmux.session}:${agent.tmux.window}`]
      : [];
    for (const one of new Set([...targetsOf(agent), ...session])) {
      uses.set(one, (uses.get(one) ?? 0) + 1);
    }
  }
  return agents.flatMap((agent) => {
    const value = targetsOf(agent).find((one) => uses.get(one) === 1 && one.startsWith(current));
    return value ? { value, description: `${agent.kind}, ${agent.state}` } : [];
  });
}
