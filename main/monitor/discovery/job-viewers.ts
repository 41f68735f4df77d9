// Makes one agent of a background job and the tmux pane that shows it.
import { rolesOf, showsJob, type ReadRole, type Role } from '../../agents/process/roles';
import type { Host } from '../../hosts/host';
import type { ProcessNode } from '../../model/process';
import type { TmuxServer } from '../../tmux/server';
import type { FoundAgent, HeadlessAgent, PaneAgent } from './found-agent';

interface KnownPane {
  agent: PaneAgent;
  readRole: ReadRole;
  role: Role;
  /** What the pane showed when its role was last read. */
  shown: string;
}

export class JobViewers {
  private readonly panes = new Map<string, KnownPane>();
  private readonly jobs = new Map<Host, HeadlessAgent[]>();

  /** The processes in panes that only show jobs. They have no row of their own. */
  viewersOn(host: Host): PaneAgent[] {
    return [...this.panes.values()].flatMap(({ agent, role }) =>
      agent.host === host && role.type === 'viewer' ? agent : [],
    );
  }

  jobOf(viewer: string): string | null {
    const role = this.panes.get(viewer)?.role;
    return role?.type === 'viewer' ? role.job : null;
  }

  processesOn(host: Host): ProcessNode[] {
    return this.viewersOn(host).flatMap(({ process }) => process ?? []);
  }

  /** Takes panes that have just been read, and gives those that hold an agent of their own. */
  async withoutViewers(found: PaneAgent[]): Promise<PaneAgent[]> {
    const roles = await Promise.all(found.map((agent) => this.roleOf(agent).catch(() => null)));
    return found.filter((_, index) => roles[index]?.type !== 'viewer');
  }

  /** Forgets the other panes of that server. */
  keepOnly(tmux: TmuxServer, found: PaneAgent[]): void {
    const present = new Set(found.map(({ id }) => id));
    for (const [id, { agent }] of this.panes) {
      if (agent.tmux === tmux && !present.has(id)) this.panes.delete(id);
    }
  }

  /** `found` are all the agents of the host that have no pane of their own. */
  setJobs(host: Host, found: HeadlessAgent[]): void {
    this.jobs.set(
      host,
      found.filter(({ job }) => job),
    );
  }

  /** Each job of the host, in the pane that shows it if there is one. */
  jobsOn(host: Host): FoundAgent[] {
    const jobs = this.jobs.get(host) ?? [];
    return jobs.map((agent) => {
      const { id, job, cwd, project } = agent;
      if (!job) return agent;
      const hasTwin = jobs.some((other) => other !== agent && other.job?.name === job.name);
      const pane = this.viewersOn(host).find((viewer) => {
        const wasOpenedOnIt = this.jobOf(viewer.id) === job.id;
        return showsJob(viewer.screen, job) && (!hasTwin || (wasOpenedOnIt && job.isAttached));
      });
      return pane ? { ...pane, id, job, cwd, project } : agent;
    });
  }

  private async roleOf(agent: PaneAgent): Promise<Role | null> {
    const { id, host, kind, process, reading } = agent;
    const roles = rolesOf(kind);
    const known = this.panes.get(id);
    // A read on another host is slow, and needless while it has no job.
    const isWorthReading = known || host.isLocal || this.jobs.get(host)?.length;
    if (!roles?.jobHost || !process || !isWorthReading) return null;
    const shown = [reading.verdict.rule, reading.verdict.title, this.jobs.get(host)?.length].join();
    const readRole = known?.readRole ?? (await (await roles.loadReader())(host, process));
    const role = known?.shown === shown ? known.role : await readRole(process);
    this.panes.set(id, { agent, readRole, role, shown });
    return role;
  }
}
