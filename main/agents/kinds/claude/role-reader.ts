// Tells jobs, spares and the terminals that show jobs apart, by `sessions/<pid>.json`.
import { posix } from 'node:path';
import { argumentsOf, ownPidsOf } from '../../process/own-processes';
import type { Role, RoleReader } from '../../process/roles';
import { parse, text, type Fields } from '../../records/json-fields';
import { isCurrent } from './records/status-file';

const MAX_FILE_BYTES = 64 * 1024;
// A job's id becomes an argument of `claude attach`.
const JOB_ID = /^\w[\w-]*$/;

export const roleReaderOf: RoleReader = async (host, process) => {
  const [subcommand, operand = null] = argumentsOf(process);
  if (subcommand === 'attach' || subcommand === 'agents') {
    const role: Role = { type: 'viewer', job: subcommand === 'attach' ? operand : null };
    return () => Promise.resolve(role);
  }
  const env = await host.inspector.variables(process.pid, ['HOME', 'CLAUDE_CONFIG_DIR']);
  const given = env.CLAUDE_CONFIG_DIR ?? `${env.HOME ?? host.home}/.claude`;
  const cwd = posix.isAbsolute(given) ? '/' : await host.inspector.directory(process.pid);
  const folder = posix.resolve(cwd ?? '/', given, 'sessions');
  const startedAt = host.processes.startTime(process.started);
  let role: Role = { type: subcommand === 'bg-spare' ? 'spare' : 'agent' };

  // A file that is half written, or removed at the exit, leaves the role as it was.
  return async () => {
    for (const pid of ownPidsOf(process)) {
      const content = await host.files.read(`${folder}/${pid}.json`, 0, MAX_FILE_BYTES);
      const file = parse(content?.toString());
      if (file.sessionId && isCurrent(file, startedAt)) return (role = roleIn(file));
    }
    return role;
  };
};

function roleIn(file: Fields): Role {
  if (file.spare) return { type: 'spare' };
  if (file.parkedJobId) return { type: 'viewer', job: text(file.parkedJobId) };
  const id = text(file.jobId);
  if (file.kind !== 'bg' || !id || !JOB_ID.test(id)) return { type: 'agent' };
  const job = { id, name: text(file.name) ?? id, cwd: text(file.cwd), isAttached: !file.unwatched };
  return { type: 'job', job };
}
