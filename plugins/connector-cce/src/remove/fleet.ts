import { groupBy } from '@berth/connector-kit';
import type { KubernetesNode } from '@berth/kubernetes';
import type { CloudClient } from '../api/client.js';
import { PAY_PER_USE, type RawNode } from '../api/replies.js';
import type { Ownership } from '../pools/ownership.js';
import { readPools, type NodePool } from '../pools/pool.js';
import { POOL_LABEL } from '../read/membership.js';
import { countIn, poolUidOf } from '../scale/counts.js';

export const TOKEN_CANNOT_DELETE =
  'a request that is sent with a token never expires, so one that arrived late could delete a node that is back at work; Berth deletes only with accessKey and secretKey';
/** Huawei does not say where a node's scale-in protection shows, so any such label or annotation counts. */
const SCALE_IN_MARK = /scale[-_]?(down|in)\b/i;

export interface Target {
  readonly uid: string;
  readonly node: RawNode;
  readonly pool: NodePool;
}

function protectionAmong(...notes: Record<string, string | undefined>[]): string | undefined {
  const entries = notes.flatMap((one) => Object.entries(one));
  return entries.find(([key, value]) => SCALE_IN_MARK.test(key) && value !== 'false')?.[0];
}

/** CCE's pools and nodes at one moment, and which of the nodes may be deleted. */
export class Fleet {
  readonly #byAddress: Map<string | undefined, RawNode[]>;
  readonly #byId: Map<string | undefined, RawNode>;
  readonly #active: Map<string | undefined, RawNode[]>;

  private constructor(
    readonly pools: readonly NodePool[],
    nodes: readonly RawNode[],
    /** By pool, why Berth must not shrink it. */
    private readonly objections: ReadonlyMap<NodePool, string | undefined>,
  ) {
    this.#byAddress = groupBy(nodes, ({ status }) => status.privateIP);
    this.#byId = new Map(
      nodes.flatMap((node) =>
        [node.metadata.uid, node.status.serverId].flatMap((id) =>
          id ? [[id, node] as const] : [],
        ),
      ),
    );
    this.#active = groupBy(
      nodes.filter(({ status }) => status.phase === 'Active'),
      poolUidOf,
    );
  }

  static async read(client: CloudClient, ownership: Ownership, signal: AbortSignal) {
    const [pools, nodes] = await Promise.all([readPools(client, signal), client.nodes(signal)]);
    const objections = new Map<NodePool, string | undefined>();
    for (const pool of pools)
      objections.set(
        pool,
        client.signs ? await ownership.otherScaler(pool, signal) : TOKEN_CANNOT_DELETE,
      );
    return new Fleet(pools, nodes, objections);
  }

  withUid(uid: string): RawNode | undefined {
    return this.#byId.get(uid);
  }

  /** Every CCE node that has the Kubernetes node's address or provider ID. */
  matches({ addresses, providerID }: KubernetesNode): RawNode[] {
    const byAddress = addresses.flatMap(({ type, address }) =>
      type === 'InternalIP' ? (this.#byAddress.get(address) ?? []) : [],
    );
    return [...new Set(byAddress.concat(this.#byId.get(providerID?.split('/').at(-1)) ?? []))];
  }

  /** The machine behind a Kubernetes node, or why it must not be deleted. */
  targetOf(known: KubernetesNode): Target | string {
    const [node, another] = this.matches(known);
    const uid = node?.metadata.uid;
    if (!node || !uid) return "no node in CCE has the node's address or provider ID";
    if (another) return "several nodes in CCE have the node's address or provider ID";
    const pool = this.pools.find((one) => one.uid === poolUidOf(node));
    if (!pool) return 'CCE has the node in no node pool';
    if (pool.name !== known.labels[POOL_LABEL])
      return `CCE has the node in pool ${pool.name}, but its label ${POOL_LABEL} does not say so`;
    const { billingMode } = node.spec;
    if (billingMode === undefined ? pool.subscribes : billingMode !== PAY_PER_USE)
      return 'it is billed by the month or the year, and has to be unsubscribed in CCE';
    const mark = protectionAmong(
      node.metadata.annotations,
      node.metadata.labels,
      known.annotations,
      known.labels,
    );
    if (mark) return `it has ${mark}, which Berth takes for scale-in protection`;
    if (node.status.phase !== 'Active')
      return `its phase in CCE is ${node.status.phase ?? 'unknown'}`;
    if (pool.phase === 'Deleting' || pool.phase === 'Error')
      return `the phase of pool ${pool.name} is ${pool.phase}`;
    return this.objections.get(pool) ?? { uid, node, pool };
  }

  /** The pool's working nodes, without the target and those that go before it. */
  staying({ node, pool }: Target, ahead: readonly RawNode[] = []): RawNode[] {
    return (this.#active.get(pool.uid) ?? []).filter((one) => one !== node && !ahead.includes(one));
  }

  /** CCE does not hold a deletion to a scale group's minimum, so Berth does. */
  groupMinimumAgainst(target: Target, ahead?: readonly RawNode[]): string | undefined {
    const { node, pool } = target;
    const group = pool.groups.find(
      (one) =>
        one.minNodes &&
        countIn(one, [node]) > 0 &&
        countIn(one, this.staying(target, ahead)) < one.minNodes,
    );
    return group && `the minimum of group ${group.name} of pool ${pool.name} is ${group.minNodes}`;
  }

  /** Why a plan must keep the node. The plan itself sees to the pool's minimum. */
  keeps(known: KubernetesNode): string | undefined {
    const target = this.targetOf(known);
    return typeof target === 'string' ? target : this.groupMinimumAgainst(target);
  }
}
