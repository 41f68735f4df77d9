// Puts Panelight's hooks into the text of an agent's settings, and takes them out. Pure.
import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '../../store/json-file';
import { append, member, outline, remove, valueOf, type Node } from '../../store/json-edit';
import { fields, text } from '../../agents/records/json-fields';
import { SCRIPT_NAME } from './hook-script';

type Entries = [event: string, entry: object][];

/** Refuses, with the cause, what could not be changed safely. */
export function requireEditable(json: string): void {
  if (json.trim() === '') return;
  parseJson(json.replace(/^\uFEFF/, ''));
  const root = outline(json);
  const hooks = member(root, 'hooks');
  if (json[root.valueStart] !== '{') throw new Error('it does not hold a JSON object');
  if (hooks && json[hooks.valueStart] !== '{') throw new Error('its "hooks" is not an object');
}

/** Each hook of Panelight's, after all that holds it: the root, `hooks`, an event, an entry… */
function findOwn(json: string): Node[][] {
  const root = outline(json);
  const hooks = member(root, 'hooks');
  return (hooks?.children ?? []).flatMap((event) =>
    event.children.flatMap((entry) => {
      const list = member(entry, 'hooks');
      const own = list?.children.filter((hook) =>
        text(fields(valueOf(json, hook)).command)?.includes(SCRIPT_NAME),
      );
      return hooks && list && own ? own.map((hook) => [root, hooks, event, entry, list, hook]) : [];
    }),
  );
}

export function hasHooks(json: string): boolean {
  return findOwn(json).length > 0;
}

export function withoutHooks(json: string): string {
  const [root, hooks, event, entry, list, hook] = findOwn(json)[0] ?? [];
  if (!root || !hooks || !event || !entry || !list || !hook) return json;
  // The hook goes, and with it whatever held nothing else.
  const steps = [
    [list, hook],
    [event, entry],
    [hooks, event],
  ] as const;
  const [parent, child] = steps.find(([holder]) => holder.children.length > 1) ?? [root, hooks];
  return withoutHooks(remove(json, parent, child));
}

export function withHooks(json: string, entries: Entries): string {
  const eventOf = new Map(findOwn(json).map(([, , event, entry]) => [entry, event?.key]));
  const present = [...eventOf].map(([entry, event]) => [event, entry && valueOf(json, entry)]);
  const has = (wanted: unknown): boolean => present.some((one) => isDeepStrictEqual(one, wanted));
  if (present.length === entries.length && entries.every(has)) return json;
  return entries.reduce(add, json.trim() === '' ? '{}\n' : withoutHooks(json));
}

function add(json: string, [name, entry]: Entries[number]): string {
  const root = outline(json);
  const hooks = member(root, 'hooks');
  const event = member(hooks, name);
  if (!hooks) return append(json, root, 'hooks', { [name]: [entry] });
  if (!event) return append(json, hooks, name, [entry]);
  if (json[event.valueStart] !== '[') throw new Error(`its "hooks.${name}" is not a list`);
  return append(json, event, null, entry);
}
