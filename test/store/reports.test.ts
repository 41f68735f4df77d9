import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Reports } from '../../main/store/reports';
import { useStage } from '../support/use-stage';

it('has news after every report but one more of work', () => {
  const folder = join(useStage().dir, 'reports');
  const news = ['working', 'working', 'blocked', 'blocked', 'working'].map((state, second) => {
    const reports = new Reports(folder);
    reports.post({ agent: 'a', state });
    utimesSync(join(folder, 'a.json'), second, second);
    return reports.news();
  });
  expect(news.slice(1).map((now, at) => now !== news[at])).toEqual([false, true, true, true]);
});
