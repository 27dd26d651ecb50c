import { setTimeout as sleep } from 'node:timers/promises';
import {
  listen,
  withFaults,
  type Fault,
  type Listener,
  type LoggedRequest as Request,
  type Reply,
} from '@berth/connector-kit/test-server';
import { messageOf } from '@berth/sdk';
import pLimit from 'p-limit';
import { createAccount, type Credentials } from './account.js';
import { defaultAcl, type Acl } from './acl.js';
import {
  nodeNamed,
  type Backend,
  type TestDiskMove,
  type TestMigration,
  type TestReboot,
  type TestServerOptions,
} from './backend.js';
import type { TestCluster } from './cluster.js';
import { demoCluster } from './demo-cluster.js';
import { HANDLERS } from './handlers.js';
import { verifyParameters, type Values } from './parameters.js';
import { takeDown } from './reboot.js';
import { asPveproxySends, Refusal, success } from './reply.js';
import { parseBody, route } from './request.js';
import { clusterBehind } from './saved-rows.js';
import { Tasks } from './tasks.js';
import { Timeline } from './timeline.js';

const API_ROOT = '/api2/json';

export interface LoggedRequest extends Request {
  /** Of a call that moves a guest or a disk. */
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
  /** Each time that a node went down, oldest first. */
  readonly reboots: TestReboot[];
  /** As `reboot` on the node does. It returns while the node is still up. */
  reboot(node: string): void;
  /** The same for disks. */
  readonly diskMoves: TestDiskMove[];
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
    if (/\/(migrate|move_\w+)$/.test(endpoint)) request.parameters = values;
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
  const account = createAccount(options);
  const timeline = new Timeline(options.clockSkewMs ?? 0);
  const activity = {
    timeline,
    tasks: new Tasks(timeline),
    migrations: [],
    reboots: [],
    diskMoves: [],
    startedAt: Date.now(),
  };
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
    ...account.credentials,
    cluster,
    acl,
    faults,
    migrations: backend.migrations,
    reboots: backend.reboots,
    reboot: (node) => takeDown(nodeNamed(node, backend), 'reboot', backend),
    diskMoves: backend.diskMoves,
    revokeTickets: () => account.tickets.clear(),
    close() {
      timeline.stop();
      return listener.close();
    },
  };
}
