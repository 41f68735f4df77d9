import type { Agent } from '../model/board';
import type { Changes } from '../model/changes';
import type { Details, FileChange, Todo } from '../model/details';
import { shortDuration } from '../model/wording';
import { fieldsAt } from './field-lines';
import { connect, targetOf, type HostOptions } from './connect';

export interface ShowOptions extends HostOptions {
  json?: boolean;
  tail?: boolean;
}

const LAST_MESSAGES = 20;
const TICKS: Record<Todo['status'], string> = {
  pending: '○',
  in_progress: '●',
  completed: '✓',
  cancelled: '✗',
};

export function show(target: string, options: ShowOptions): Promise<void> {
  const { json, tail } = options;
  return connect(options, async (call) => {
    const agent = await call('findAgent', { ...targetOf(target), allowsPrefix: true });
    if (tail) {
      const end = await call('getTail', { id: agent.id });
      if (end.from === null) throw new Error('That agent has neither a log nor a transcript.');
      return console.log(json ? JSON.stringify(end) : end.lines.join('\n'));
    }
    const [recorded, changes] = await Promise.all([
      call('getDetails', { id: agent.id }),
      // Outside a repository, only the agent's own edits are known.
      call('getChanges', { id: agent.id }).catch(() => null),
    ]);
    const files = changes ? filesOf(changes, recorded.directory) : recorded.files;
    const details = { ...recorded, files };
    console.log(json ? JSON.stringify(details) : describe(agent, details).join('\n'));
  });
}

function filesOf({ root, files }: Changes, directory: string | null): FileChange[] {
  const inside = `${directory}/`;
  return files.map(({ path, added, removed }) => {
    const whole = `${root}/${path}`;
    const shown = whole.startsWith(inside) ? whole.slice(inside.length) : whole;
    return { path: shown, additions: added ?? 0, deletions: removed ?? 0 };
  });
}

function describe(agent: Agent, it: Details): string[] {
  const field = (name: string, ...lines: (string | null)[]): string[] => fieldsAt(11)(name, lines);
  const number = (value: number): string => value.toLocaleString('en');
  const clock = (at: string | null): string =>
    at ? new Date(at).toTimeString().slice(0, 5) : '--:--';
  const { tokens } = it;
  return [
    ...field('agent', `${agent.name} (${agent.kind}, ${agent.state}, ${agent.id})`),
    ...field('title', it.title),
    ...field('model', it.model),
    ...field('directory', it.directory),
    ...field('branch', agent.branch),
    ...field(
      'tokens',
      tokens &&
        `${number(tokens.input)} in (${number(tokens.cached)} cached), ${number(tokens.output)} out`,
    ),
    ...field('messages', it.messageCount === null ? null : number(it.messageCount)),
    ...field('duration', it.durationMs === null ? null : shortDuration(it.durationMs)),
    ...field(
      'files',
      ...it.files.map((file) => `${file.path} +${file.additions} -${file.deletions}`),
    ),
    ...field('todos', ...it.todos.map(({ status, text }) => `${TICKS[status]} ${text}`)),
    ...field(
      'latest',
      ...it.messages
        .slice(-LAST_MESSAGES)
        .map((one) => `${clock(one.at)} ${one.role}: ${one.preview}`),
    ),
    ...field('source', it.source ?? it.missing),
  ];
}
