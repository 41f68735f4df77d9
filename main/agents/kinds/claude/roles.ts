import type { Roles } from '../../process/roles';

export const claudeRoles: Roles = {
  jobHost: 'bg-pty-host',
  attach: (job) => ['attach', job],
  isPiped: (args) => args.some((word) => word.split('=')[0] === '--input-format'),
  driver: { variable: 'CLAUDE_CODE_ENTRYPOINT', scripts: /^sdk-(?!cli$)/ },
  leadFlag: '--parent-session-id',
  loadReader: async () => (await import('./role-reader')).roleReaderOf,
};
