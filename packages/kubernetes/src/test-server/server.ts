import { randomUUID } from 'node:crypto';
import {
  listen,
  withFaults,
  type Fault,
  type Listener,
  type LoggedRequest,
  type Reply,
} from '@berth/connector-kit/test-server';
import { messageOf } from '@berth/sdk';
import type {
  AttachmentObject,
  BudgetObject,
  ClaimObject,
  CsiNodeObject,
  DaemonSetObject,
  Metadata,
  NodeObject,
  PodObject,
  StorageClassObject,
  VolumeObject,
} from '../api/objects.js';
import { bindPending } from './binder.js';
import { evictPod, patchObject } from './changes.js';
import { failure } from './failure.js';

export type { Reply as TestReply };

export interface TestRequest {
  readonly method: string;
  readonly path: string;
  readonly query: URLSearchParams;
  readonly body: unknown;
}

/** Change any of these while the server runs. */
export interface KubernetesServerSettings {
  token: string;
  nodes: NodeObject[];
  pods: PodObject[];
  daemonSets: DaemonSetObject[];
  budgets: BudgetObject[];
  volumes: VolumeObject[];
  claims: ClaimObject[];
  storageClasses: StorageClassObject[];
  csiNodes: CsiNodeObject[];
  attachments: AttachmentObject[];
  /** Calls on these resources, such as `pods`, get 403. */
  forbidden: string[];
  /** The most items on a page, whatever the client asks for. */
  pageSize: number;
  /** Whether waiting pods go to nodes with room, each time the nodes or pods are listed. */
  bind: boolean;
  faults: Fault[];
  /** Sees each permitted request first, to serve other resources or a fault. */
  intercept?: (request: TestRequest) => Reply | undefined | Promise<Reply | undefined>;
}

export interface KubernetesServer extends KubernetesServerSettings, Listener {}

const FIELDS: Record<string, (item: { metadata: Metadata }) => string | undefined> = {
  'metadata.name': ({ metadata }) => metadata.name,
  'metadata.namespace': ({ metadata }) => metadata.namespace ?? 'default',
  'spec.nodeName': (pod) => (pod as PodObject).spec.nodeName,
  'status.phase': (pod) => (pod as PodObject).status?.phase,
};

/** It heeds a selector of one equality. */
function selected(items: readonly { metadata: Metadata }[], query: URLSearchParams) {
  const [, field = '', value] = /^([\w.]+)=([^,]*)$/.exec(query.get('fieldSelector') ?? '') ?? [];
  const valueOf = FIELDS[field];
  return valueOf ? items.filter((item) => valueOf(item) === value) : items;
}

function change(state: KubernetesServerSettings, method: string, path: string, body: unknown) {
  const [, nodeName] = /^\/api\/v1\/nodes\/([^/]+)$/.exec(path) ?? [];
  if (method === 'PATCH' && nodeName)
    return patchObject(
      state.nodes.find(({ metadata }) => metadata.name === nodeName),
      body,
    );
  if (method === 'POST' && path.endsWith('/eviction')) return evictPod(state, body);
  if (method !== 'POST' || !path.endsWith('/selfsubjectaccessreviews'))
    return failure(405, 'the method is not allowed');
  const { spec } = body as { spec: { resourceAttributes: Record<string, string> } };
  const { resource, subresource } = spec.resourceAttributes;
  const allowed = !state.forbidden.some((name) => name === resource || name === subresource);
  return { status: 201, body: { status: { allowed } } };
}

function listReply(items: readonly unknown[], query: URLSearchParams, pageSize: number): Reply {
  const start = Number(query.get('continue'));
  const end = start + Math.min(Number(query.get('limit')) || Infinity, pageSize);
  const metadata = end < items.length ? { continue: String(end) } : {};
  return { status: 200, body: { kind: 'List', metadata, items: items.slice(start, end) } };
}

async function answer(state: KubernetesServerSettings, incoming: LoggedRequest): Promise<Reply> {
  if (incoming.headers.authorization !== `Bearer ${state.token}`) {
    return failure(401, 'Unauthorized');
  }
  const { method, path } = incoming;
  const query = new URLSearchParams(incoming.query);
  const refused = state.forbidden.find((resource) => path.split('/').includes(resource));
  if (refused) return failure(403, `${refused} is forbidden`);
  const body: unknown = JSON.parse(incoming.body || 'null');
  const intercepted = await state.intercept?.({ method, path, query, body });
  if (intercepted) return intercepted;

  if (method !== 'GET') return change(state, method, path, body);
  if (path === '/version') return { status: 200, body: { gitVersion: 'v1.34.0' } };
  const items = {
    '/api/v1/nodes': state.nodes,
    '/api/v1/pods': state.pods,
    '/api/v1/persistentvolumes': state.volumes,
    '/api/v1/persistentvolumeclaims': state.claims,
    '/apis/storage.k8s.io/v1/storageclasses': state.storageClasses,
    '/apis/storage.k8s.io/v1/csinodes': state.csiNodes,
    '/apis/storage.k8s.io/v1/volumeattachments': state.attachments,
    '/apis/apps/v1/daemonsets': state.daemonSets,
    '/apis/policy/v1/poddisruptionbudgets': state.budgets,
  }[path];
  if (!items) return failure(404, 'the server could not find the requested resource');
  if (state.bind && !query.has('continue')) bindPending(state.nodes, state.pods);
  for (const { metadata } of items) {
    metadata.uid ??= randomUUID();
    metadata.resourceVersion ??= randomUUID();
  }
  return listReply(selected(items, query), query, state.pageSize);
}

/** A stand-in for the part of the Kubernetes API that Berth uses, on loopback. */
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
    claims: [],
    storageClasses: [],
    csiNodes: [],
    attachments: [],
    forbidden: [],
    pageSize: Infinity,
    bind: false,
    faults: [],
    ...settings,
  };
  const reply = (request: LoggedRequest) =>
    answer(state, request).catch((error: unknown) => failure(500, messageOf(error)));
  const serve = (request: LoggedRequest) => withFaults(state.faults, request, () => reply(request));
  return Object.assign(state, await listen({ answer: serve }));
}
