// Finds the agents of one host that have no row in a pane.
import { posix } from 'node:path';
import { identify, type Kind } from '../../agents';
import { kindOfAnyRun } from '../../agents/process/identify';
import { isPiped, leadOf, rolesOf, type ReadRole, type Role } from '../../agents/process/roles';
import { ancestorsInPlace, familyOf } from './family-of-process';
import { IN_BACKGROUND, isPipedAgent, locate, NOWHERE } from './place-of-process';
import { baseName, programsOf, wordsOf } from '../../agents/process/programs';
import type { Host } from '../../hosts/host';
import { isWithin } from '../../hosts/mounts';
import type { ProcessSnapshot } from '../../platform/process-table';
import { terminalOf } from '../../hosts/terminal-of';
import { projectOf } from '../../hosts/project';
import type { AgentList } from '../state/agent-list';
import type { HeadlessAgent, Viewer } from './found-agent';
import type { ProcessNode } from '../../model/process';
import { clip, oneLine } from '../../model/text';
import { MAX_LABEL_LENGTH } from '../../model/conversations';
import type { Verdict } from '../../model/verdict';
import { argumentsOf, ownPidsOf } from '../../agents/process/own-processes';
import { CONVERSATION_VARIABLES } from '../../agents/process/parent-agent';
import { PRIVATE_MARK } from '../../tmux/private-server';
import { shortHash } from '../short-hash';
import type { KindSet } from '../../agents/kind-set';
import { socketOf, type PaneProcesses } from './socket-of-process';

export interface FoundProcess {
  agent: HeadlessAgent;
  /** Set if it turns out to be the agent of a pane, on a server that may not be watched yet. */
  pane: (PaneProcesses & { socket: string }) | null;
}

interface Candidate {
  kind: Kind;
  node: ProcessNode;
  /** It runs where its kind runs background jobs, so it is a job or a spare. */
  isHosted: boolean;
  readRole?: ReadRole;
}

/** A test sets it to its folder. Only agents that work there are found, and by no other copy. */
export const SCOPE_VARIABLE = 'PANELIGHT_DISCOVER_UNDER';

const OWN_VARIABLES = ['TA_LABEL', 'TA_LOG'];
const BLANK = { text: '', title: '' };

export class HeadlessFinder {
  /** As of the last `find`. */
  viewers: Viewer[] = [];
  private programs = new Map<number, { name: string; line: string; candidate: Candidate | null }>();
  /** Null for those that are not to be listed. */
  private found = new Map<string, FoundProcess | null>();

  constructor(
    private readonly host: Host,
    readonly kinds: KindSet,
    private readonly known: Pick<AgentList, 'cardOf' | 'holderOf'>,
    private readonly scope: string | undefined,
  ) {}

  /** `inPanes` are the processes that already have a row. */
  async find(scan: ProcessSnapshot, inPanes: ProcessNode[]): Promise<FoundProcess[]> {
    const before = this.programs;
    this.programs = new Map();
    for (const [pid, name] of scan.ownedBy(this.host.uid)) {
      const old = before.get(pid);
      // `ps` gives names and arguments in two calls, and an exec can fall between them.
      const line = this.host.inspector.isCheap ? '' : (scan.details(pid)?.argv.join(' ') ?? '');
      const isSame = old?.name === name && (old.candidate !== null || old.line === line);
      this.programs.set(pid, isSame ? old : { name, line, candidate: this.read(scan, pid) });
    }
    const found = new Map<string, FoundProcess | null>();
    const own = new Set(inPanes.map(({ pid }) => pid));
    const viewers: Viewer[] = [];
    let ownPids: Set<number> | undefined;
    for (const [pid, { candidate }] of this.programs) {
      if (candidate === null || own.has(pid)) continue;
      ownPids ??= new Set(inPanes.flatMap((process) => ownPidsOf(process)));
      if (this.isBareWrapper(scan, candidate))
        viewers.push({ id: this.idOf(candidate.node), job: null });
      if (ownPids.has(pid) || this.isPartOfAnother(scan, candidate)) continue;
      const process = scan.tree(pid);
      // Since it was first read it may have become another program, or its pid another's.
      if (process?.started !== candidate.node.started) this.programs.delete(pid);
      if (!process || !this.programs.has(pid) || process.stopped) continue;
      const [id, pane] = [this.idOf(process), this.paneOf(scan, pid)];
      const old = this.found.get(id);
      const role = old === null ? null : await this.roleOf(candidate, process);
      if (role?.type === 'viewer') viewers.push({ id, job: role.job });
      if (role?.type === 'spare') viewers.push({ id, job: null });
      if (role && role.type !== 'job' && (role.type !== 'agent' || candidate.isHosted)) continue;
      const job = role?.type === 'job' ? { ...role.job, process } : undefined;
      const cwd = role?.type === 'agent' ? role.cwd : job?.cwd;
      const isKnown =
        old === null ||
        (old &&
          (pane || !old.pane) &&
          old.agent.job?.cwd === job?.cwd &&
          (!cwd || old.agent.cwd === cwd) &&
          old.agent.process.foreground === process.foreground);
      const current = { ...candidate, node: process };
      const one = isKnown ? old : await this.describe(scan, current, pane, job, cwd);
      found.set(id, one && { ...one, agent: { ...one.agent, process, ...(job && { job }) } });
    }
    this.viewers = viewers;
    this.found = found;
    return [...found.values()].filter((one) => one !== null);
  }

