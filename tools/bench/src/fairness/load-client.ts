// A client that parses nothing, so that it takes as little of the machine as it can.
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'undici';
import { headersFor } from '../api.js';

const HOLD_MS = 2000;
const OPERATIONS_PER_SOCKET = 100;

/** Errors come first in a reply. */
const codeIn = (start: Buffer) =>
  /^\{"errors":.*?"code":"(\w+)"/.exec(start.toString('utf8', 0, 2000))?.[1];

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

/** Each call says how its request ended. */
export function loadClient(url: string, token: string) {
  async function send(path: string, operation?: object): Promise<IncomingMessage> {
    const method = operation ? 'POST' : 'GET';
    const sent = request(new URL(path, url), { method, headers: headersFor(token), agent: false });
    sent.end(operation && JSON.stringify(operation));
    return ((await once(sent, 'response')) as [IncomingMessage])[0];
  }

  async function read(path: string, operation?: object): Promise<string> {
    let [bytes, code]: [number, string?] = [0];
    for await (const chunk of (await send(path, operation)) as AsyncIterable<Buffer>) {
      if (bytes === 0) code = codeIn(chunk);
      bytes += chunk.length;
    }
    return code ?? `answered with ${megabytes(bytes)}`;
  }

  /** Sends them all, and keeps their connections for a while after the last reply has begun. */
  async function leaveUnread(count: number, path: string, operation?: object): Promise<string[]> {
    const replies = await Promise.all(Array.from({ length: count }, () => send(path, operation)));
    await sleep(HOLD_MS);
    return replies.map((reply) => {
      const code = codeIn((reply.read() as Buffer | null) ?? Buffer.alloc(0));
      const length = reply.headers['content-length'];
      reply.destroy();
      return code ?? `left unread${length ? ` with ${megabytes(Number(length))}` : ''}`;
    });
  }

  /** Opens them all, and keeps them for a while. */
  async function subscribe(count: number, query: string): Promise<string[]> {
    const refusals: string[] = [];
    const sockets = Array.from({ length: count / OPERATIONS_PER_SOCKET }, () => {
      const socket = new WebSocket(url.replace('http', 'ws'), 'graphql-transport-ws');
      const say = (message: object) => socket.send(JSON.stringify(message));
      socket.onopen = () =>
        say({ type: 'connection_init', payload: { authorization: `Bearer ${token}` } });
      socket.onmessage = ({ data }) => {
        const code = /"code":"(\w+)"/.exec(data as string)?.[1];
        if (code) refusals.push(code);
        if (!(data as string).includes('connection_ack')) return;
        for (let id = 0; id < OPERATIONS_PER_SOCKET; id++)
          say({ type: 'subscribe', id: String(id), payload: { query } });
      };
      return socket;
    });
    await sleep(2 * HOLD_MS);
    for (const socket of sockets) socket.close();
    return [...Array<string>(count - refusals.length).fill('open'), ...refusals];
  }

  return { read, leaveUnread, subscribe };
}
