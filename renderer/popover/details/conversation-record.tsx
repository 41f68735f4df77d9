// The parts of the details page that come from an agent's own records.
import type { JSX } from 'preact';
import type { Details, Message, Todo } from '../../../main/model/details';
import { shortDuration } from '../../../main/model/wording';
import { Icon, type IconName } from '../../shared/icon';
import { timeOfDay } from '../phrases';

const TODO_STYLES: Record<Todo['status'], { icon: IconName; word: string }> = {
  pending: { icon: 'ring', word: 'To do' },
  in_progress: { icon: 'running', word: 'In progress' },
  completed: { icon: 'check', word: 'Done' },
  cancelled: { icon: 'close', word: 'Cancelled' },
};

const ROLES: Record<Message['role'], string> = {
  user: 'You',
  assistant: 'Agent',
  tool: 'Tool',
  error: 'Error',
};

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export function Figures({ details }: { details: Details }): JSX.Element {
  const { tokens, messageCount, durationMs } = details;
  const count = (value: number | null = null): string | null =>
    value === null ? null : COMPACT.format(value);
  const figures = [
    {
      name: 'Tokens in',
      text: count(tokens?.input),
      exact:
        tokens &&
        `${tokens.input.toLocaleString()}, ${tokens.cached.toLocaleString()} of them cached`,
    },
    { name: 'Tokens out', text: count(tokens?.output), exact: tokens?.output.toLocaleString() },
    { name: 'Messages', text: count(messageCount) },
    { name: 'Duration', text: durationMs === null ? null : shortDuration(durationMs) },
  ];
  return (
    <dl class="figures">
      {figures.map(({ name, text, exact }) => (
        <div key={name} title={exact ?? undefined}>
          <dt>{name}</dt>
          <dd>{text ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Todos({ todos }: { todos: Todo[] }): JSX.Element | null {
  const done = todos.filter(({ status }) => status === 'completed').length;
  return todos.length === 0 ? null : (
    <section aria-label="Tasks">
      <h2>
        Tasks <span>{`${done} of ${todos.length}`}</span>
      </h2>
      <ul class="todos">
        {todos.map(({ text, status }, index) => (
          <li key={index} data-status={status}>
            <span role="img" aria-label={TODO_STYLES[status].word}>
              <Icon name={TODO_STYLES[status].icon} />
            </span>
            <bdi>{text}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Messages({ messages }: { messages: Message[] }): JSX.Element {
  if (messages.length === 0) return <p class="no-match">No messages to show.</p>;
  return (
    <ol class="messages" aria-label="Messages, newest first">
      {messages.toReversed().map(({ role, at, preview }, index) => (
        <li key={messages.length - index} data-role={role}>
          <span class="role">{ROLES[role]}</span>
          <bdi>{preview}</bdi>
          {at !== null && <time dateTime={at}>{timeOfDay(at)}</time>}
        </li>
      ))}
    </ol>
  );
}