  private idOf({ pid, started }: ProcessNode): string {
    return shortHash(this.host.name, pid, started);
  }

  private read(scan: ProcessSnapshot, pid: number): Candidate | null {
    const details = scan.details(pid);
    if (details === null || details.argv.length === 0) return null;
    const node = { ...details, children: [] };
    // By the name that it was called by: an agent's program also serves as its `rg` and the like.
    const called = { ...node, name: baseName(wordsOf(node)[0] ?? ''), executable: null };
    const { kinds } = this.kinds;
    const hosted = this.kindOfJobHost(scan, node);
    if (hosted) return { kind: hosted, node, isHosted: true };
    const found = identify({ ...called, foreground: true, stopped: false }, kinds);
    // With its input piped it draws no screen, so it is no pane's agent, but it is an agent.
    const run = found ? null : kindOfAnyRun(called, kinds);
    const kind = found?.kind ?? (run && isPipedAgent(scan, node, rolesOf(run)) ? run : null);
    return kind && !kind.isShell ? { kind, node, isHosted: false } : null;
  }

  private kindOfJobHost(scan: ProcessSnapshot, node: ProcessNode): Kind | null {
    const kind = kindOfAnyRun(node, this.kinds.kinds);
    const jobHost = kind && rolesOf(kind)?.jobHost;
    if (!jobHost) return null;
    // A process that has retitled itself has several words in its first argument.
    const words = scan
      .details(scan.ancestors(node.pid)[0] ?? 0)
      ?.argv.join(' ')
      .split(' ');
    return words?.slice(1, 3).includes(jobHost) ? kind : null;
  }

  private async roleOf(candidate: Candidate, process: ProcessNode): Promise<Role> {
    const roles = rolesOf(candidate.kind);
    if (!roles) return { type: 'agent' };
    candidate.readRole ??= await (await roles.loadReader())(this.host, process);
    const conversation = this.known.cardOf(this.idOf(process))?.conversation;
    // Its records cannot be read either then, and its row will say why.
    return candidate.readRole(process, conversation).catch(() => ({ type: 'agent' }));
  }

  private verdictOf({ kind, node }: Candidate): Verdict {
    return this.kinds.classify(kind, BLANK, { process: node });
  }

  private candidatesAbove(scan: ProcessSnapshot, pid: number): Candidate[] {
    return scan.ancestors(pid).flatMap((above) => this.programs.get(above)?.candidate ?? []);
  }

  /** The program behind a launcher or a user's wrapper, or one of the copies that an agent runs for its chores. */
  private isPartOfAnother(scan: ProcessSnapshot, candidate: Candidate): boolean {
    const { kind, node, isHosted } = candidate;
    if (isHosted) return false;
    const args = argumentsOf(node);
    const [above] = this.candidatesAbove(scan, node.pid);
    if (above && this.wraps(above, candidate)) return !this.isBareWrapper(scan, above);
    if (this.isBareWrapper(scan, candidate)) return true;
    const line = ancestorsInPlace(scan, node.pid);
    const sameKind = above?.kind === kind && line.includes(above.node.pid);
    if (sameKind && argumentsOf(above.node).join(' ') === args.join(' ')) return true;
    if (args.includes('-p') || args.includes('--prompt')) return false;
    if (this.verdictOf(candidate).rule === 'headless') return false;
    if (isPiped(node, rolesOf(kind))) return false;
    if (sameKind || node.executable === null || programsOf(node).length > 1) return sameKind;
    return line.some((pid) => scan.details(pid)?.executable === node.executable);
  }

  /** Whether a kind that the user added only starts the agent below it. */
  private wraps(outer: Candidate, inner: Candidate): boolean {
    if (outer.kind.builtIn || !inner.kind.builtIn || inner.isHosted) return false;
    const [given, passed] = [outer, inner].map(({ node }) => argumentsOf(node).join(' '));
    if (given !== '' && given === passed) return true;
    const isRun = this.verdictOf(inner).rule === 'headless';
    return inner.node.foreground && !isRun && !isPiped(inner.node, rolesOf(inner.kind));
  }

