import { isDeepStrictEqual } from 'node:util';
import type { Card } from '../../model/agent-card';
import type { Report } from '../../model/evidence';
import type { Settings } from '../../model/settings';
import type { Verdict } from '../../model/verdict';
import type { Reports } from '../../store/reports';
import type { FoundAgent } from '../discovery/found-agent';
import {
  RecordsSource,
  type RecordsEvidence,
  type SourceOptions,
  type AgentClues,
} from '../evidence/records-source';
import { reportAbout, ReportsSource } from '../evidence/reports-source';
import type { AgentList, Running } from './agent-list';
import { shortHash } from '../short-hash';
import { cardOf } from './card';
import { decide } from './decide';
import { disagreementOf, withDisagreement } from './disagreement';
import { withResultTaken } from './episode';
import {
  advance,
  begin,
  isAtWork,
  isSettling,
  stateKeyOf,
  type Reading,
  type Track,
} from './track';

export interface PipelineOptions extends SourceOptions {
  settings: () => Settings;
  now: () => number;
  reports: Reports;
  /** A source has changed a row between two polls. `isUrgent` if its state may have changed. */
  onPush: (row: Running, isUrgent: boolean) => void;
}

/** The latest from each source about one agent. */
interface Inputs {
  agent: FoundAgent;
  foundAt: number;
  source: RecordsSource;
  records: RecordsEvidence | null;
  /** Ends the wait for its first records. */
  onListed: () => void;
  /** Its last screen was put aside until the read of its records that is under way has ended. */
  isDeferred: boolean;
  /** The track as the pipeline left it. An edit, or the owner's facts, replace that in the list. */
  track?: Track;
  /** For an agent with no pane, the next reading of a state that has yet to settle. */
  timer?: NodeJS.Timeout;
}

/** Longer than any of the waits with which `track` follows a change of state. */
const RECENT_STATE_MS = 3000;
const SETTLE_STEP_MS = 250;

/** Takes every agent's evidence through `decide` and `track`, into the list of agents. */
export class Pipeline {
  readonly reportsSource: ReportsSource;
  private readonly inputs = new Map<string, Inputs>();
  private reports: Report[] = [];

  constructor(
    private readonly agents: AgentList,
    private readonly options: PipelineOptions,
  ) {
    this.reportsSource = new ReportsSource(options.reports, options, (all) =>
      this.takeReports(all),
    );
  }

  /**
   * Takes agents that discovery has just found, with their screens. Those that are known are
   * updated at once. A new one joins the list with its first records, and the promise ends then.
   */
  async take(found: FoundAgent[]): Promise<void> {
    this.reportsSource.check();
    const newAgents: Promise<void>[] = [];
    for (const agent of found) {
      const known = this.inputs.get(agent.id);
      // A scan of the processes can be older than the listing that found its pane.
      if (known?.agent.place === 'tmux' && agent.place !== 'tmux' && !agent.job) continue;
      if (known?.agent.kind.id === agent.kind.id) this.takeScreen(known, agent);
      else newAgents.push(new Promise((onListed) => this.start(agent, onListed)));
    }
    await Promise.all(newAgents);
  }

  /** Takes a known agent with no pane, whose screen has changed between two polls. */
  takePushed(agent: FoundAgent): void {
    const inputs = this.inputs.get(agent.id);
    if (!inputs || inputs.agent.place === 'tmux') return;
    const before = this.agents.running.get(agent.id)?.track;
    this.takeScreen(inputs, agent);
    const row = this.agents.running.get(agent.id);
    if (row && row.track !== before) this.options.onPush(row, false);
  }

  /** Stops the sources of an agent that is no longer running, or can no longer be read. */
  drop(id: string): void {
    const inputs = this.inputs.get(id);
    this.inputs.delete(id);
    inputs?.source.stop();
    clearTimeout(inputs?.timer);
    inputs?.onListed();
  }

  stop(): void {
    this.reportsSource.stop();
    for (const id of this.inputs.keys()) this.drop(id);
  }

  private start(agent: FoundAgent, onListed: () => void): void {
    const { id } = agent;
    this.drop(id);
    const card = this.agents.cardOf(id);
    const clues = this.cluesOf(agent);
    const inputs: Inputs = {
      ...{ agent, onListed, foundAt: this.options.now(), records: null, isDeferred: false },
      source: new RecordsSource(clues, card, this.options, (records) =>
        this.takeRecords(inputs, records),
      ),
    };
    this.inputs.set(id, inputs);
  }

