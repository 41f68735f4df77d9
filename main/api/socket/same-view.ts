// Whether the owner can stand in for a command, which must mean the same either way. Pure.
import type { Traits } from '../../model/api/operation';
import { BOARD_VARIABLES, DESKTOP_VARIABLES, type Caller } from './protocol';

/** `owner` is what the owner was started with, and `hosts` are those in the settings. */
export function canStandIn(
  traits: Traits,
  caller: Caller,
  owner: Caller,
  hosts: string[],
): boolean {
  const agreeOn = (names: string[]): boolean =>
    names.every((name) => (caller.env[name] ?? '') === (owner.env[name] ?? ''));
  const hostsOf = (one: Caller): string => [...new Set([...hosts, ...one.hosts])].sort().join();
  if (traits.runsIn === 'caller' || traits.runsIn === 'app') return false;
  if (traits.runsIn === 'same-desktop' && !agreeOn(DESKTOP_VARIABLES)) return false;
  return !traits.usesBoard || (agreeOn(BOARD_VARIABLES) && hostsOf(caller) === hostsOf(owner));
}