  /** A wrapper with no pane has neither screen nor records, so the agent in it gets the row. */
  private isBareWrapper(scan: ProcessSnapshot, outer: Candidate): boolean {
    if (outer.kind.builtIn || this.paneOf(scan, outer.node.pid)) return false;
    return [...this.programs].some(
      ([pid, { candidate }]) =>
        candidate && this.candidatesAbove(scan, pid)[0] === outer && this.wraps(outer, candidate),
    );
  }

  /** The pane whose agent it is, in a server of the same user. */
  private paneOf(scan: ProcessSnapshot, pid: number): PaneProcesses | null {
    const line = [pid, ...scan.ancestors(pid)];
    const at = line.findIndex((one) => /(?:^|\/)tmux/.test(this.programs.get(one)?.name ?? ''));
    const root = at > 0 ? scan.tree(line[at - 1] ?? 0) : null;
    const isItsAgent = root !== null && identify(root, this.kinds.kinds)?.process.pid === pid;
    return isItsAgent ? { server: line[at] ?? 0, pane: root.pid } : null;
  }

  private async describe(
    scan: ProcessSnapshot,
    candidate: Candidate,
    pane: PaneProcesses | null,
    job: HeadlessAgent['job'],
    givenCwd: string | null | undefined,
  ): Promise<FoundProcess | null> {
    const { host } = this;
    const { kind, node } = candidate;
    const id = this.idOf(node);
    const card = this.known.cardOf(id);
    const cwd = givenCwd ?? card?.cwd ?? (await host.inspector.directory(node.pid));
    if (this.scope && !isWithin(cwd ?? '', this.scope)) return null;
    const marks = this.scope ? [PRIVATE_MARK] : [PRIVATE_MARK, SCOPE_VARIABLE];
    const roles = rolesOf(kind);
    const names = [...OWN_VARIABLES, ...CONVERSATION_VARIABLES, ...marks];
    if (roles?.driver) names.push(roles.driver.variable);
    const env = await host.inspector.variables(node.pid, names);
    // macOS does not show the variables of every process.
    const isMarked = (pid: number): boolean =>
      scan.details(pid)?.argv.includes(PRIVATE_MARK) ?? false;
    if (marks.some((name) => env[name]) || scan.ancestors(node.pid).some(isMarked)) return null;
    const socket = pane && (await socketOf(host, scan, node.pid, pane));
    const verdict = this.verdictOf(candidate);
    const hasPrompt = verdict.rule === 'headless';
    const located = locate({ scan, process: node, roles, env, hasPrompt });
    const agents = this.candidatesAbove(scan, node.pid)
      .filter((one) => !this.isPartOfAnother(scan, one))
      .map((one) => ({ id: this.idOf(one.node), pid: one.node.pid }));
    // A job descends from a daemon, and has the variables of whatever happened to start that.
    const family = job
      ? { child: false, ancestors: [], parentPid: node.pid }
      : familyOf({ scan, process: node, env, located, agents }, this.known);
    const [parent] = card?.child ? card.ancestors : family.ancestors;
    const parentPid = family.parentPid ?? this.known.cardOf(parent ?? '')?.process?.pid;
    const inherited = parentPid ? await host.inspector.variables(parentPid, OWN_VARIABLES) : {};
    const own = (name: string): string | null =>
      env[name] === inherited[name] ? null : (env[name] ?? null);
    const [label, log] = [own('TA_LABEL'), own('TA_LOG')];
    const name = label && (clip(oneLine(label), MAX_LABEL_LENGTH) || null);
    const isOwned = pane !== null || ((family.child || card?.child) && !leadOf(kind, node));
    const { place, ...location } = job ? IN_BACKGROUND : isOwned ? NOWHERE : located;
    const agent: HeadlessAgent = {
      ...{ id, kind, host, cwd, place, ...location, screen: null },
      tty: host.isLocal && place !== 'none' && !job ? await terminalOf(host, node.pid) : null,
      above: scan.ancestors(node.pid),
      process: node,
      context: { process: node },
      reading: { verdict, size: '', progress: null, resetsAt: null, lastOutputAt: Date.now() },
      project: cwd && (await projectOf(cwd, host)),
      child: family.child,
      ancestors: family.ancestors,
      name,
      log: log && posix.resolve(cwd ?? '/', log),
      // Its parent may have gone since, and with it the proof of what was inherited.
      ...(card?.child && {
        child: true,
        ancestors: card.ancestors,
        log: card.log,
        name: card.name === name ? name : null,
      }),
    };
    return { agent, pane: pane && socket ? { ...pane, socket } : null };
  }
}
