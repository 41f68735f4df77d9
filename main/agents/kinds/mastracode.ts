import type { Definition } from '../definition';
import { genericScreen } from './generic';

/** No markers are known for it. */
export const mastracode: Definition = {
  id: 'mastracode',
  label: 'Mastra Code',
  verification: { level: 'docs' },
  process: { names: ['mastracode'], packages: ['mastracode'] },
  detectors: [genericScreen],
};
