import { focusCommand, markerFormat, QUEUE_ENTRIES } from './formats';

/** Lines for `tmux.conf` that do what the switches in the preferences do. */
export function tmuxConfig(): string {
  const bind = (key: string | number, flags: string): string => {
    const [command, flag, line] = focusCommand('panelight focus', flags);
    return `bind-key ${key} ${command} ${flag} '${line}'`;
  };
  const windowFormat = '#{E:@agent-marker}#I:#W#{?window_flags,#{window_flags}, }';
  return [
    '# A mark for the worst agent of each window. In a theme of your own, add #{E:@agent-marker}.',
    `set -g @agent-marker '${markerFormat('all')}'`,
    `set -g window-status-format '${windowFormat}'`,
    `set -g window-status-current-format '${windowFormat}'`,
    '',
    '# The queue. In a theme of your own, add #{@panelight-queue}.',
    "set -g status-right '#{@panelight-queue}%H:%M'",
    'set -g status-right-length 200',
    '',
    '# prefix Tab walks the queue, and prefix Shift-Tab goes back.',
    bind('Tab', '--next'),
    bind('BTab', '--back'),
    '',
    `# prefix 1 to ${QUEUE_ENTRIES} go to its entries, in place of the windows with those numbers.`,
    ...Array.from({ length: QUEUE_ENTRIES }, (_, at) => bind(at + 1, `--entry ${at + 1}`)),
  ].join('\n');
}
