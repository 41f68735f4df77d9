// npm run screenshot: the pictures in docs/images/, each with a light and a dark half.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Page } from 'playwright-core';
import { STATES } from '../../main/model/states';
import { CHANGES, FILE_DIFF, NEEDS, REPLY } from '../renderer/support/needs';
import { openPage } from '../renderer/support/open-page';
import { CHOICES, DETAILS, lane, timeline } from '../renderer/support/replies';
import { agent, board, view } from '../renderer/support/views';
import { createScene, driveApp } from './app';
import { ROOT } from './stage';
import { until } from './until';

const SIDE_BY_SIDE = '-bordercolor #aaa -border 2 -bordercolor none -border 16 +append'.split(' ');
const SMALL_FILE = '-strip +dither -colors 255'.split(' ');

const WORKING = agent('api/migrate', {
  kind: 'codex',
  state: 'working',
  activity: 'executing',
  summary: 'Running the tests',
  branch: 'feature/orders',
});

const DAY = timeline(
  [
    lane('checkout', [
      ['working', '09:00', '10:10'],
      ['blocked', '10:10', '10:25'],
      ['working', '10:25', '12:00'],
      ['working', '14:00', '16:30'],
    ]),
    lane('docs', [
      ['working', '09:30', '10:40'],
      ['working', '15:00', '16:00'],
    ]),
    lane(
      'migrate',
      [
        ['working', '10:45', '12:15'],
        ['blocked', '12:15', '13:10'],
        ['working', '13:10', '17:00'],
      ],
      { kind: 'codex', project: '/home/dev/git/api' },
    ),
  ],
  { now: '2026-03-02T17:00:00.000Z' },
);

/** Saves the page as `docs/images/<name>.png`. `beforeDark` may change what the dark half shows. */
async function photograph(page: Page, name: string, beforeDark?: () => Promise<void>) {
  const folder = await mkdtemp(join(tmpdir(), 'pl-pictures-'));
  const session = await page.context().newCDPSession(page);
  try {
    const halves: string[] = [];
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      if (colorScheme === 'dark') await beforeDark?.();
      const [width, height] = await settledSize(page);
      const clip = { x: 0, y: 0, width, height, scale: 2 };
      const { data } = await session.send('Page.captureScreenshot', { clip });
      const half = join(folder, `${colorScheme}.png`);
      await writeFile(half, data, 'base64');
      halves.push(half);
    }
    const picture = join(ROOT, `docs/images/${name}.png`);
    await execa('/usr/bin/convert', [...halves, ...SIDE_BY_SIDE, ...SMALL_FILE, picture]);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The window resizes to fit its page, and new buttons are dimmed for a moment. */
async function settledSize(page: Page): Promise<number[]> {
  let previous = Buffer.alloc(0);
  await until('a still picture', async () => {
    // On a slow machine, the clocks would tick between any two pictures.
    const current = await page.screenshot({ mask: [page.locator('.line:has(.clock)')] });
    const isStill = current.equals(previous);
    previous = current;
    return isStill && (await page.locator('[aria-disabled=true]').count()) === 0;
  });
  return page.evaluate('[innerWidth, innerHeight]');
}

/** The README's picture comes from the whole app, running its demo. */
async function photographDemo() {
  const { stage, desktop, end } = await createScene();
  try {
    const { popover, board, openPopover } = await driveApp(stage, desktop);
    await popover.evaluate("window.panelight.request('startDemo')");
    await until('every state', async () => {
      const { agents } = await board();
      // The fourth dialog is the last thing to happen, so both halves show the same count.
      const dialogs = agents.filter(({ state }) => state === 'blocked').length;
      return dialogs === 4 && STATES.every((state) => agents.some((one) => one.state === state));
    });
    await openPopover();
    await popover.locator('.need').first().waitFor();
    // A click on the need that is already open would jump to its pane.
    const open = async (hasText: string) => {
      const closed = popover.locator('.need[aria-expanded=false]', { hasText });
      const opened = popover.locator('.need[aria-expanded=true]', { hasText });
      await until(`${hasText} to open`, async () => {
        await closed.evaluateAll((needs: HTMLElement[]) => needs[0]?.click());
        return opened.isVisible();
      });
    };
    await open('shop/cart');
    await photograph(popover, 'popover', () => open('api/prices'));
  } finally {
    await end();
  }
}

/** The demo has no repositories or history, so these show the real pages with sample data. */
async function photographPages() {
  const ui = await openPage('popover');
  const { page } = ui;
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const picture = async (name: string, open: () => Promise<void>, beforeDark?: typeof open) => {
    await ui.load(
      view({
        board: board(
          [...NEEDS, WORKING],
          NEEDS.map(({ id }) => id),
        ),
      }),
    );
    await ui.serve({
      getDetails: DETAILS,
      getTimeline: DAY,
      launchChoices: CHOICES,
      getLastReply: REPLY,
      getChanges: CHANGES,
      getFileDiff: FILE_DIFF,
    });
    await open();
    await page.mouse.move(0, 0);
    await photograph(page, name, beforeDark);
  };
  try {
    const need = (id: string) => page.locator(`.need[data-agent=${id}]`).dispatchEvent('click');
    await picture(
      'queue',
      () => need('auth'),
      () => need('billing'),
    );
    await picture(
      'reply',
      () => need('docs'),
      async () => {
        await press('Changes');
        await page.locator('.diff').waitFor();
      },
    );
    await picture('details', async () => {
      await press('Details of migrate');
      await page.getByText(DETAILS.model).waitFor();
    });
    await picture('new-agent', async () => {
      await press('New agent');
      await page.getByRole('textbox', { name: 'Task' }).fill('Add a wish list');
    });
    await picture('timeline', async () => {
      await press('Timeline');
      await page.locator('.totals').waitFor();
    });
  } finally {
    await ui.close();
  }
}

await photographDemo();
await photographPages();