  private takeScreen(inputs: Inputs, agent: FoundAgent): void {
    const row = this.agents.running.get(agent.id);
    const hasNoNews =
      row !== undefined &&
      row.track === inputs.track &&
      (isUnchanged(inputs.agent, agent) ? this.isAtRest(row) : worksOn(row, agent));
    inputs.agent = agent;
    inputs.foundAt = this.options.now();
    inputs.source.update(this.cluesOf(agent));
    // Most readings find an agent at rest as it was, or still at work.
    if (hasNoNews) row.agent = agent;
    else this.update(inputs, inputs.source.isReading);
  }

  /** Whether the passing of time alone can no longer change its row. */
  private isAtRest({ agent, track, decision, disagreement }: Running): boolean {
    const isTimed = disagreement !== null || decision.conflict?.overruled === false;
    const isRecent = Math.abs(track.readAt - track.stateSeenAt) < RECENT_STATE_MS;
    const isAnswered = track.state === 'blocked' && this.agents.answeredFor(agent.id).length > 0;
    return !(isAtWork(track) || isSettling(track) || isTimed || isRecent || isAnswered);
  }

  private takeRecords(inputs: Inputs, records: RecordsEvidence): void {
    const before = inputs.records;
    const hasChanged = !isDeepStrictEqual(before, records);
    inputs.records = records;
    if (before === null) {
      this.update(inputs);
      inputs.onListed();
    } else if (hasChanged || inputs.isDeferred) {
      const isUrgent = before.status?.state !== records.status?.state;
      this.updateAndTell(inputs, hasChanged, isUrgent);
    }
  }

  private takeReports(reports: Report[]): void {
    this.reports = reports;
    for (const [id, { agent, records, decision }] of this.agents.running) {
      const [inputs, report] = [this.inputs.get(id), reportAbout(agent, records, reports)];
      if (!inputs || isDeepStrictEqual(report, decision.report)) continue;
      // A hook reports work again at every tool call, which changes nothing on the board.
      const isRepeat =
        report?.state === 'working' &&
        isDeepStrictEqual({ ...report, at: 0 }, { ...decision.report, at: 0 });
      this.updateAndTell(inputs, !isRepeat, !isRepeat);
    }
  }

  private updateAndTell(inputs: Inputs, hasChanged: boolean, isUrgent: boolean): void {
    const rowOf = (): Running | undefined => this.agents.running.get(inputs.agent.id);
    const before = stateKeyOf(rowOf()?.track);
    this.update(inputs);
    const row = rowOf();
    const hasNews = stateKeyOf(row?.track) !== before;
    if (row && (hasChanged || hasNews)) this.options.onPush(row, isUrgent || hasNews);
  }

  /** `hasOldRecords` if a read is under way that may say otherwise. */
  private update(inputs: Inputs, hasOldRecords = false): void {
    const { agent, records } = inputs;
    if (records === null) return;
    const { id, reading } = agent;
    const [old, now] = [this.agents.running.get(id), this.options.now()];
    const evidence = {
      screen: reading.verdict,
      native: records.status,
      report: reportAbout(agent, records, this.reports),
      previous: this.agents.lastShown(id),
      conversation: records.native,
      isReopened: records.isReopened,
      unprompted: records.native?.record === null,
    };
    const decision = decide(evidence, old?.decision.conflict ?? null, now);
    // The status was read before this screen and contradicts it, so the read under way decides.
    inputs.isDeferred = old !== undefined && hasOldRecords && decision.verdict.rule === 'native';
    if (old && inputs.isDeferred) return this.agents.put({ ...old, agent });

    const disagreement =
      agent.screen && disagreementOf(reading.verdict, decision, old?.disagreement ?? null, now);
    const verdict = withDisagreement(reading.verdict, decision.verdict, disagreement);
    const card = cardOf(agent, records, reading.verdict.title, this.agents.cardOf(id));
    const isAttended = isReadByPerson(agent, card);
    const decided: Reading = {
      ...reading,
      ...(isAttended && !agent.screen && { progress: progressOnRecord(verdict, records, now) }),
      verdict,
      // A screen that lags behind the decided state does not yet show how the turn has ended.
      conversation: verdict.state === reading.verdict.state ? reading.conversation : undefined,
      promptedAt: records.native?.lastPromptAt,
      askedAt: records.status?.askedAt,
      answered: this.agents.answeredFor(id),
      isCorroborated: old !== undefined && isCorroborated(old.agent.reading, reading, records),
    };
    // A push must not make an old screen count as having lasted until now.
    const track = this.track(id, decided, decision.by === 'screen' ? inputs.foundAt : now);
    inputs.track = isAttended ? track : withResultTaken(track);
    this.agents.put({ agent, records, decision, disagreement, card, track: inputs.track });
    this.readAgainIfSettling(inputs, track);
  }

