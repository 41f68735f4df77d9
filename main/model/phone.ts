// Alerts on a phone, through an ntfy server that the user names.
import * as z from 'zod';

const TOPIC_BYTES = 16;

function isServer(text: string): boolean {
  if (!/^https?:\/\/[^\s?#@\p{Cc}]+$/u.test(text)) return false;
  return URL.canParse(text);
}

export const serverSchema = z
  .string()
  .trim()
  .max(500)
  .refine(isServer, 'give an address such as https://ntfy.example.com, with no login or query');

export const topicSchema = z
  .string()
  .regex(/^[\w-]{1,64}$/, 'use up to 64 letters, digits, "_" or "-"');

export const phoneSettingsSchema = z.object({
  /** Alerts go out only while both of these are set. There is no default server. */
  server: serverSchema.or(z.literal('')).default(''),
  /** A secret: whoever knows it can read the alerts. */
  topic: topicSchema.or(z.literal('')).default(''),
  /** How long a need waits for someone at the desk. 0 sends every alert at once. */
  afterMinutes: z.number().min(0).max(1440).default(3),
  /** Lets requests, replies and conversations' titles leave the machine. */
  showsText: z.boolean().default(false),
});

export type PhoneSettings = z.infer<typeof phoneSettingsSchema>;
export type Pairing = Pick<PhoneSettings, 'server' | 'topic'>;

export const UNPAIRED: Pairing = { server: '', topic: '' };

export function isPaired({ server, topic }: Pairing): boolean {
  return server !== '' && topic !== '';
}

/** A paired phone keeps its topic, but another server is never told that one. */
export function pairingFor(address: string, current: Pairing, topic?: string): Pairing {
  const server = address.trim().replace(/\/+$/, '');
  const kept = server === current.server && current.topic !== '' ? current.topic : undefined;
  return { server, topic: topic ?? kept ?? randomTopic() };
}

function randomTopic(): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(TOPIC_BYTES))];
  return `panelight-${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** What the QR code holds: the topic's page on the server. */
export function pairingLink({ server, topic }: Pairing): string {
  return `${server.replace(/\/+$/, '')}/${topic}`;
}
