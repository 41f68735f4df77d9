import type { JSX } from 'preact';

const BELL =
  'M3 11.5h10c-.8-.9-1.2-1.8-1.2-3.2V6.3a3.8 3.8 0 0 0-7.6 0v2C4.2 9.7 3.8 10.6 3 11.5M6.7 13.7h2.6';
const RING = 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2';

/** SVG stroke paths on a 16 by 16 grid. */
const PATHS = {
  back: 'M10 3.5 5.5 8l4.5 4.5',
  bell: BELL,
  branch:
    'M4.5 2.5v7.7m0 0a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4m7-7.4a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4m0 3.4c0 3-2.3 5.3-5.3 5.7',
  chart: 'M2.5 4h6M6 8h7.5M4 12h6',
  check: 'm3.5 8.5 3 3 6-7',
  child: 'M4 3v4a2 2 0 0 0 2 2h6.5m-3-3 3 3-3 3',
  close: 'm4.5 4.5 7 7m0-7-7 7',
  cold: 'M8 2v12M2.8 5l10.4 6M2.8 11l10.4-6M6.3 2.6 8 4.2l1.7-1.6M6.3 13.4 8 11.8l1.7 1.6',
  diff: 'M8 2.5v6M5 5.5h6M5 12.5h6',
  down: 'm4.5 6.5 3.5 3.5 3.5-3.5',
  enter: 'M13 3.5v4a2 2 0 0 1-2 2H3.5m3-3-3 3 3 3',
  expand: 'M9.5 3H13v3.5M13 3 9 7m-2.5 6H3V9.5M3 13l4-4',
  flag: 'M4 14V2.5h8.5L10.5 6l2 3.5H4',
  forward: 'M6 3.5 10.5 8 6 12.5',
  gear: 'M6.8 1.8h2.4l.4 1.7 1.5.9 1.7-.5L14 6l-1.3 1.1v1.8L14 10l-1.2 2.1-1.7-.5-1.5.9-.4 1.7H6.8l-.4-1.7-1.5-.9-1.7.5L2 10l1.3-1.1V7.1L2 6l1.2-2.1 1.7.5 1.5-.9zM8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6',
  info: `${RING}m0 5.5V11m0-5.8h.01`,
  layers: 'M8 2.5 14 6 8 9.5 2 6zM2 10l6 3.5 6-3.5',
  message:
    'M4 2.8h8a2 2 0 0 1 2 2v4.4a2 2 0 0 1-2 2H7.5L4.5 13.7v-2.5H4a2 2 0 0 1-2-2V4.8a2 2 0 0 1 2-2',
  more: 'M3.5 7.5a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1M8 7.5a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1m4.5 0a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1',
  muted: `${BELL}M2.5 2l11 12`,
  panes: 'M4 2.5h8a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2m3 0v11M7 8h7',
  pause: 'M5.5 3.5v9m5-9v9',
  play: 'M5 3v10l8-5z',
  plus: 'M8 3.5v9M3.5 8h9',
  power: 'M8 2v5.5M4.7 4.2a5.2 5.2 0 1 0 6.6 0',
  prompt: 'm3 4.5 3.5 3.5L3 11.5m5.5.5H13',
  restart: 'M13 8a5 5 0 1 1-1.7-3.8L13 5.7m0-3.2v3.2H9.8',
  ring: 'M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9',
  running: 'M8 3.5A4.5 4.5 0 1 1 3.5 8',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8 3.2 3.2',
  server:
    'M3.5 2.5h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-9a1 1 0 0 1 1-1M2.5 8h11M5 5.3h.01M5 10.7h.01',
  snooze: `${RING}m0 3v3l2 1.5`,
  stop: 'M5 4h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1',
  subagents: 'M8 2.5V8m-4.5 5.5V10a2 2 0 0 1 2-2h5a2 2 0 0 1 2 2v3.5M8 8v5.5',
  tag: 'M2.5 2.5h5l6 6-5 5-6-6zM5.3 5.3h.01',
  trash: 'M3 4.5h10m-7 0v-2h4v2m-5.7 0 .5 9h6.4l.5-9',
  unseen: `${RING}m0 4.8a1.2 1.2 0 1 0 0 2.4 1.2 1.2 0 0 0 0-2.4`,
  vitals: 'M1.8 8.3h2.7L6.3 3l3.4 10 1.8-4.7h2.7',
  warning: 'M8 2.3 14.3 13H1.7zM8 6.5V9m0 2h.01',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
