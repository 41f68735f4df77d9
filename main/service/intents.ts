import { jump } from '../actions/jump';
import { walkBack, walkNext, type WalkContext } from '../actions/walk';
import type { Edit } from '../model/edit';
import type { Row } from '../monitor/board';
import { aboutOf } from '../monitor/episode';
import type { Station } from './station';

const MINUTE = 60_000;

/** What a person can ask for, the same from the tray, the popover and the command line. */
export class Intents {
  constructor(
    private readonly station: Station,
    private readonly submit: (edit: Edit) => void,
  ) {}

  async jump(agent: string, client?: string): Promise<void> {
    const visit = this.episodeOf(agent);
    await jump(this.context(client), this.row(agent).sighting);
    if (visit.about !== '') this.submit({ type: 'dismiss', ...visit });
  }

  async next(client?: string): Promise<void> {
    const queue = this.station.board().queue.map((agent) => {
      const { about } = this.episodeOf(agent);
      const { tmux, pane } = this.row(agent).sighting;
      return { agent, about, episode: `${agent} ${about}`, tmux, pane };
    });
    const { agent, about } = await walkNext(this.context(client), queue);
    this.submit({ type: 'dismiss', agent, about });
  }

  back(client?: string): Promise<void> {
    return walkBack(this.context(client));
  }

  dismiss(agent: string): void {
    this.submit({ type: 'dismiss', ...this.waitingEpisodeOf(agent) });
  }

  markUnseen(agent: string): void {
    const idle = this.row(agent).track.state === 'idle';
    const episode = idle ? this.episodeOf(agent) : this.waitingEpisodeOf(agent);
    this.submit({ type: 'mark-unseen', ...episode });
  }

  snooze(agent: string, minutes: number): void {
    const until = this.station.now() + minutes * MINUTE;
    this.submit({ type: 'snooze', ...this.waitingEpisodeOf(agent), until });
  }

  setMuted(agent: string, muted: boolean): void {
    this.submit({ type: 'mute', agent: this.row(agent).sighting.id, muted });
  }

  /** With null, until `unpause`. */
  pause(minutes: number | null): void {
    const until = minutes === null ? null : this.station.now() + minutes * MINUTE;
    this.submit({ type: 'pause', until });
  }

  unpause(): void {
    this.submit({ type: 'unpause' });
  }

  private context(client: string | undefined): WalkContext {
    const { monitor, desk, home, now } = this.station;
    return { servers: monitor.servers, desk, client, walkFile: home.walk, now: now() };
  }

  private row(agent: string): Row {
    const row = this.station.monitor.row(agent);
    if (row === undefined) throw new Error('That agent has gone.');
    return row;
  }

  private episodeOf(agent: string): { agent: string; about: string } {
    return { agent, about: aboutOf(this.row(agent).track.episode) };
  }

  private waitingEpisodeOf(agent: string): { agent: string; about: string } {
    const { episode, state } = this.row(agent).track;
    if (episode === null) throw new Error(`That agent is ${state}, and waits for nobody.`);
    return this.episodeOf(agent);
  }
}
