import { setTimeout as sleep } from 'node:timers/promises';
import {
  listen,
  withFaults,
  type Fault,
  type Listener,
  type ListenOptions,
  type LoggedRequest as Request,
  type Reply,
} from '@berth/connector-kit/test-server';
import { messageOf } from '@berth/sdk';
import pLimit from 'p-limit';
import { Account, type Credentials } from './account.js';
import { defaultAcl, type Acl } from './acl.js';
import type { Backend } from './backend.js';
import type { TestCluster } from './cluster.js';
import { demoCluster } from './demo-cluster.js';
import { HaManager } from './ha-manager.js';
import { HANDLERS } from './handlers.js';
import { Moves, type TestMigration } from './moves.js';
import { verifyParameters, type Values } from './parameters.js';
import { asPveproxySends, Refusal, success } from './reply.js';
import { parseBody, route } from './request.js';
import type { Row } from './rows.js';
import { clusterBehind } from './saved-rows.js';
import { Tasks } from './tasks.js';
import { Timeline } from './timeline.js';

const API_ROOT = '/api2/json';

export interface TestServerOptions extends Partial<Credentials>, ListenOptions {
  /** Default: the demo cluster. */
  readonly cluster?: TestCluster;
  /** Rows of `/cluster/resources` to serve instead. */
  readonly resources?: readonly Row[];
  /** Default 9. */
  readonly version?: 8 | 9;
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

export interface LoggedRequest extends Request {
  /** Of a migrate call. */
  parameters?: Values;
}

/** `cluster`, `acl` and `faults` may be changed in place at any time. */
export interface TestServer extends Credentials, Listener {
  readonly cluster: TestCluster;
  readonly acl: Acl;
  readonly faults: Fault[];
  readonly requests: LoggedRequest[];
  /** The last 1,000 moves that began, oldest first. */
  readonly migrations: TestMigration[];
  revokeTickets(): void;
}

function answer(request: LoggedRequest, backend: Backend): Reply {
  try {
    const { method, target, path, query } = request;
    const inBody = parseBody(request);
    if (!target.startsWith(`${API_ROOT}/`)) throw new Refusal(501, 'no such file');
    const caller = path === '/access/ticket' ? '' : backend.account.authenticate(request);
    const { endpoint, inPath } = route(method, path, backend.version);
    const values = { ...query, ...inBody, ...inPath };
    if (endpoint.endsWith('/migrate')) request.parameters = values;
    verifyParameters(endpoint, values);
    backend.timeline.advance();
    return success(HANDLERS[endpoint](values, backend, caller));
  } catch (error) {
    return (error instanceof Refusal ? error : new Refusal(500, messageOf(error))).toReply();
  }
}

/** Starts a stand-in for the Proxmox VE API, on loopback. */
export async function startTestServer(options: TestServerOptions = {}): Promise<TestServer> {
  const { resources, version = 9, acl = defaultAcl(), unauthorizedDelayMs = 3000 } = options;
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
  const worker = pLimit(options.workers ?? Infinity);

  async function serve(request: LoggedRequest, gone: AbortSignal) {
    const reply = await worker(() =>
      withFaults(faults, request, () => answer(request, backend), gone),
    );
    if (reply?.status === 401) await sleep(unauthorizedDelayMs, undefined, { signal: gone });
    return reply && asPveproxySends(reply, request);
  }
  const listener = await listen(
    { root: API_ROOT, now: () => timeline.now(), answer: serve },
    options,
  );

  return {
    ...listener,
    token: account.token,
    username: account.username,
    password: account.password,
    cluster,
    acl,
    faults,
    migrations: moves.history,
    revokeTickets: () => account.revokeTickets(),
    close() {
      timeline.stop();
      return listener.close();
    },
  };
}
