import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { HISTORY_DAYS, type Lane, type Timeline } from '../../../main/model/timeline';
import { lastSegment, shortDuration } from '../../../main/model/wording';
import { Banner } from '../../shared/banner';
import { hostTag } from '../../shared/hosts';
import { Icon } from '../../shared/icon';
import type { PageProps } from '../route';
import { Failure, Sheet } from '../sheet';
import { usePoll } from '../use-poll';
import { scaleOf, type Scale } from './scale';

const REFRESH_SECONDS = 5;
const TIME = new Intl.DateTimeFormat(undefined, { hour: 'numeric', minute: '2-digit' });
const PERIOD_LABELS = { working: 'Working', blocked: 'Waiting for you' };

function dayName(daysAgo: number): string {
  const day = new Date();
  day.setDate(day.getDate() - daysAgo);
  return ['Today', 'Yesterday'][daysAgo] ?? day.toLocaleDateString(undefined, { weekday: 'long' });
}

function LaneRow({ lane, scale }: { lane: Lane; scale: Scale }): JSX.Element {
  const place = [lane.project && lastSegment(lane.project), hostTag(lane.host)]
    .filter((part) => part && part !== lane.name)
    .join(' ');
  const worked = `${shortDuration(lane.workingMs)} working`;
  const waited = `${shortDuration(lane.blockedMs)} waiting`;
  return (
    <li aria-label={`${lane.name}${lane.child ? ' (child)' : ''}: ${worked}, ${waited}`}>
      <div class="line">
        {lane.child && <Icon name="child" />}
        <bdi class="name clip">{lane.name}</bdi>
        <bdi class="path clip">{place}</bdi>
        <span class="clock">{lane.blockedMs > 0 ? `${worked} · ${waited}` : worked}</span>
      </div>
      <div class="track">
        {lane.spells.map(({ state, from, to }) => {
          const [start, end] = [Date.parse(from), Date.parse(to)];
          const left = scale.percentOf(start);
          return (
            <span
              key={`${state}${from}`}
              class={`period ${state}`}
              title={`${PERIOD_LABELS[state]}, ${TIME.formatRange(start, end)}`}
              style={{ left: `${left}%`, width: `${scale.percentOf(end) - left}%` }}
            />
          );
        })}
      </div>
    </li>
  );
}

function Chart({ timeline }: { timeline: Timeline }): JSX.Element {
  const scale = scaleOf(timeline);
  return (
    <>
      <dl class="figures totals">
        <div>
          <dt>
            <span class="period blocked" /> Waiting for you
          </dt>
          <dd>{shortDuration(timeline.waitingMs)}</dd>
        </div>
        <div>
          <dt>
            <span class="period working" /> Working
          </dt>
          <dd>{shortDuration(timeline.workingMs)}</dd>
        </div>
      </dl>
      <div style={{ '--steps': scale.ticks.length - 1 }}>
        <div class="axis" aria-hidden="true">
          {scale.ticks.map((tick) => (
            <span key={tick}>{TIME.format(tick)}</span>
          ))}
        </div>
        <ol class="lanes">
          {timeline.lanes.map((lane, index) => (
            <LaneRow key={index} lane={lane} scale={scale} />
          ))}
        </ol>
      </div>
    </>
  );
}

export function TimelinePage({ go }: PageProps): JSX.Element {
  const [daysAgo, setDaysAgo] = useState(0);
  const { value, failure } = usePoll(
    'getTimeline',
    { daysAgo },
    daysAgo === 0 ? REFRESH_SECONDS : 0,
  );
  const openPreferences = (): void =>
    void window.panelight.request('openPreferences', { section: 'conversations' });
  const tools = (
    <>
      <button
        class="ghost"
        aria-label="Day before"
        disabled={daysAgo === HISTORY_DAYS - 1}
        onClick={() => setDaysAgo(daysAgo + 1)}
      >
        <Icon name="back" />
      </button>
      <span class="day" aria-live="polite">
        {dayName(daysAgo)}
      </span>
      <button
        class="ghost"
        aria-label="Day after"
        disabled={daysAgo === 0}
        onClick={() => setDaysAgo(daysAgo - 1)}
      >
        <Icon name="forward" />
      </button>
    </>
  );
  return (
    <Sheet title="Timeline" back={() => go(null)} tools={tools}>
      <div class="timeline">
        <Failure message={failure} />
        {value?.recording === false && (
          <Banner tone="info" icon="pause" action={{ label: 'Preferences', run: openPreferences }}>
            History is off, so nothing new is recorded.
          </Banner>
        )}
        {value?.lanes.length === 0 && <p class="no-match">No work was recorded on this day.</p>}
        {value !== null && value.lanes.length > 0 && <Chart timeline={value} />}
      </div>
    </Sheet>
  );
}
