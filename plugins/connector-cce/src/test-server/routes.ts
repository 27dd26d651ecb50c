import type { LoggedRequest, Reply } from '@berth/connector-kit/test-server';
import type { Cloud } from './cloud.js';
import type { Behaviour, TestFlavor } from './cluster.js';
import { flavorDocument, nodeDocuments, poolDocument } from './documents.js';
import type { CallName } from './faults.js';
import { cceError } from './reply.js';
import { scale, type ScaleCall } from './scale-call.js';

export const PROJECT_ID = '0123456789abcdef0123456789abcdef';
export const CLUSTER_ID = '5e1f0c3a-7b2d-4e68-9a41-0255ac100001';
const CLUSTER = `/api/v3/projects/${PROJECT_ID}/clusters/${CLUSTER_ID}`;
const SCALE_PATH = new RegExp(`^${CLUSTER}/nodepools/([^/]+)/operation/scale$`);
const NODE_PATH = new RegExp(`^${CLUSTER}/nodes/([^/]+)$`);

export interface Route {
  readonly call: CallName;
  run(): Reply;
}

const list = (items: readonly object[], more = {}): Reply => ({
  status: 200,
  body: { kind: 'List', apiVersion: 'v3', items, ...more },
});

/** The calls of CCE and ECS that the connector makes. */
export class Routes {
  readonly scaleCalls: ScaleCall[] = [];
  #lagging: { readonly reply: Reply; reads: number } | undefined;

  constructor(
    private readonly cloud: Cloud,
    private readonly flavors: readonly TestFlavor[],
    private readonly behaviour: Behaviour,
  ) {}

  find({ method, target, body }: LoggedRequest): Route | undefined {
    const { pathname, searchParams: query } = new URL(target, 'http://localhost');
    const poolUid = SCALE_PATH.exec(pathname)?.[1];
    if (method === 'POST' && poolUid) {
      return { call: 'scale', run: () => this.#scale(poolUid, body) };
    }
    const nodeUid = NODE_PATH.exec(pathname)?.[1];
    if (method === 'DELETE' && nodeUid) {
      return { call: 'delete', run: () => this.#deleteNode(nodeUid, query) };
    }
    switch (`${method} ${pathname}`) {
      case `GET ${CLUSTER}/nodepools`:
        return { call: 'pools', run: () => this.#readPools(query.get('advanceStatus') === 'true') };
      case `GET ${CLUSTER}/nodes`:
        return { call: 'nodes', run: () => this.#nodes(query) };
      case `GET /v1/${PROJECT_ID}/cloudservers/flavors`:
        return { call: 'flavors', run: () => this.#flavors(query) };
      case 'GET /api/v3/addons':
        if (query.get('cluster_id') !== CLUSTER_ID) return undefined;
        return { call: 'addons', run: () => this.#addons() };
      default:
        return undefined;
    }
  }

  #scale(poolUid: string, body: string): Reply {
    const before = this.#pools(true);
    const { reply, call } = scale(this.cloud, this.behaviour, poolUid, body);
    if (call) {
      this.scaleCalls.push(call);
      this.#lagging = { reply: before, reads: this.behaviour.laggingReads ?? 0 };
    }
    return reply;
  }

  /** It heeds neither minimums nor scale-in protection, which is the worst that CCE might do. */
  #deleteNode(uid: string, query: URLSearchParams): Reply {
    const body = nodeDocuments(this.cloud).find(({ metadata }) => metadata.uid === uid);
    if (!body) return cceError(404, 'CCE.01404001', 'The node was not found');
    if (body.spec.billingMode !== 0)
      return cceError(400, 'CCE.01400001', 'A yearly or monthly node must be unsubscribed');
    this.#lagging = { reply: this.#pools(true), reads: this.behaviour.laggingReads ?? 0 };
    for (const [, group] of this.cloud.groups()) {
      const node = group.nodes.find((one) => one.uid === uid);
      if (node)
        this.cloud.deleteNode(group, node, query.get('nodepoolScaleDown') !== 'NoScaleDown');
    }
    return { status: 200, body };
  }

  #readPools(advanceStatus: boolean): Reply {
    return this.#lagging && this.#lagging.reads-- > 0
      ? this.#lagging.reply
      : this.#pools(advanceStatus);
  }

  #pools(advanceStatus: boolean): Reply {
    const { omit = [], ignoresAdvanceStatus } = this.behaviour;
    const { body } = list(
      this.cloud.pools.map((pool) => poolDocument(pool, advanceStatus && !ignoresAdvanceStatus)),
    );
    const kept = (key: string, value: unknown) => (omit.includes(key) ? undefined : value);
    return { status: 200, body: JSON.stringify(body, kept) };
  }

  #nodes(query: URLSearchParams): Reply {
    const nodes = nodeDocuments(this.cloud);
    const page = this.#page(nodes, query, (node) => node.metadata.uid);
    const nextMarker = page.at(-1) === nodes.at(-1) ? undefined : page.at(-1)?.metadata.uid;
    return list(page, { pageInfo: { currentCount: page.length, nextMarker } });
  }

  #flavors(query: URLSearchParams): Reply {
    const flavors = this.#page(this.flavors, query, ({ id }) => id).map(flavorDocument);
    return { status: 200, body: { flavors } };
  }

  #addons(): Reply {
    const { addons = ['coredns', 'everest'] } = this.behaviour;
    return list(addons.map((name) => ({ metadata: { name }, spec: { addonTemplateName: name } })));
  }

  #page<Item>(items: readonly Item[], query: URLSearchParams, idOf: (item: Item) => string) {
    const start = items.findIndex((item) => idOf(item) === query.get('marker')) + 1;
    const size = Math.min(Number(query.get('limit') ?? 1000), this.behaviour.pageSize ?? Infinity);
    return items.slice(start, start + size);
  }
}
