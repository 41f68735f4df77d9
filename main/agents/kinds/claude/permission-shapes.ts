// The dialogs in which Claude Code shows a whole command.
import type { PermissionShape } from '../../definition';
import { r } from '../common';

const INDENTED = r`(?:(?: .*)?\n)`;
export const PERMISSIONS: PermissionShape[] = [
  {
    pattern: r`^─+\n(?<above>${INDENTED}+)╌+\n(?<body>${INDENTED}+)╌+\n(?<below>${INDENTED}*?) Do you want to (?!make this edit|create|overwrite)(?![^]*^╌)`,
    frame: '^ (?:│ ?)?',
    margin: 2,
    cut: r`^ \(value cannot be shown in full`,
  },
  // Older releases put the description under the command, with no rule between them.
  {
    pattern: r`^─+\n Bash command\n\n(?<body>(?:(?: {3}.*)?\n)+) Do you want to proceed\?(?![^]*^─)`,
    frame: '^ {3}',
    margin: 3,
  },
];
