import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Resvg } from '@resvg/resvg-wasm';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { STATES } from '../main/model/states';
import { trayIconName } from '../main/model/tray-icon';
import { buildIcons, TRAY_LOOKS } from '../scripts/icons';

const folder = mkdtempSync(join(tmpdir(), 'panelight-icons-'));
beforeAll(() => buildIcons(folder));
afterAll(() => rmSync(folder, { recursive: true }));

const read = (name) => readFileSync(join(folder, name));
const sizeOf = (name) => [read(name).readUInt32BE(16), read(name).readUInt32BE(20)];

/** The share of red pixels in the middle 12 by 12 of a tray icon. */
function redShare(name) {
  const href = `data:image/png;base64,${read(`tray/${name}`).toString('base64')}`;
  const { pixels } = new Resvg(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 5 12 12">
      <image width="22" height="22" href="${href}"/>
    </svg>`,
  ).render();
  let red = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at] > 200 && pixels[at + 1] < 90 && pixels[at + 2] < 90) red += 1;
  }
  return red / 144;
}

test('every look of the tray has a square icon at 1x and 2x', () => {
  expect(TRAY_LOOKS).toHaveLength(10 * 11 * 2);
  for (const name of TRAY_LOOKS.map(trayIconName)) {
    expect(sizeOf(`tray/${name}`)).toEqual([22, 22]);
    expect(sizeOf(`tray/${name.replace('.png', '@2x.png')}`)).toEqual([44, 44]);
  }
});

test('no two looks have the same picture', () => {
  const pictures = TRAY_LOOKS.map((look) => read(`tray/${trayIconName(look)}`).toString('hex'));
  expect(new Set(pictures).size).toBe(TRAY_LOOKS.length);
});

test('the middle of the blocked icon is mostly red, and that of a calm one is not red', () => {
  expect(redShare('blocked.png')).toBeGreaterThan(0.75);
  expect(redShare('blocked-3.png')).toBeGreaterThan(0.5);
  for (const name of ['working.png', 'idle.png', 'done-1.png', 'none-warning.png']) {
    expect(redShare(name)).toBe(0);
  }
});

test('each state and the app have an icon', () => {
  for (const state of STATES) expect(sizeOf(`state/${state}.png`)).toEqual([64, 64]);
  expect(sizeOf('app.png')).toEqual([1024, 1024]);
});
