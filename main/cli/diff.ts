import type { ChangedFile, Changes } from '../model/changes';
import { oneLine } from '../model/text';
import { connect, targetOf, type HostOptions } from './connect';

export interface DiffOptions extends HostOptions {
  json?: boolean;
}

export function diff(target: string, options: DiffOptions): Promise<void> {
  return connect(options, async (call) => {
    const { id } = await call('findAgent', { ...targetOf(target), allowsPrefix: true });
    const changes = await call('getChanges', { id });
    console.log(options.json ? JSON.stringify(changes) : linesOf(changes).join('\n'));
  });
}

function linesOf({ base, files, root, sharedWith }: Changes): string[] {
  const sum = (key: 'added' | 'removed'): number =>
    files.reduce((total, file) => total + (file[key] ?? 0), 0);
  const count = `${files.length} ${files.length === 1 ? 'file' : 'files'}`;
  const total =
    files.length === 0 ? 'No changes' : `${count}, +${sum('added')} -${sum('removed')},`;
  const others = sharedWith.map(({ name }) => name).join(', ');
  return [
    ...files.map(lineOf),
    oneLine(`${total} in ${root}${base ? ` since ${base.slice(0, 7)}` : ''}`),
    ...(others
      ? [oneLine(`It shares this checkout with ${others}, whose changes count too.`)]
      : []),
  ];
}

function lineOf({ path, from, status, added, removed }: ChangedFile): string {
  const counts = added === null ? '-' : `+${added} -${removed}`;
  const name = from === undefined ? path : `${from} → ${path}`;
  return `${status.padEnd(8)}  ${counts.padEnd(11)}  ${oneLine(name)}`;
}
