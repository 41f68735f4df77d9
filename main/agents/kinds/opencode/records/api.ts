// The HTTP API of an opencode that listens on a port. Its routes for providers and models are never
// called, since their replies hold the person's keys.
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import type { Answer } from '../../../../model/answer';
import type { NativeStatus } from '../../../../model/evidence';
import type { NativeRequest } from '../../../../model/request';
import { preview } from '../../../records/conversation-builder';
import { chosenLabels } from '../../../records/form-questions';
import { fields, items, parse, text, type Fields } from '../../../records/json-fields';
import { PERMISSION, QUESTION } from '../../common';
import { permissionRequest, questionRequest } from './requests';
import { sessionOf, type Session, type Store, type StoredMessage } from './session-store';

const TIMEOUT_MS = 2000;
const STATE_EVENT =
  /^data: .{0,100}"type":"(?:session\.(?:status|updated)|permission\.|question\.)/;

export class Api implements Store {
  /** The sessions that its events have shown at work, latest last. */
  readonly worked = new Set<string>();
  private events: 'closed' | 'opening' | 'open' = 'closed';
  private requests = new Map<unknown, NativeRequest>();

  constructor(readonly name: string) {}

  async sessions(): Promise<Session[]> {
    return items(await this.call('/session')).map((row) =>
      sessionOf(row, row.parentID, fields(row.time).created),
    );
  }

  async messages(session: string, limit: number | null): Promise<StoredMessage[]> {
    const path = `/session/${encodeURIComponent(session)}/message${limit ? `?limit=${limit}` : ''}`;
    return items(await this.call(path)).map(({ info, parts }) => ({
      info: fields(info),
      parts: items(parts),
    }));
  }

  /** Of the whole process. A session that waits for the person is listed as busy. */
  async status(): Promise<{ status: NativeStatus; busy: string[] }> {
    const isPushed = this.events === 'open';
    const [sessions, permissions, questions] = await Promise.all(
      ['/session/status', '/permission', '/question'].map((path) => this.call(path)),
    );
    const busy = Object.entries(fields(sessions)).filter(([, one]) => fields(one).type !== 'idle');
    for (const [id] of busy) this.noteWork(id);
    const retry = busy.map(([, one]) => fields(one)).find(({ type }) => type === 'retry');
    const asked = items(permissions).length ? PERMISSION : items(questions).length && QUESTION;
    const requests = await this.frontRequests([...items(permissions), ...items(questions)]);
    const said: Pick<NativeStatus, 'state' | 'reason' | 'dialog' | 'requests'> = asked
      ? { state: 'blocked', ...asked, requests }
      : retry
        ? { state: 'retrying', reason: preview(text(retry.message) ?? '') || null }
        : { state: busy.length > 0 ? 'working' : 'idle', reason: null };
    return {
      status: { ...said, sure: true, isPushed, evidence: `${this.name}: ${said.state}` },
      busy: busy.map(([id]) => id),
    };
  }

  /** Calls `changed` at each change of state, and when the stream of events opens or ends. */
  listen({ changed, signal }: { changed: () => void; signal: AbortSignal }): void {
    if (this.events !== 'closed') return;
    this.events = 'opening';
    const request = get(`${this.name}/event`, { signal }, (response) => {
      if (response.statusCode !== 200) return void response.resume();
      const lines = createInterface(response).on('error', () => undefined);
      lines.on('line', (line) => {
        if (this.events === 'open' && !STATE_EVENT.test(line)) return;
        this.events = 'open';
        const { sessionID, status } = fields(parse(line.slice('data:'.length)).properties);
        if (fields(status).type === 'busy') this.noteWork(String(sessionID));
        changed();
      });
    });
    request.on('error', () => undefined);
    request.on('close', () => (this.events = 'closed'));
  }

  async answer({ id, body, deniesOthers = 0 }: NativeRequest, answer: Answer): Promise<boolean> {
    const route = body.form === 'questions' ? '/question' : '/permission';
    const open = items(await this.call(route));
    const asked = open.find((one) => one.id === id);
    if (asked === undefined) throw new Error('That request is no longer open.');
    const send = (verb: string, reply: Fields): Promise<boolean> =>
      this.call(`${route}/${encodeURIComponent(id)}/${verb}`, reply).then(() => true);

    if (body.form === 'questions') {
      const answers = chosenLabels(body.questions, answer);
      if (answers) return send('reply', { answers });
      return (
        answer.by === 'effect' && answer.effect === 'deny' && !answer.text && send('reject', {})
      );
    }
    if (answer.by !== 'effect') return false;
    if (answer.effect === 'allow') return !answer.text && send('reply', { reply: 'once' });
    if (rejectedWith(asked, open) > deniesOthers) {
      throw new Error('It has asked for more since, which would be denied too. Nothing was sent.');
    }
    return send('reply', { reply: 'reject', message: answer.text || undefined });
  }

  private noteWork(session: string): void {
    this.worked.delete(session);
    this.worked.add(session);
  }

  /** A session shows its oldest permission, and a question only when it has no permission open. */
  private async frontRequests(open: Fields[]): Promise<NativeRequest[]> {
    const front = open.filter(
      (one) => one === open.find(({ sessionID }) => sessionID === one.sessionID),
    );
    const requests = await Promise.all(
      front.map(async (one) => this.requests.get(one.id) ?? (await this.requestOf(one))),
    );
    this.requests = new Map(requests.flatMap((one) => (one.isExact ? [[one.id, one]] : [])));
    return requests.map((one, at) => ({ ...one, deniesOthers: rejectedWith(front[at], open) }));
  }

  /** A permission lacks the arguments of its call, which are in the message that made it. */
  private async requestOf(asked: Fields): Promise<NativeRequest> {
    if (asked.questions) return questionRequest(asked);
    const { messageID, callID } = fields(asked.tool);
    const [session, message] = [asked.sessionID, messageID].map((id) =>
      encodeURIComponent(String(id)),
    );
    const made = callID
      ? await this.call(`/session/${session}/message/${message}`).catch(() => null)
      : null;
    return permissionRequest(
      asked,
      items(fields(made).parts).find((part) => part.callID === callID),
    );
  }

  private async call(path: string, body?: Fields): Promise<unknown> {
    const response = await fetch(this.name + path, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      headers: { 'content-type': 'application/json' },
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new Error(`${this.name}${path} answered ${response.status}`);
    return response.json();
  }
}

/** A rejection, with or without a message, also rejects the session's other permissions. */
function rejectedWith(asked: Fields | undefined, open: Fields[]): number {
  const permissions = open.filter((one) => !one.questions && one.sessionID === asked?.sessionID);
  return Math.max(0, permissions.length - 1);
}
