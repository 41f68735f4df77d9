// Compiles and caches the regular expressions of the built-in definitions.
import { compilePattern } from '../../model/definition';

/** Patterns are compiled on first use: most kinds are never on screen. */
function cached(compile: (source: string) => RegExp): (source: string) => RegExp {
  const compiled = new Map<string, RegExp>();
  return (source) => {
    const pattern = compiled.get(source) ?? compile(source);
    compiled.set(source, pattern);
    return pattern;
  };
}

export const rulePattern = cached(compilePattern);
export const layoutPattern = cached((source) => new RegExp(source, 'muy'));
export const linePattern = cached((source) => new RegExp(source, 'mu'));
export const plainPattern = cached((source) => new RegExp(source, 'u'));
