import { InvalidArgumentError } from 'commander';
import type { ZodType } from 'zod';
import { describeFault, hostNameSchema } from '../../model/settings';
import { parseMinutes } from '../duration';

export const TARGET =
  "an agent's name, label or id, a pane id such as %3, or session[:window[.pane]]";
export const DURATION = 'minutes, or a time such as 90s, 30m or 2h';

export function minutes(text: string): number {
  const value = parseMinutes(text);
  if (value === null) throw new InvalidArgumentError(`Give ${DURATION}, up to a week.`);
  return value;
}

export function parsedBy<Value>(schema: ZodType<Value>): (text: string) => Value {
  return (text) => {
    const { data, error } = schema.safeParse(text);
    if (error) throw new InvalidArgumentError(describeFault(error));
    return data;
  };
}

export function addHost(host: string, hosts: string[] = []): string[] {
  return [...hosts, parsedBy(hostNameSchema)(host)];
}

export const HOST = [
  '--host <host>',
  'also look on this SSH host; may be repeated',
  addHost,
] as const;

export const YES = ['-y, --yes', 'confirm in advance'] as const;
