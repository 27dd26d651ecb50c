import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { messageOf } from '@berth/sdk';
import type {
  BudgetObject,
  DaemonSetObject,
  NodeObject,
  PodObject,
  VolumeObject,
} from '../objects.js';
import { bindPending } from './binder.js';

export interface TestRequest {
  readonly method: string;
  readonly path: string;
  readonly query: URLSearchParams;
  readonly body: unknown;
}

export interface TestReply {
  readonly status: number;
  readonly body: unknown;
  readonly headers?: Readonly<Record<string, string>>;
}

/** Change any of these while the server runs. */
export interface KubernetesServerSettings {
  token: string;
  nodes: NodeObject[];
  pods: PodObject[];
  daemonSets: DaemonSetObject[];
  budgets: BudgetObject[];
  volumes: VolumeObject[];
  /** Calls on these resources, such as `pods`, get 403. */
  forbidden: string[];
  /** The most items on a page, whatever the client asks for. */
  pageSize: number;
  /** Whether waiting pods go to nodes with room, each time the nodes or pods are listed. */
  bind: boolean;
  /** Sees each permitted request first, to serve other resources or a fault. */
  intercept?: (request: TestRequest) => TestReply | undefined | Promise<TestReply | undefined>;
}

export interface KubernetesServer extends KubernetesServerSettings {
  readonly url: string;
  close(): Promise<void>;
}

export const failure = (status: number, message: string): TestReply => ({
  status,
  body: { kind: 'Status', status: 'Failure', code: status, message },
});

function listReply(items: readonly unknown[], query: URLSearchParams, pageSize: number): TestReply {
  const start = Number(query.get('continue'));
  const end = start + Math.min(Number(query.get('limit')) || Infinity, pageSize);
  const metadata = end < items.length ? { continue: String(end) } : {};
  return { status: 200, body: { kind: 'List', metadata, items: items.slice(start, end) } };
}

async function answer(state: KubernetesServerSettings, incoming: IncomingMessage) {
  if (incoming.headers.authorization !== `Bearer ${state.token}`) {
    return failure(401, 'Unauthorized');
  }
  const { pathname: path, searchParams: query } = new URL(incoming.url!, 'http://127.0.0.1');
  const refused = state.forbidden.find((resource) => path.split('/').includes(resource));
  if (refused) return failure(403, `${refused} is forbidden`);
  const body: unknown = JSON.parse((await text(incoming)) || 'null');
  const intercepted = await state.intercept?.({ method: incoming.method!, path, query, body });
  if (intercepted) return intercepted;

  if (incoming.method !== 'GET') return failure(405, 'the method is not allowed');
  if (path === '/version') return { status: 200, body: { gitVersion: 'v1.34.0' } };
  const items = {
    '/api/v1/nodes': state.nodes,
    '/api/v1/pods': state.pods,
    '/api/v1/persistentvolumes': state.volumes,
    '/apis/apps/v1/daemonsets': state.daemonSets,
    '/apis/policy/v1/poddisruptionbudgets': state.budgets,
  }[path];
  if (!items) return failure(404, 'the server could not find the requested resource');
  if (state.bind && !query.has('continue')) bindPending(state.nodes, state.pods);
  return listReply(items, query, state.pageSize);
}

/** A stand-in for the part of the Kubernetes API that Berth reads, on loopback. */
export async function startKubernetesServer(
  settings: Partial<KubernetesServerSettings> = {},
): Promise<KubernetesServer> {
  const state: KubernetesServerSettings = {
    token: randomUUID(),
    nodes: [],
    pods: [],
    daemonSets: [],
    budgets: [],
    volumes: [],
    forbidden: [],
    pageSize: Infinity,
    bind: false,
    ...settings,
  };
  const server = createServer((incoming, response) => {
    void answer(state, incoming)
      .catch((error: unknown) => failure(500, messageOf(error)))
      .then(({ status, body, headers }) => {
        response.writeHead(status, { 'content-type': 'application/json', ...headers });
        response.end(JSON.stringify(body));
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  });
}
