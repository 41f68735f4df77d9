// Finds, adds and removes members in the text of valid JSON, leaving every other byte as it is.

import type { Node as Parsed } from 'jsonc-parser';
import { isPlainObject } from '../model/settings-patch';
import { jsonc } from './jsonc';

export interface Node {
  /** The key, if the node is a member of an object. `start` is then the offset of the key. */
  key: string | null;
  start: number;
  valueStart: number;
  end: number;
  children: Node[];
}

export function outline(json: string): Node {
  const root = jsonc().parseTree(json);
  return root ? nodeOf(root) : { key: null, start: 0, valueStart: -1, end: 0, children: [] };
}

function nodeOf(parsed: Parsed): Node {
  const [name, value = parsed] = parsed.type === 'property' ? (parsed.children ?? []) : [];
  return {
    key: name ? String(name.value) : null,
    start: parsed.offset,
    valueStart: value.offset,
    end: value.offset + value.length,
    children: value.children?.map(nodeOf) ?? [],
  };
}

/** If a key occurs twice, the last one counts, as in `JSON.parse`. */
export function member(node: Node | undefined, key: string): Node | undefined {
  return node?.children.findLast((child) => child.key === key);
}

/**
 * A quick check for duplicate keys: if `JSON.parse` dropped a member, its result has fewer colons.
 */
export function mayRepeatKey(json: string, parsed: unknown): boolean {
  const colonsIn = (text: string): number => text.split(':').length;
  return /\\u003a/i.test(json) || colonsIn(json) !== colonsIn(JSON.stringify(parsed));
}

/** The path of the first key of `used` that occurs twice in the text, or null. */
export function findRepeatedKey(node: Node, used: unknown): string[] | null {
  const values = new Map(isPlainObject(used) || Array.isArray(used) ? Object.entries(used) : []);
  const seen = new Set<string>();
  for (const [index, child] of node.children.entries()) {
    const key = child.key ?? String(index);
    if (!values.has(key)) continue;
    const rest = seen.has(key) ? [] : findRepeatedKey(child, values.get(key));
    if (rest) return [key, ...rest];
    seen.add(key);
  }
  return null;
}

export function valueOf(json: string, node: Node): unknown {
  return JSON.parse(json.slice(node.valueStart, node.end));
}

/** Appends to an array, or with `key` to an object, in the file's own indent and line ending. */
export function append(json: string, parent: Node, key: string | null, value: unknown): string {
  const newline = json.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const lineStart = json.lastIndexOf('\n', parent.valueStart) + 1;
  const outer = /^[ \t]*/.exec(json.slice(lineStart))?.[0] ?? '';
  const name = key === null ? '' : `${JSON.stringify(key)}: `;
  const added = `\n${name}${JSON.stringify(value, null, step)}`
    .split('\n')
    .join(newline + outer + step);
  const last = parent.children.at(-1);
  return last
    ? `${json.slice(0, last.end)},${added}${json.slice(last.end)}`
    : json.slice(0, parent.valueStart + 1) + added + newline + outer + json.slice(parent.end - 1);
}

export function remove(json: string, parent: Node, child: Node): string {
  const at = parent.children.indexOf(child);
  const [before, after] = [parent.children[at - 1], parent.children[at + 1]];
  if (before) return json.slice(0, before.end) + json.slice(child.end);
  if (after) return json.slice(0, child.start) + json.slice(after.start);
  return json.slice(0, parent.valueStart + 1) + json.slice(parent.end - 1);
}
