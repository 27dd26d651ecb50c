import { allPages, type Page } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import { Gateway } from './gateway.js';
import { endpointOf, type CceOptions } from './options.js';
import {
  addonList,
  flavorList,
  nodeList,
  PAY_PER_USE,
  poolList,
  type RawFlavor,
  type RawNode,
} from './replies.js';
import { percentEncode } from './signing.js';

const PAGE_SIZE = 1000;
const MAX_PAGES = 100;

type Query = Record<string, string>;

export interface ScaleRequest {
  readonly poolUid: string;
  readonly group: string;
  /** The whole pool's new size. Below the present one, it deletes nodes. */
  readonly poolSize: number;
  /** The pool's own billing applies, which may be a subscription. */
  readonly maySubscribe: boolean;
  /** By CCE's clock. */
  readonly expiresAt: number;
}

function listAll<Item>(what: string, read: (query: Query) => Promise<Page<Item>>) {
  const readPage = async (marker?: string) => {
    const page = await read({ limit: String(PAGE_SIZE), ...(marker && { marker }) });
    // A server that ignores the marker gives the same page again.
    return marker && page.next === marker ? { items: [] } : page;
  };
  return allPages(`the list of ${what}`, readPage, MAX_PAGES);
}

/** The calls that Berth makes to CCE and ECS. Only `scale` and `deleteNode` change anything. */
export class CloudClient {
  readonly #gateway: Gateway;
  readonly #cluster: string;

  constructor(private readonly options: CceOptions) {
    const { projectId, clusterId } = options;
    this.#gateway = new Gateway(options);
    this.#cluster = `${endpointOf('cce', options)}/api/v3/projects/${projectId}/clusters/${clusterId}`;
  }

  quote(words: string): string {
    return this.#gateway.quote(words);
  }

  close(): Promise<void> {
    return this.#gateway.close();
  }

  /** Only a signed request can be made to expire. */
  get signs(): boolean {
    return this.options.token === undefined;
  }

  /** Without `advanceStatus`, CCE gives the state of a pool's default group for the whole pool's. */
  listPools(signal: AbortSignal, expiresAt?: number) {
    const url = new URL(`${this.#cluster}/nodepools?advanceStatus=true`);
    return this.#gateway.call(
      { method: 'GET', url, permission: 'cce:nodepool:list', reply: poolList, expiresAt },
      signal,
    );
  }

  nodes(signal: AbortSignal): Promise<RawNode[]> {
    return listAll('nodes', async (query) => {
      const url = `${this.#cluster}/nodes`;
      const { items, pageInfo } = await this.#get(url, query, 'cce:node:list', nodeList, signal);
      const last = items.length === PAGE_SIZE ? items.at(-1)?.metadata.uid : undefined;
      return { items, next: pageInfo.nextMarker ?? last };
    });
  }

  /** The template names of the cluster's add-ons. */
  async addons(signal: AbortSignal): Promise<string[]> {
    const url = `${endpointOf('cce', this.options)}/api/v3/addons`;
    const query = { cluster_id: this.options.clusterId };
    const { items } = await this.#get(url, query, 'cce:addonInstance:list', addonList, signal);
    return items.flatMap(({ metadata, spec }) => spec.addonTemplateName ?? metadata.name ?? []);
  }

  flavors(signal: AbortSignal): Promise<RawFlavor[]> {
    const url = `${endpointOf('ecs', this.options)}/v1/${this.options.projectId}/cloudservers/flavors`;
    return listAll('flavors', async (query) => {
      const permission = 'ecs:cloudServerFlavors:get';
      const { flavors } = await this.#get(url, query, permission, flavorList, signal);
      // Only an empty page ends the list: a server may give fewer than were asked for.
      return { items: flavors, next: flavors.at(-1)?.id };
    });
  }

  async scale(request: ScaleRequest, signal: AbortSignal): Promise<void> {
    const { poolUid, group, poolSize, maySubscribe, expiresAt } = request;
    const url = new URL(`${this.#cluster}/nodepools/${percentEncode(poolUid)}/operation/scale`);
    const spec = {
      desiredNodeCount: poolSize,
      scaleGroups: [group],
      options: {
        scalableChecking: 'instant',
        // The pool's billing may have changed since it was read.
        ...(!maySubscribe && { billingConfigOverride: { billingMode: PAY_PER_USE } }),
      },
    };
    const body = { kind: 'NodePool', apiVersion: 'v3', spec };
    await this.#gateway.call(
      {
        method: 'POST',
        url,
        body,
        permission: 'cce:nodepool:scale',
        reply: z.unknown(),
        expiresAt,
      },
      signal,
    );
  }

  /** CCE lowers the size of the node's pool by itself. `expiresAt` is by CCE's clock. */
  async deleteNode(uid: string, expiresAt: number, signal: AbortSignal): Promise<void> {
    const url = new URL(`${this.#cluster}/nodes/${percentEncode(uid)}`);
    await this.#gateway.call(
      { method: 'DELETE', url, permission: 'cce:node:delete', reply: z.unknown(), expiresAt },
      signal,
    );
  }

  async #get<Reply>(
    address: string,
    query: Query,
    permission: string,
    reply: z.ZodType<Reply>,
    signal: AbortSignal,
  ): Promise<Reply> {
    const url = new URL(address);
    const pairs = Object.entries(query).map((pair) => pair.map(percentEncode).join('='));
    url.search = pairs.join('&');
    return (await this.#gateway.call({ method: 'GET', url, permission, reply }, signal)).reply;
  }
}
