import type { JSX } from 'preact';
import { STATE_LABELS } from '../../main/model/states';
import { tildePath } from '../shared/paths';
import { StateIcon } from '../shared/state-icon';
import { Card, Row, type ListControls } from './entries';
import { countStates, type Entry, type Group } from './layout';

export const LIST_ID = 'agents';

interface AgentListProps {
  cards: Entry[];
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

// A grid, because the options of a listbox may not hold buttons.
export function AgentList({ cards, groups, home, list }: AgentListProps): JSX.Element {
  return (
    <div id={LIST_ID} role="grid" aria-label="Agents">
      {cards.length > 0 && (
        <div class="queue" role="rowgroup" aria-label="Needs you">
          {cards.map((entry) => (
            <Card key={entry.key} entry={entry} list={list} />
          ))}
        </div>
      )}
      {groups.map(({ key, name, path, rows }) => (
        <div key={key} class="group" role="rowgroup" aria-label={name}>
          <div class="group-head" role="row">
            <div class="line" role="rowheader">
              <bdi class="project clip">{name}</bdi>
              {path !== null && (
                <span class="path clip" title={path}>
                  {tildePath(path, home)}
                </span>
              )}
              <Badges rows={rows} />
            </div>
          </div>
          {rows.map((entry) => (
            <Row key={entry.key} entry={entry} list={list} />
          ))}
        </div>
      ))}
    </div>
  );
}
