import type { Command } from './syntax';

/** An empty value unsets the option, here and in `setUserOption`. */
export function setPaneOption(pane: string, option: string, value: string): Command {
  return value === ''
    ? ['set-option', '-pqu', '-t', pane, option]
    : ['set-option', '-p', '-t', pane, option, value];
}

/** Finds an option's one-word value in `show-options` output, which may include a hook's output. */
export function shownValue(output: string, option: string): string | undefined {
  const line = output.split('\n').find((one) => one.startsWith(`${option} `));
  return line?.slice(option.length + 1);
}

export function setUserOption(option: string, value: string): Command {
  return value === '' ? ['set-option', '-gqu', option] : setGlobalOption(option, value);
}

export function setGlobalOption(option: string, value: string): Command {
  return ['set-option', '-g', '--', option, value];
}
