import type { Roles } from '../../process/roles';

export const codexRoles: Roles = {
  isPiped: isPrivateServer,
  pipesToServer: true,
  loadReader: async () => (await import('./role-reader')).roleReaderOf,
};

/** An `app-server` on stdio. The shared daemon listens on a socket, and has subcommands of its own. */
function isPrivateServer(args: string[]): boolean {
  const at = args.findIndex(
    (word, index) => !word.startsWith('-') && !/^-[^=]*$/.test(args[index - 1] ?? ''),
  );
  if (args[at] !== 'app-server') return false;
  const rest = args.slice(at + 1).join(' ');
  return !/^[^-]|--managed-daemon|--listen[ =](?!stdio:)/.test(rest);
}
