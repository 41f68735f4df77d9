// Starting new agents, and keeping their progress for whoever asks.
import { EventEmitter, once } from 'node:events';
import { posix } from 'node:path';
import { LaunchRun } from '../../actions/new/launch';
import type { Receipt } from '../../actions/send/deliver';
import { saidBy } from '../../actions/wait';
import type { Kind } from '../../agents';
import { bypassFlag, usualCommand } from '../../agents/controls/start-command';
import type { KindSet } from '../../agents/kind-set';
import type { LaunchStep } from '../../model/launch';
import type { Handlers } from '../../model/api';
import type { LAUNCH_OPERATIONS } from '../../model/api/operations';
import type { Board } from '../../model/board';
import { oneLine } from '../../model/text';
import type { Discovery } from '../../monitor/discovery/discovery';
import { refuseInDemo, type Home } from '../../store/home';
import { SentNotes } from '../../store/sent-notes';
import type { SettingsFile } from '../../store/settings-file';
import { TmuxServer } from '../../tmux/server';
import { socketFolder } from '../../tmux/sockets';

interface Parts {
  board: () => Board;
  discovery: Pick<Discovery, 'hosts'>;
  kinds: () => KindSet;
  home: Pick<Home, 'isDemo' | 'sent'>;
  settingsFile: Pick<SettingsFile, 'requireKnown'>;
}

export function launchHandlers(parts: Parts): Handlers<typeof LAUNCH_OPERATIONS> {
  const { board, discovery, kinds, home, settingsFile } = parts;
  const runs = new Map<string, { run: LaunchRun; changes: LaunchStep[]; steps: EventEmitter }>();
  const startable = (): Kind[] =>
    kinds().kinds.filter(({ isShell, process }) => !isShell && process.names.length > 0);

  /** So that a `wait` after `new` is about the turn of the task. */
  function onDelivered(agent: string, { sawWork }: Receipt): void {
    new SentNotes(home.sent).add(agent, { episode: null, said: saidBy(), sawWork });
  }

  return {
    launchChoices() {
      const projects = board().agents.flatMap(({ host, project }) =>
        project === null ? [] : { host, folder: project },
      );
      return {
        kinds: startable().map((kind) => ({
          id: kind.id,
          label: kind.label,
          usualCommand: usualCommand(kind),
          bypassFlag: bypassFlag(kind.id),
        })),
        projects: [...new Map(projects.map((one) => [`${one.host} ${one.folder}`, one])).values()],
      };
    },

    startAgent({ kind: named, host: hostName, socket, ...request }) {
      refuseInDemo(home, 'start an agent');
      // The person's own command for the kind may be what confines the agent.
      const { actions: settings, tmuxPath } = settingsFile.requireKnown();
      const kindId = named ?? settings.defaultKind;
      const kind = startable().find(({ id }) => id === kindId);
      if (kind === undefined) {
        const ids = startable().map(({ id }) => id);
        throw new Error(`There is no kind "${oneLine(kindId)}". Use one of: ${ids.join(', ')}.`);
      }
      const host = discovery.hosts.find(({ name }) => name === hostName);
      if (host === undefined) throw new Error(`The host ${oneLine(hostName)} is not connected.`);
      const path = socket ?? posix.join(socketFolder(host), 'default');
      const tmux = new TmuxServer(host, path, () => (host.isLocal ? tmuxPath : ''));
      const [changes, steps] = [[] as LaunchStep[], new EventEmitter()];
      const onStep = (step: LaunchStep): void => {
        changes.push({ ...step });
        steps.emit('change');
      };
      const plan = { ...request, kind, tmux, kinds: kinds(), settings };
      const run = new LaunchRun({ ...plan, onStep, onDelivered });
      runs.set(run.launch.id, { run, changes, steps });
      void run.finished.then(() => tmux.close());
      return run.launch;
    },

    launches: () => [...runs.values()].map(({ run }) => run.launch),

    async awaitLaunch({ launch: id }) {
      const { run, changes, steps } = runs.get(id) ?? {};
      if (!run || !changes || !steps) throw new Error('That launch has been cleared.');
      if (changes.length === 0) await Promise.race([once(steps, 'change'), run.finished]);
      // It may still be undoing what it made.
      if (run.launch.status !== 'running') await run.finished;
      // A copy, so that its status cannot get ahead of the changes.
      return {
        launch: structuredClone(run.launch),
        changes: changes.splice(0),
        firstMessage: run.firstMessage,
      };
    },

    cancelLaunch: ({ launch }) => runs.get(launch)?.run.cancel(),

    clearLaunch({ launch }) {
      if (runs.get(launch)?.run.launch.status !== 'running') runs.delete(launch);
    },
  };
}
