/**
 * The address as a browser would open it, or null unless it is http or https. One with a user name
 * is refused too, since `https://bank.example@evil.example` reads as another site.
 */
export function webAddress(text: string): string | null {
  if (!URL.canParse(text)) return null;
  const { protocol, username, password, href } = new URL(text);
  const isWeb = protocol === 'http:' || protocol === 'https:';
  return isWeb && username === '' && password === '' ? href : null;
}
