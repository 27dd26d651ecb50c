import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@berth/sdk';
import pLimit from 'p-limit';
import { Account, type Credentials } from './account.js';
import { defaultAcl, type Acl } from './acl.js';
import type { Backend } from './backend.js';
import type { TestCluster } from './cluster.js';
import { demoCluster } from './demo-cluster.js';
import { takeFault, type Fault } from './faults.js';
import { HaManager } from './ha-manager.js';
import { HANDLERS } from './handlers.js';
import { Moves, type TestMigration } from './moves.js';
import { verifyParameters, type Values } from './parameters.js';
import { Refusal, send, success, type Reply } from './reply.js';
import { readBody, route } from './request.js';
import type { Row } from './rows.js';
import { clusterBehind } from './saved-rows.js';
import { Tasks } from './tasks.js';
import { Timeline } from './timeline.js';

const API_ROOT = '/api2/json';
const MAX_LOGGED_REQUESTS = 1000;

export interface TestServerOptions extends Partial<Credentials> {
  /** Default: the demo cluster. */
  readonly cluster?: TestCluster;
  /** Rows of `/cluster/resources` to serve instead. */
  readonly resources?: readonly Row[];
  /** Default 9. */
  readonly version?: 8 | 9;
  /** PEM. Left out, it serves plain HTTP. */
  readonly tls?: { readonly key: string; readonly cert: string };
  /** Default 0: any free port. */
  readonly port?: number;
  /** Default: an auditor on `/` who may also migrate. */
  readonly acl?: Acl;
  /** Makes a password login owe a second factor. */
  readonly secondFactor?: boolean;
  /** Default 3000. */
  readonly unauthorizedDelayMs?: number;
  readonly numbersAsStrings?: boolean;
  /** How many requests are served at once, while the rest queue. Default: no limit. */
  readonly workers?: number;
  /** How long a move takes. Default 1500. */
  readonly migrationMs?: number;
  /** How long creating or cloning a VM takes. Default 0. */
  readonly creationMs?: number;
  /** How long HA takes to act on a request, and to notice a move's end. Default 500. */
  readonly haRoundMs?: number;
  /** How far the cluster's clock is ahead of this process's. Default 0. */
  readonly clockSkewMs?: number;
}

export interface LoggedRequest {
  readonly method: string;
  /** Below /api2/json and without the query. */
  readonly path: string;
  /** Of a migrate call. */
  parameters?: Values;
  /** Absent until it is answered. */
  status?: number;
}

/** `cluster`, `acl` and `faults` may be changed in place at any time. */
export interface TestServer extends Credentials {
  readonly url: string;
  readonly cluster: TestCluster;
  readonly acl: Acl;
  readonly faults: Fault[];
  /** The last 1,000, oldest first. */
  readonly requests: LoggedRequest[];
  /** The last 1,000 moves that began, oldest first. */
  readonly migrations: TestMigration[];
  revokeTickets(): void;
  close(): Promise<void>;
}

async function answer(
  request: IncomingMessage,
  url: URL,
  backend: Backend,
  logged: LoggedRequest,
): Promise<Reply> {
  try {
    const inBody = await readBody(request);
    if (!url.pathname.startsWith(`${API_ROOT}/`)) throw new Refusal(501, 'no such file');
    const path = url.pathname.slice(API_ROOT.length);
    const caller = path === '/access/ticket' ? '' : backend.account.authenticate(request);
    const { endpoint, inPath } = route(request.method!, path, backend.version);
    const values = { ...Object.fromEntries(url.searchParams), ...inBody, ...inPath };
    if (endpoint.endsWith('/migrate')) logged.parameters = values;
    verifyParameters(endpoint, values);
    backend.timeline.advance();
    return success(HANDLERS[endpoint](values, backend, caller));
  } catch (error) {
    return (error instanceof Refusal ? error : new Refusal(500, messageOf(error))).toReply();
  }
}

/** Starts a stand-in for the Proxmox VE API, on loopback. */
export async function startTestServer(options: TestServerOptions = {}): Promise<TestServer> {
  const { resources, tls, version = 9, acl = defaultAcl(), unauthorizedDelayMs = 3000 } = options;
  const cluster = options.cluster ?? (resources ? clusterBehind(resources) : demoCluster());
  const account = new Account(options);
  const { migrationMs = 1500, haRoundMs = 500, clockSkewMs = 0 } = options;
  const timeline = new Timeline(clockSkewMs);
  const tasks = new Tasks(timeline);
  const moves = new Moves(cluster, timeline, tasks, migrationMs);
  const ha = new HaManager(cluster, timeline, moves, haRoundMs);
  const activity = { timeline, tasks, moves, ha, startedAt: Date.now() };
  const backend: Backend = { ...options, ...activity, cluster, version, acl, account };
  const faults: Fault[] = [];
  const requests: LoggedRequest[] = [];
  const worker = pLimit(options.workers ?? Infinity);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url!, 'http://localhost');
    const logged: LoggedRequest = {
      method: request.method!,
      path: url.pathname.replace(API_ROOT, ''),
    };
    if (requests.push(logged) > MAX_LOGGED_REQUESTS) requests.shift();
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    const { signal } = gone;

    const fault = takeFault(faults, logged.method, logged.path);
    const reply = await worker(async () => {
      signal.throwIfAborted();
      if (fault?.delayMs) await sleep(fault.delayMs, undefined, { signal });
      if (fault?.connection === 'hang') await once(signal, 'abort');
      if (fault?.connection === 'lose-reply') await answer(request, url, backend, logged);
      if (fault?.connection) return undefined;
      return fault?.status
        ? { ...fault, status: fault.status }
        : answer(request, url, backend, logged);
    });
    if (!reply) return void response.destroy();
    if (reply.status === 401) await sleep(unauthorizedDelayMs, undefined, { signal });
    logged.status = reply.status;
    response.setHeader('date', new Date(timeline.now()).toUTCString());
    send(request, response, reply);
  }

  const server = tls ? https.createServer(tls) : http.createServer();
  server.keepAliveTimeout = 5000;
  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    serve(request, response).catch(() => response.destroy());
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');

  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token: account.token,
    username: account.username,
    password: account.password,
    cluster,
    acl,
    faults,
    requests,
    migrations: moves.history,
    revokeTickets: () => account.revokeTickets(),
    close: () =>
      new Promise((resolve) => {
        timeline.stop();
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
