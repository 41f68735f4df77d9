// Reads JSON whose shape another program may change. A value of the wrong type counts as absent.

export type Fields = Record<string, unknown>;

export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function items(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fields) : [];
}

export function text(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null;
}

export function count(value: unknown): number {
  return typeof value === 'number' && Number.isFinite(value) ? value : 0;
}

/** From milliseconds since 1970, or from an ISO 8601 string. */
export function time(value: unknown): number | null {
  if (typeof value !== 'string' && typeof value !== 'number') return null;
  return new Date(value).getTime() || null;
}

export function parse(json: unknown): Fields {
  try {
    return fields(JSON.parse(text(json) ?? ''));
  } catch {
    return {};
  }
}
