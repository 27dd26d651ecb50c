import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { startKubernetesServer } from '@berth/kubernetes/test-server';
import { Cloud } from './cloud.js';
import type { Behaviour, TestCluster } from './cluster.js';
import { demoCluster } from './demo-cluster.js';
import { takeOutcome, type CallName, type Fault } from './faults.js';
import { authenticationProblem, type Account, type WireRequest } from './gateway.js';
import { Kubelets } from './kubelet.js';
import { cceError, gatewayError, type Reply } from './reply.js';
import { CLUSTER_ID, PROJECT_ID, Routes } from './routes.js';

export interface TestServerOptions extends Behaviour {
  /** Default: the demo cluster. */
  readonly cluster?: TestCluster;
  /** A node is ready three steps after its order. Default 1000; at 0 only `step` moves time. */
  readonly stepMs?: number;
  /** Which credentials `options` holds. Default `access-key`. */
  readonly login?: 'access-key' | 'temporary-key' | 'token';
}

const randomId = (bytes: number) => randomBytes(bytes).toString('hex');

function write(response: ServerResponse, { status, body = '', headers }: Reply): void {
  const common = { 'content-type': 'application/json', 'x-request-id': randomId(16) };
  response.writeHead(status, { ...common, ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** CCE, ECS and a Kubernetes API on loopback. Ordered nodes join the cluster, and pods bind to them. */
export async function startTestServer(settings: TestServerOptions = {}) {
  const { cluster = demoCluster(), stepMs = 1000, login, ...rest } = settings;
  const behaviour: Behaviour = rest;
  const account: Account = {
    accessKey: randomId(10).toUpperCase(),
    secretKey: randomId(20),
    token: randomId(40),
    ...(login === 'temporary-key' && { securityToken: randomId(40) }),
  };
  const kubernetes = await startKubernetesServer({
    bind: true,
    pods: structuredClone([...(cluster.pods ?? [])]),
    daemonSets: [...(cluster.daemonSets ?? [])],
  });
  const zones = ['a', 'b', 'c'].map((letter) => cluster.region + letter);
  const kubelets = new Kubelets(kubernetes, cluster);
  const cloud = new Cloud(structuredClone(cluster.pools), zones, behaviour, kubelets);
  const routes = new Routes(cloud, cluster.flavors, behaviour);
  const faults: Fault[] = [];
  const calls: CallName[] = [];
  const late: WireRequest[] = [];
  const clock = () => Date.now() + (behaviour.clockSkewSeconds ?? 0) * 1000;

  function refusalAtGateway(request: WireRequest): Reply | undefined {
    const problem = authenticationProblem(request, account, clock(), behaviour.signatureSeconds);
    if (!problem) return undefined;
    return gatewayError(401, 'APIGW.0301', `Incorrect IAM authentication information: ${problem}`);
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', url: target = '', headers } = incoming;
    const request: WireRequest = { method, target, headers, body: await buffer(incoming) };
    response.setHeader('date', new Date(clock()).toUTCString());
    const refusal = refusalAtGateway(request);
    if (refusal) return write(response, refusal);
    const route = routes.find(request);
    if (!route) return write(response, cceError(404, 'CCE.01404001', 'Resource not found'));
    calls.push(route.call);
    const outcome = takeOutcome(faults, route.call) ?? route.run();
    if (typeof outcome !== 'string') return write(response, outcome);
    if (outcome === 'lost-reply') route.run();
    if (outcome === 'late-request') late.push(request);
    if (outcome !== 'silence') response.destroy();
  }

  const server = createServer((incoming, response) => {
    handle(incoming, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const timer = stepMs > 0 ? setInterval(() => cloud.step(), stepMs).unref() : undefined;

  function group(poolName: string, groupName = 'default') {
    const pool = cloud.pools.find(({ spec }) => spec.name === poolName);
    const found = pool?.groups.find(({ name }) => name === groupName);
    if (!found) throw new Error(`The test cluster has no group ${groupName} in pool ${poolName}`);
    return found;
  }

  const { token, ...key } = account;
  return {
    url,
    /** The `cce` connector's options for this server, as written in a configuration file. */
    options: {
      region: cluster.region,
      projectId: PROJECT_ID,
      clusterId: CLUSTER_ID,
      cceEndpoint: url,
      ecsEndpoint: url,
      ...(login === 'token' ? { token } : key),
      kubernetes: { server: kubernetes.url, token: kubernetes.token },
    },
    kubernetes,
    behaviour,
    pools: cloud.pools,
    /** The authenticated calls to CCE and ECS, in order. */
    calls,
    scaleCalls: routes.scaleCalls,
    group,
    fail: (fault: Fault) => void faults.push({ ...fault }),
    clearFaults: () => void faults.splice(0),
    /** Lets the requests that were held up reach the gateway now, and returns their replies' statuses. */
    deliverLate: () =>
      late
        .splice(0)
        .map((request) => (refusalAtGateway(request) ?? routes.find(request)!.run()).status),
    /** Changes a group's target as someone in the console would. */
    resize(poolName: string, groupName: string, by: number): void {
      const found = group(poolName, groupName);
      cloud.setTarget(found, found.target + by);
    },
    /** Ends a group's shortage. A target that it kept is then filled. */
    restock(poolName: string, groupName?: string): void {
      const found = Object.assign(group(poolName, groupName), {
        failure: undefined,
        gaveUp: false,
      });
      found.spec.stock = undefined;
    },
    step(steps = 1): void {
      for (let done = 0; done < steps; done++) cloud.step();
    },
    async close(): Promise<void> {
      clearInterval(timer);
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, kubernetes.close()]);
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