  /** A pane has its fast poll for this. */
  private readAgainIfSettling(inputs: Inputs, track: Track): void {
    clearTimeout(inputs.timer);
    if (inputs.agent.place === 'tmux' || !isSettling(track) || this.options.isOneOff) return;
    inputs.timer = setTimeout(() => this.takePushed(inputs.agent), SETTLE_STEP_MS).unref();
  }

  private track(id: string, reading: Reading, at: number): Track {
    const before = this.agents.running.get(id)?.track;
    const stuckMs = this.options.settings().stuckAfterMinutes * 60_000;
    if (before) return advance(before, reading, at, stuckMs);
    // An agent that was only suspended comes back with its mute.
    const { muted = false, requests = 0 } = this.agents.factsOf(id) ?? {};
    return { ...begin(id, reading, this.agents.missing.get(id)?.facts, at, requests), muted };
  }

  private cluesOf(agent: FoundAgent): AgentClues {
    const { title } = agent.reading.verdict;
    // An agent with no title could be taken for any other of its kind in that folder.
    const isTwin = (other: Inputs): boolean =>
      other.agent.id !== agent.id &&
      other.agent.host === agent.host &&
      other.agent.kind.id === agent.kind.id &&
      other.agent.cwd === agent.cwd &&
      (title === null || other.agent.reading.verdict.title === title);
    // The records of a job are those of its own process, and not of the viewer in the pane.
    const owner = agent.job ? { ...agent, process: agent.job.process } : agent;
    return { agent: owner, title, hasTwin: () => [...this.inputs.values()].some(isTwin) };
  }
}

function isCorroborated(before: Reading, now: Reading, { status }: RecordsEvidence): boolean {
  const showsDialog = before !== now && [before, now].every(({ verdict }) => verdict.question);
  return showsDialog && status?.sure === true && status.state === 'blocked';
}

/** False if a script or another agent reads its result. */
function isReadByPerson(agent: FoundAgent, { child }: Card): boolean {
  return !child && (agent.place === 'tmux' || (agent.place !== 'none' && !agent.isOneShot));
}

/** With no screen, only its records show that work goes on, and not that of a tool or a subagent. */
function progressOnRecord(
  { state }: Verdict,
  { native }: RecordsEvidence,
  now: number,
): string | null {
  if (state !== 'working' || !native?.record) return null;
  const isUnrecorded = native.hasOpenCall === true || native.subagents > 0;
  return shortHash(isUnrecorded ? now : JSON.stringify(native));
}

/** Whether a fast poll has found it at work as before, with no source saying otherwise. */
function worksOn({ agent, track, decision, disagreement }: Running, now: FoundAgent): boolean {
  const isFastPoll = agent.place === 'tmux' && now.place === 'tmux' && agent.pane === now.pane;
  // Its progress is left out only between two screens of work, and for a short while.
  if (!isFastPoll || now.reading.progress !== undefined) return false;
  const hasConflict = decision.conflict?.overruled === false && decision.conflict.since !== null;
  return track.state === 'working' && !isSettling(track) && !hasConflict && disagreement === null;
}

/** Whether its screen has not been read again, and its pane has kept its name and its place. */
function isUnchanged(before: FoundAgent, after: FoundAgent): boolean {
  if (before.reading !== after.reading) return false;
  if (before.place !== 'tmux' || after.place !== 'tmux') return before.place === after.place;
  const [[was], [is]] = [before.pane.places, after.pane.places];
  return (
    before.pane.windowName === after.pane.windowName &&
    before.pane.index === after.pane.index &&
    was.sessionName === is.sessionName &&
    was.windowIndex === is.windowIndex
  );
}
