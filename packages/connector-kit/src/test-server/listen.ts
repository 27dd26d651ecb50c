import { once } from 'node:events';
import http, {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

const MAX_LOGGED_REQUESTS = 1000;

export interface ListenOptions {
  /** PEM. With `ca` it demands a client certificate. Left out, it serves plain HTTP. */
  readonly tls?: { readonly key: string; readonly cert: string; readonly ca?: string };
  /** Default 0: any free port. */
  readonly port?: number;
  /** A Unix socket to listen on instead. */
  readonly socketPath?: string;
}

export interface LoggedRequest {
  readonly method: string;
  /** The path and query as they were sent. */
  readonly target: string;
  /** Below the API's root, and without the query. */
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
  /** Absent until it is answered. */
  status?: number;
}

export interface Reply {
  readonly status: number;
  /** The text of the status line. */
  readonly reason?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Anything but a string or a buffer is sent as JSON. */
  readonly body?: string | object;
}

export interface TestApi {
  /** The start of every path, such as `/v1`. */
  readonly root?: string;
  /** The server's clock, for the `Date` header. */
  readonly now?: () => number;
  /** Without a reply, the connection is dropped. `gone` aborts when the client hangs up. */
  answer(request: LoggedRequest, gone: AbortSignal): Promise<Reply | undefined>;
}

export interface Listener {
  readonly url: string;
  /** The last 1,000, oldest first. */
  readonly requests: LoggedRequest[];
  close(this: void): Promise<void>;
}

function write(response: ServerResponse, { status, reason, headers, body = '' }: Reply): void {
  const isJson = typeof body !== 'string' && !Buffer.isBuffer(body);
  const content = isJson ? JSON.stringify(body) : body;
  response.writeHead(status, reason?.replace(/[^ -~]/g, '?'), {
    ...(isJson && { 'content-type': 'application/json' }),
    'content-length': Buffer.byteLength(content),
    ...headers,
  });
  response.end(content);
}

/** Serves a stand-in for a backend's API, on loopback. */
export async function listen(api: TestApi, options: ListenOptions = {}): Promise<Listener> {
  const { root = '', now = () => Date.now() } = api;
  const { tls, socketPath, port = 0 } = options;
  const requests: LoggedRequest[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    const { method = '', url: target = '', headers } = incoming;
    const { pathname, searchParams } = new URL(target, 'http://localhost');
    const path = pathname.startsWith(root) ? pathname.slice(root.length) : pathname;
    const query = Object.fromEntries(searchParams);
    const request: LoggedRequest = {
      method,
      target,
      path,
      query,
      headers,
      body: await text(incoming),
    };
    if (requests.push(request) > MAX_LOGGED_REQUESTS) requests.shift();
    const reply = await api.answer(request, gone.signal);
    if (!reply) return void response.destroy();
    request.status = reply.status;
    write(response.setHeader('date', new Date(now()).toUTCString()), reply);
  }

  const server = tls
    ? https.createServer({ ...tls, requestCert: tls.ca !== undefined })
    : http.createServer();
  server.on('request', (incoming: IncomingMessage, response: ServerResponse) => {
    serve(incoming, response).catch(() => response.destroy());
  });
  await once(
    server.listen(socketPath ? { path: socketPath } : { host: '127.0.0.1', port }),
    'listening',
  );
  const origin = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: socketPath ? `unix://${socketPath}` : origin,
    requests,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
