import { randomBytes } from 'node:crypto';
import {
  listen,
  withFaults,
  type Fault as HttpFault,
  type LoggedRequest,
  type Reply,
} from '@berth/connector-kit/test-server';
import { startKubernetesServer } from '@berth/kubernetes/test-server';
import { Cloud } from './cloud.js';
import type { Behaviour, TestCluster } from './cluster.js';
import { demoCluster } from './demo-cluster.js';
import { toHttpFault, type CallName, type Fault } from './faults.js';
import { authenticationProblem, type Account } from './gateway.js';
import { Kubelets } from './kubelet.js';
import { cceError, gatewayError } from './reply.js';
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
  const faults: HttpFault[] = [];
  const calls: CallName[] = [];
  const late: LoggedRequest[] = [];
  const clock = () => Date.now() + (behaviour.clockSkewSeconds ?? 0) * 1000;

  function refusalAtGateway(request: LoggedRequest): Reply | undefined {
    const problem = authenticationProblem(request, account, clock(), behaviour.signatureSeconds);
    if (!problem) return undefined;
    return gatewayError(401, 'APIGW.0301', `Incorrect IAM authentication information: ${problem}`);
  }

  async function replyTo(request: LoggedRequest): Promise<Reply | undefined> {
    const refusal = refusalAtGateway(request);
    if (refusal) return refusal;
    const route = routes.find(request);
    if (!route) return cceError(404, 'CCE.01404001', 'Resource not found');
    calls.push(route.call);
    return withFaults(faults, { ...request, path: route.call }, () => route.run());
  }

  const { url, requests, close } = await listen({
    now: clock,
    async answer(request) {
      const reply = await replyTo(request);
      const common = { 'content-type': 'application/json', 'x-request-id': randomId(16) };
      return reply && { ...reply, headers: { ...common, ...reply.headers } };
    },
  });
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
    requests,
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
    fail: (fault: Fault) => void faults.push(toHttpFault(fault, late)),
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
      await Promise.all([close(), kubernetes.close()]);
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;
