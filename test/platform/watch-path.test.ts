import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { currentPlatform } from '../../main/platform';
import { useStage } from '../support/use-stage';

const newListener = () => ({ onChange: vi.fn(), onEnd: vi.fn() });

it('names the file that changed in a folder, and ends when the folder is removed', async () => {
  const folder = useStage().folder('watched');
  const listener = newListener();
  currentPlatform.watchPath(folder, listener);
  await vi.waitFor(() => {
    // macOS can miss a write made just after the watch began.
    writeFileSync(join(folder, 'record.jsonl'), 'line');
    expect(listener.onChange).toHaveBeenCalledWith('record.jsonl');
  });
  expect(listener.onEnd).not.toHaveBeenCalled();
  rmSync(folder, { recursive: true });
  await expect.poll(() => listener.onEnd.mock.calls).toHaveLength(1);
});

it('gives null for a path that does not exist', () => {
  expect(currentPlatform.watchPath(join(useStage().dir, 'missing'), newListener())).toBeNull();
});
