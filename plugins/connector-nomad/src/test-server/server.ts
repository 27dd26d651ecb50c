import { randomUUID } from 'node:crypto';
import {
  listen,
  withFaults,
  type Fault,
  type Listener,
  type ListenOptions,
  type LoggedRequest,
  type Reply,
} from '@berth/connector-kit/test-server';
import { messageOf } from '@berth/sdk';
import { defaultAcl, type TestAcl } from './acl.js';
import type { TestCluster } from './cluster.js';
import { demoCluster } from './demo-cluster.js';
import { answer, refuse, type Call } from './routes.js';
import { advance } from './scheduler.js';
import { Simulation } from './simulation.js';

export interface TestServerOptions extends ListenOptions {
  /** Default: the demo cluster. */
  readonly cluster?: TestCluster;
  /** Default: node write, and read-job and list-jobs everywhere. */
  readonly acl?: TestAcl;
  /** How long a task takes to start or to stop. Default 1000. */
  readonly stepMs?: number;
}

/** `cluster`, `acl` and `faults` may be changed in place at any time. */
export interface TestServer extends Listener {
  readonly token: string;
  readonly cluster: Simulation;
  readonly acl: TestAcl;
  readonly faults: Fault[];
  /** Moves the cluster's clock ahead. */
  skip(seconds: number): void;
}

/** Starts a stand-in for Nomad's HTTP API, on loopback. */
export async function startTestServer(options: TestServerOptions = {}): Promise<TestServer> {
  const { acl = defaultAcl(), stepMs = 1000 } = options;
  let skippedMs = 0;
  const cluster = new Simulation(
    options.cluster ?? demoCluster(),
    () => Date.now() + skippedMs,
    stepMs,
  );
  const token = randomUUID();
  const faults: Fault[] = [];

  function rightsOf(given: unknown): TestAcl {
    if (given === token || acl.kind === 'disabled') return acl;
    if (given === undefined) return { kind: 'client', policies: {} };
    return refuse(403, 'Permission denied');
  }

  function replyTo(request: LoggedRequest): Reply {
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
      return { status: (error as Partial<Reply>).status ?? 500, body: messageOf(error) };
    }
  }

  const serve = (request: LoggedRequest) => withFaults(faults, request, () => replyTo(request));
  return {
    ...(await listen({ root: '/v1', now: () => cluster.now(), answer: serve }, options)),
    token,
    cluster,
    acl,
    faults,
    skip(seconds) {
      advance(cluster);
      skippedMs += seconds * 1000;
    },
  };
}
