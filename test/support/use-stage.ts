import { onTestFinished } from 'vitest';
import { createStage } from './stage';

/** A stage that ends with the test. */
export function useStage(env: Record<string, string> = {}) {
  const stage = createStage(env);
  onTestFinished(() => stage.end());
  return stage;
}
