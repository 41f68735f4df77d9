import { Fragment, type JSX } from 'preact';
import { STATE_LABELS } from '../../main/model/states';
import { hostTag } from '../shared/hosts';
import { tildePath } from '../shared/paths';
import { StateIcon } from '../shared/state-icon';
import type { ListControls } from './entry';
import { countStates, type Entry, type Group } from './layout';
import { Need } from './queue/need';
import { Row } from './row';
import { useRowsToDraw } from './use-rows-to-draw';

export const LIST_ID = 'agents';

interface AgentListProps {
  needs: Entry[];
  groups: Group[];
  home: string;
  list: ListControls;
}

function Badges({ rows }: { rows: Entry[] }): JSX.Element {
  return (
    <span class="badges">
      {countStates(rows).map(({ state, count }) => {
        const label = `${count} ${STATE_LABELS[state].toLowerCase()}`;
        return (
          <span key={state} class="badge" role="img" aria-label={label} title={label}>
            <StateIcon state={state} />
            {count}
          </span>
        );
      })}
    </span>
  );
}

function GroupRows(props: {
  group: Group;
  home: string;
  list: ListControls;
  dim: boolean;
  drawn: Set<Entry>;
}): JSX.Element {
  const { path, rows } = props.group;
  const drawn = rows.filter((entry) => props.drawn.has(entry));
  const name = props.group.name || 'No project';
  const host = hostTag(props.group.host);
  return (
    <div
      class={props.dim ? 'group dim' : 'group'}
      role="rowgroup"
      aria-label={host ? `${name} ${host}` : name}
    >
      <div class="group-head" role="row">
        <div class="line" role="rowheader">
          <bdi class="project clip">{name}</bdi>
          {host && <bdi class="pill host clip">{host}</bdi>}
          {path !== null && (
            <span class="path clip" title={path}>
              {host ? path : tildePath(path, props.home)}
            </span>
          )}
          {!props.dim && <Badges rows={rows} />}
        </div>
      </div>
      {drawn.map((entry) => (
        <Row key={entry.key} entry={entry} list={props.list} />
      ))}
    </div>
  );
}

// A tree grid, because its rows may hold buttons, and can be open or closed.
export function AgentList({ needs, groups, home, list }: AgentListProps): JSX.Element {
  const lastOpen = groups.findLastIndex(({ closed }) => !closed);
  const entries = [...needs, ...groups.flatMap(({ rows }) => rows)];
  const { drawn, end } = useRowsToDraw(entries, list.selectedKey);
  const drawnGroups = groups.filter(({ rows }) => rows.some((entry) => drawn.has(entry)));
  return (
    <div id={LIST_ID} role="treegrid" aria-label="Agents">
      {needs.length > 0 && (
        <div class="queue" role="rowgroup" aria-label="Needs you">
          {needs
            .filter((entry) => drawn.has(entry))
            .map((entry) => (
              <Need key={entry.key} entry={entry} list={list} />
            ))}
        </div>
      )}
      {drawnGroups.map((group, index) => (
        <Fragment key={group.key}>
          {index === lastOpen + 1 && (
            <div class="divider" aria-hidden="true">
              Closed
            </div>
          )}
          <GroupRows group={group} home={home} list={list} dim={index > lastOpen} drawn={drawn} />
        </Fragment>
      ))}
      <div ref={end} aria-hidden="true" />
    </div>
  );
}
