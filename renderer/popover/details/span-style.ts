import type { Colour, Span } from '../../../main/model/details';

function cssColour(colour: Colour | undefined): string | undefined {
  return typeof colour === 'number' ? `var(--ansi-${colour})` : colour;
}

export function styleOf(span: Span): Record<string, string | undefined> {
  const [foreground, background] = [cssColour(span.colour), cssColour(span.background)];
  const lines = [span.underline && 'underline', span.strike && 'line-through'].filter(Boolean);
  return {
    color: span.inverse ? (background ?? 'var(--paper)') : foreground,
    backgroundColor: span.inverse ? (foreground ?? 'var(--ink)') : background,
    fontWeight: span.bold && 'bold',
    fontStyle: span.italic && 'italic',
    opacity: span.dim && '0.6',
    textDecoration: lines.join(' ') || undefined,
  };
}
