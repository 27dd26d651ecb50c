import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, {
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@berth/sdk';
import { defaultAcl, type TestAcl } from './acl.js';
import type { TestCluster } from './cluster.js';
import { demoCluster } from './demo-cluster.js';
import { takeFault, type Fault } from './faults.js';
import { Refusal } from './refusal.js';
import { answer, type Call } from './routes.js';
import { advance } from './scheduler.js';
import { Simulation } from './simulation.js';

const MAX_LOGGED_REQUESTS = 1000;

export interface TestServerOptions {
  /** Default: the demo cluster. */
  readonly cluster?: TestCluster;
  /** Default: node write, and read-job everywhere. */
  readonly acl?: TestAcl;
  /** PEM. With `ca` it demands a client certificate. Left out, it serves plain HTTP. */
  readonly tls?: { readonly key: string; readonly cert: string; readonly ca?: string };
  /** Default 0: any free port. */
  readonly port?: number;
  /** A Unix socket to listen on instead. */
  readonly socketPath?: string;
  /** How long a task takes to start or to stop. Default 1000. */
  readonly stepMs?: number;
}

export interface LoggedRequest {
  readonly method: string;
  /** Below /v1. */
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

/** `cluster`, `acl` and `faults` may be changed in place at any time. */
export interface TestServer {
  readonly url: string;
  readonly token: string;
  readonly cluster: Simulation;
  readonly acl: TestAcl;
  readonly faults: Fault[];
  /** The last 1,000, oldest first. */
  readonly requests: LoggedRequest[];
  /** Moves the cluster's clock ahead. */
  skip(seconds: number): void;
  close(): Promise<void>;
}

/** Starts a stand-in for Nomad's HTTP API, on loopback. */
export async function startTestServer(options: TestServerOptions = {}): Promise<TestServer> {
  const { tls, socketPath, acl = defaultAcl(), stepMs = 1000 } = options;
  let skippedMs = 0;
  const cluster = new Simulation(
    options.cluster ?? demoCluster(),
    () => Date.now() + skippedMs,
    stepMs,
  );
  const token = randomUUID();
  const faults: Fault[] = [];
  const requests: LoggedRequest[] = [];

  function rightsOf(given: unknown): TestAcl {
    if (given === token || acl.kind === 'disabled') return acl;
    if (given === undefined) return { kind: 'client', policies: {} };
    throw new Refusal(403, 'Permission denied');
  }

  function replyTo(request: LoggedRequest): Pick<Fault, 'status' | 'headers' | 'body'> {
    try {
      advance(cluster);
      const call: Call = {
        cluster,
        acl: rightsOf(request.headers['x-nomad-token']),
        query: new URLSearchParams(request.query),
        body: JSON.parse(request.body || '{}') as Call['body'],
        headers: { 'content-type': 'application/json' },
      };
      const body = JSON.stringify(answer(request.method, request.path, call));
      return { status: 200, headers: call.headers, body };
    } catch (error) {
      return { status: error instanceof Refusal ? error.status : 500, body: messageOf(error) };
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url!, 'http://localhost');
    const logged: LoggedRequest = {
      method: request.method!,
      path: url.pathname.replace(/^\/v1/, ''),
      query: Object.fromEntries(url.searchParams),
      headers: request.headers,
      body: await text(request),
    };
    if (requests.push(logged) > MAX_LOGGED_REQUESTS) requests.shift();

    const fault = takeFault(faults, logged);
    if (fault?.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
    fault?.before?.();
    if (fault?.connection === 'hang') return;
    if (fault?.connection === 'lose-reply') replyTo(logged);
    if (fault?.connection) return void response.destroy();
    const { status, headers, body } = fault?.status ? fault : replyTo(logged);
    const date = new Date(cluster.now()).toUTCString();
    response.writeHead(status!, { date, ...headers }).end(body);
  }

  const server = tls
    ? https.createServer({ ...tls, requestCert: tls.ca !== undefined })
    : http.createServer();
  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    serve(request, response).catch(() => response.destroy());
  });
  const place = socketPath ? { path: socketPath } : { host: '127.0.0.1', port: options.port ?? 0 };
  await once(server.listen(place), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    url: socketPath ? `unix://${socketPath}` : `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    token,
    cluster,
    acl,
    faults,
    requests,
    skip(seconds) {
      advance(cluster);
      skippedMs += seconds * 1000;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
