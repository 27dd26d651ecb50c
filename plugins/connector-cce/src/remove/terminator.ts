import type { Kubernetes } from '@berth/kubernetes';
import { z, type TerminationOrder, type TerminationProgress, type Terminator } from '@berth/sdk';
import type { CloudClient } from '../api/client.js';
import { CloudError } from '../api/errors.js';
import type { CceOptions } from '../api/options.js';
import type { Ownership } from '../pools/ownership.js';
import { expiryOf } from '../scale/expiry.js';
import { CONFLICT } from '../scale/refusals.js';
import { Fleet, type Target } from './fleet.js';

const ticketSchema = z.object({
  uid: z.string(),
  poolUid: z.string(),
  poolSize: z.number().optional(),
});

type Ticket = z.output<typeof ticketSchema>;

const parseTicket = (text: string): Ticket => ticketSchema.parse(JSON.parse(text));

function progressIn(
  fleet: Fleet,
  { uid, poolUid, poolSize = Infinity }: Ticket,
): TerminationProgress {
  const node = fleet.withUid(uid);
  if (!node) return { state: 'deleted' };
  if (node.status.phase !== 'Deleting') return { state: 'absent' };
  // An order starts from the pool's size, and would buy this node again if that still counted it.
  const { size = 0 } = fleet.pools.find((pool) => pool.uid === poolUid) ?? {};
  return {
    state: size < poolSize ? 'deleting' : 'requested',
    waitingFor: `CCE to delete the node ${uid}`,
  };
}

/** Deletes a node by its ID in CCE, so that a repeated call can hit no other. */
export class CceTerminator implements Terminator {
  constructor(
    private readonly client: CloudClient,
    private readonly ownership: Ownership,
    private readonly kubernetes: Kubernetes,
    private readonly options: Pick<CceOptions, 'minNodes'>,
  ) {}

  async obstacle(order: TerminationOrder, signal: AbortSignal) {
    const prepared = await this.prepare(order, signal);
    return 'refused' in prepared ? prepared.refused : undefined;
  }

  async prepare(order: TerminationOrder, signal: AbortSignal) {
    const target = await this.#find(await this.#read(signal), order, signal);
    if (typeof target === 'string') return { refused: target };
    const { uid, pool } = target;
    return {
      ticket: JSON.stringify({ uid, poolUid: pool.uid, poolSize: pool.size } satisfies Ticket),
    };
  }

  async send(order: TerminationOrder, text: string, signal: AbortSignal) {
    const [ticket, fleet] = [parseTicket(text), await this.#read(signal)];
    if (progressIn(fleet, ticket).state !== 'absent') return undefined;
    const target = await this.#find(fleet, order, signal);
    if (typeof target === 'string') return { refused: target };
    if (target.uid !== ticket.uid) return { refused: 'the node is now another machine in CCE' };
    try {
      await this.client.deleteNode(ticket.uid, expiryOf(target.pool, order), signal);
      return undefined;
    } catch (error) {
      // After a 404, the next look shows whether the node is gone.
      if (!(error instanceof CloudError) || !error.isFinal || error.status === 404) throw error;
      if (CONFLICT.test(`${error.code} ${error.reason}`)) throw error;
      return { refused: error.message };
    }
  }

  async progress(_: TerminationOrder, text: string, signal: AbortSignal) {
    return progressIn(await this.#read(signal), parseTicket(text));
  }

  #read(signal: AbortSignal): Promise<Fleet> {
    return Fleet.read(this.client, this.ownership, signal);
  }

  async #find(
    fleet: Fleet,
    order: TerminationOrder,
    signal: AbortSignal,
  ): Promise<Target | string> {
    const nodes = await this.kubernetes.nodes(signal);
    const node = nodes.find(({ name }) => name === order.nodeId);
    const target = node ? fleet.targetOf(node) : 'Kubernetes no longer knows the node';
    if (typeof target === 'string') return target;
    const ahead = nodes
      .filter(({ name }) => order.aheadIds.includes(name))
      .flatMap((one) => fleet.matches(one));
    const { name, minNodes = 0 } = target.pool;
    const least = Math.max(minNodes, new Map(Object.entries(this.options.minNodes)).get(name) ?? 0);
    if (fleet.staying(target, ahead).length < least)
      return `the minimum of pool ${name} is ${least}`;
    return fleet.groupMinimumAgainst(target, ahead) ?? target;
  }
}
