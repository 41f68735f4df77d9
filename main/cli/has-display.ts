import { currentPlatform } from '../platform';

export function hasDisplay(env: NodeJS.ProcessEnv): boolean {
  return currentPlatform.desktop.hasDisplay(env);
}
