// Makes every PNG that the app uses from the SVG sources in assets/icons/.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { STATES } from '../main/model/states';
import { trayIconName, type TrayIconSpec, type TrayState } from '../main/model/tray-icon';

/** The height of a macOS menu bar, and about what Linux panels scale to. Shapes are 18 wide. */
const TRAY_SIZE = 22;
const STATE_SIZE = 64;
const APP_SIZE = 1024;
const ICNS_SIZES = { ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic09: 512, ic10: 1024 };

const TRAY_STATES: TrayState[] = [...STATES.filter((state) => state !== 'closed'), 'none'];
/** The last stands for every count above nine. */
const COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export const TRAY_LOOKS: TrayIconSpec[] = TRAY_STATES.flatMap((state) =>
  COUNTS.flatMap((count) => [false, true].map((warning) => ({ state, count, warning }))),
);

interface TrayParts {
  shape: string;
  counts: string;
  warning: string;
}

// The library refuses to be set up twice.
await initWasm(readFile(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));

function readSource(name: string): Promise<string> {
  return readFile(new URL(`../assets/icons/${name}.svg`, import.meta.url), 'utf8');
}

function place(svg: string, x: number, y: number, width: number, height = width): string {
  return `<svg x="${x}" y="${y}" width="${width}" height="${height}">${svg}</svg>`;
}

/** White on near-black, so that it reads on a light bar and on a dark one. */
function countBadge(counts: string, count: number): string {
  return `${counts}<g transform="translate(11 11)">
    <circle cx="5.5" cy="5.5" r="5.5" fill="#1b1c21"/>
    <use href="#count-${count > 9 ? 'many' : count}" fill="none" stroke="#fff"
      stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round"/>
  </g>`;
}

function traySvg(look: TrayIconSpec, parts: TrayParts): string {
  // A mark pushes the shape aside, so that less of it is covered.
  const x = look.count > 0 || look.warning ? 0 : 2;
  const y = look.count > 0 ? 1 : 2;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${TRAY_SIZE} ${TRAY_SIZE}">
    ${place(parts.shape, x, y, 18)}
    ${look.warning ? place(parts.warning, 11, 0, 11, 10) : ''}
    ${look.count > 0 ? countBadge(parts.counts, look.count) : ''}
  </svg>`;
}

function drawPng(svg: string, size: number): Uint8Array {
  const renderer = new Resvg(svg, { fitTo: { mode: 'width', value: size } });
  const image = renderer.render();
  const png = image.asPng();
  image.free();
  renderer.free();
  return png;
}

async function writePng(file: string, svg: string, size: number): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, drawPng(svg, size));
}

/** macOS's icon file. To make one from a PNG, electron-builder would download a tool. */
function drawIcns(svg: string): Buffer {
  const chunk = (type: string, ...parts: Uint8Array[]): Buffer => {
    const whole = Buffer.concat([Buffer.from(type), Buffer.alloc(4), ...parts]);
    whole.writeUInt32BE(whole.length, 4);
    return whole;
  };
  const images = Object.entries(ICNS_SIZES).map(([type, size]) => chunk(type, drawPng(svg, size)));
  return chunk('icns', ...images);
}

export async function buildIcons(outDir: string): Promise<void> {
  const [counts, warning] = await Promise.all([readSource('counts'), readSource('warning')]);
  for (const look of TRAY_LOOKS) {
    const svg = traySvg(look, { shape: await readSource(`state/${look.state}`), counts, warning });
    const file = join(outDir, 'tray', trayIconName(look));
    await writePng(file, svg, TRAY_SIZE);
    await writePng(file.replace(/\.png$/, '@2x.png'), svg, TRAY_SIZE * 2);
  }
  for (const state of STATES) {
    const svg = await readSource(`state/${state}`);
    await writePng(join(outDir, 'state', `${state}.png`), svg, STATE_SIZE);
  }
  await writePng(join(outDir, 'app.png'), await readSource('app'), APP_SIZE);
  await writeFile(join(outDir, 'app.icns'), drawIcns(await readSource('app')));
}
