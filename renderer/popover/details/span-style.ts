import type { Colour, Span } from '../../../main/model/details';

function paint(colour: Colour | undefined): string | undefined {
  return typeof colour === 'number' ? `var(--ansi-${colour})` : colour;
}

export function styleOf(span: Span): Record<string, string | undefined> {
  const [ink, paper] = [paint(span.colour), paint(span.background)];
  const lines = [span.underline && 'underline', span.strike && 'line-through'].filter(Boolean);
  return {
    color: span.inverse ? (paper ?? 'var(--paper)') : ink,
    backgroundColor: span.inverse ? (ink ?? 'var(--ink)') : paper,
    fontWeight: span.bold && 'bold',
    fontStyle: span.italic && 'italic',
    opacity: span.dim && '0.6',
    textDecoration: lines.join(' ') || undefined,
  };
}
