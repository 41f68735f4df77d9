import { jump, type PaneRef } from '../actions/jump';
import type { Relaunch } from '../actions/relaunch/plan';
import { ActionLocks } from '../actions/locks';
import { walkBack, walkNext, type WalkContext } from '../actions/walk';
import { MAX_LABEL_LENGTH } from '../model/conversations';
import type { Edit } from '../model/edit';
import type { AgentFacts } from '../model/facts';
import { oneLine } from '../model/text';
import { aboutOf } from '../monitor/state/episode';
import { refuseInDemo } from '../store/home';
import type { Station } from './station';

const MINUTE = 60_000;

/** What a person can ask for, the same from the tray, the popover and the command line. */
export class Intents {
  constructor(
    private readonly station: Station,
    private readonly submit: (edit: Edit) => void,
  ) {}

  async jump(agent: string, client?: string): Promise<void> {
    const { monitor } = this.station;
    const visit = this.episodeOf(agent);
    await jump(this.context(client), monitor.spotOf(agent) ?? monitor.requireRow(agent).sighting);
    if (visit.about !== '') this.submit({ type: 'dismiss', ...visit, at: this.station.now() });
  }

  async next(client?: string): Promise<void> {
    const queue = this.station.board().queue.flatMap((agent) => {
      const { about } = this.episodeOf(agent);
      const spot = this.station.monitor.spotOf(agent);
      return spot
        ? { agent, about, episode: `${agent} ${about}`, tmux: spot.tmux, pane: spot.pane }
        : [];
    });
    if (queue.length === 0 && this.station.board().queue.length > 0) {
      throw new Error('Those that need you have no pane to go to.');
    }
    const { agent, about } = await this.walkStep(() => walkNext(this.context(client), queue));
    this.submit({ type: 'dismiss', agent, about, at: this.station.now() });
  }

  back(client?: string): Promise<void> {
    return this.walkStep(() => walkBack(this.context(client)));
  }

  dismiss(agent: string): void {
    this.submit({ type: 'dismiss', ...this.waitingEpisodeOf(agent) });
  }

  markUnseen(agent: string): void {
    const idle = this.factsOf(agent).state === 'idle';
    const episode = idle ? this.episodeOf(agent) : this.waitingEpisodeOf(agent);
    this.submit({ type: 'mark-unseen', ...episode });
  }

  snooze(agent: string, minutes: number): void {
    const until = this.station.now() + minutes * MINUTE;
    this.submit({ type: 'snooze', ...this.waitingEpisodeOf(agent), until });
  }

  setMuted(agent: string, muted: boolean): void {
    this.factsOf(agent);
    this.submit({ type: 'mute', agent, muted });
  }

  /** An empty label takes it away. */
  setLabel(agent: string, text: string): void {
    const label = oneLine(text) || null;
    if (text.length > MAX_LABEL_LENGTH) {
      throw new Error(`A label has at most ${MAX_LABEL_LENGTH} characters.`);
    }
    this.factsOf(agent);
    const conversation = this.station.monitor.roster.cardOf(agent)?.conversation ?? null;
    this.submit({ type: 'label', agent, conversation, label });
  }

  forget(agent: string): void {
    this.factsOf(agent);
    if (this.station.monitor.roster.find(agent)) throw new Error('That agent is still running.');
    this.submit({ type: 'forget', agent });
  }

  /** What would reopen a closed agent's conversation. */
  async resume(agent: string): Promise<Relaunch> {
    refuseInDemo(this.station.home, 'resume an agent');
    const { monitor, fleet } = this.station;
    this.factsOf(agent);
    const card = monitor.roster.closed.get(agent)?.card;
    if (card === undefined) throw new Error('That agent is still running.');
    const host = fleet.hosts.find(({ name }) => name === card.host);
    if (host === undefined)
      throw new Error(`${card.host} is not being watched, or does not answer.`);
    const { planResume } = await import('../actions/resume');
    const { settingsFile } = this.station;
    // With no command on its card, the settings may name its wrapper.
    const { tmuxPath, actions } = card.launch ? settingsFile.settings : settingsFile.requireKnown();
    const { servers, kinds } = monitor;
    const context = { host, servers, tmuxPath, kinds, configured: actions.commands[card.kind] };
    // Its row goes as soon as the conversation shows up in another.
    const episode = this.episodeOf(agent);
    const { plan, run } = await planResume(agent, card, context);
    return {
      plan,
      run: async () => {
        const resumed = await new ActionLocks(this.station.home.turns).take(agent, run);
        this.submit({ type: 'dismiss', ...episode });
        return resumed;
      },
    };
  }

  show(spot: PaneRef): Promise<void> {
    return jump(this.context(undefined), spot);
  }

  /** With null, until `unpause`. */
  pause(minutes: number | null): void {
    const until = minutes === null ? null : this.station.now() + minutes * MINUTE;
    this.submit({ type: 'pause', until });
  }

  unpause(): void {
    this.submit({ type: 'unpause' });
  }

  /** A key pressed quickly starts its next step before the last has moved the client. */
  private walkStep<Result>(step: () => Promise<Result>): Promise<Result> {
    return new ActionLocks(this.station.home.turns).queue('walk', step);
  }

  private context(client: string | undefined): WalkContext {
    const { monitor, desk, home, now } = this.station;
    return { servers: monitor.servers, desk, client, walkFile: home.walk, now: now() };
  }

  private factsOf(agent: string): AgentFacts {
    const facts = this.station.monitor.roster.factsOf(agent);
    if (facts === undefined) throw new Error('That agent has gone.');
    return facts;
  }

  private episodeOf(agent: string): { agent: string; about: string; at: number } {
    return { agent, at: this.station.now(), about: aboutOf(this.factsOf(agent).episode) };
  }

  private waitingEpisodeOf(agent: string): { agent: string; about: string; at: number } {
    const { episode, state } = this.factsOf(agent);
    if (episode === null) throw new Error(`That agent is ${state}, and waits for nobody.`);
    return this.episodeOf(agent);
  }
}
