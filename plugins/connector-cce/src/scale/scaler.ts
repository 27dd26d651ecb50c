import {
  ConnectorError,
  type ScaleOrder,
  type ScaleProgress,
  type Scaler,
  type ScaleRefusal,
} from '@berth/sdk';
import type { CloudClient } from '../api/client.js';
import { CloudError } from '../api/errors.js';
import { refusal } from '../pools/obstacle.js';
import type { Ownership } from '../pools/ownership.js';
import { readPools } from '../pools/pool.js';
import { countIn, nodesOf } from './counts.js';
import { expiryOf, TOKEN_CANNOT_ORDER } from './expiry.js';
import { orderStateOf, type Found, type OrderState } from './order-state.js';
import { overLimit, prepare } from './prepare.js';
import { refusalIn } from './refusals.js';
import { readTicket, type Ticket } from './ticket.js';

export class CceScaler implements Scaler {
  constructor(
    private readonly client: CloudClient,
    private readonly ownership: Ownership,
  ) {}

  async prepare(order: ScaleOrder, signal: AbortSignal) {
    const result = await prepare(this.client, this.ownership, order, signal);
    return 'refused' in result ? result : { ticket: JSON.stringify(result) };
  }

  async send(order: ScaleOrder, text: string, signal: AbortSignal) {
    const ticket = readTicket(text);
    let current = await this.#look(ticket, signal);
    if (current.kind === 'untouched') {
      const refused = await this.#ask(order, ticket, current, signal);
      if (refused) return refused;
      current = await this.#look(ticket, signal);
      if (current.kind === 'changed' && current.crossed) return current.crossed;
    }
    if (current.kind === 'untouched') {
      // Returning would let the pool's next order start from the old size, and undo this one.
      throw new ConnectorError(
        `CCE has accepted the order, but pool ${order.poolId} does not show it yet`,
      );
    }
    if (current.kind === 'overshot') return current.why;
    // Where some nodes may be coming, `progress` tells how many.
    return current.kind === 'changed' && current.rise === 0 ? current.why : undefined;
  }

  async progress(order: ScaleOrder, text: string, signal: AbortSignal): Promise<ScaleProgress> {
    const ticket = readTicket(text);
    const current = await this.#look(ticket, signal);
    switch (current.kind) {
      case 'untouched':
        return { state: 'absent' };
      case 'taken':
        return { state: 'ordered' };
      case 'overshot':
        // Later orders in the same pool can look like an overshoot.
        return order.isLatest
          ? { state: 'failed', ...current.why, delivered: order.count }
          : { state: 'ordered' };
      case 'changed': {
        const { why, crossed = why, rise } = current;
        return { state: 'failed', ...(order.isLatest ? crossed : why), delivered: rise };
      }
      case 'faulted': {
        const nodes = countIn(current.group, await nodesOf(this.client, current.pool, signal));
        const delivered = Math.max(0, nodes - ticket.before.nodesAhead);
        // All of this order's nodes exist, so the failure belongs to a later order.
        if (delivered >= order.count) return { state: 'ordered' };
        return { state: 'failed', ...current.why, delivered };
      }
    }
  }

  async #look(ticket: Ticket, signal: AbortSignal): Promise<OrderState> {
    return orderStateOf(ticket, await readPools(this.client, signal));
  }

  async #ask(
    order: ScaleOrder,
    ticket: Ticket,
    { pool, group }: Found,
    signal: AbortSignal,
  ): Promise<ScaleRefusal | undefined> {
    const objection = this.client.signs
      ? await this.ownership.objection(pool, signal)
      : TOKEN_CANNOT_ORDER;
    if (objection !== undefined) return refusal(objection);
    const excess = overLimit(pool, group, order.count);
    if (excess) return excess;
    const request = {
      poolUid: pool.uid,
      group: group.name,
      poolSize: ticket.poolTarget,
      maySubscribe: this.ownership.maySubscribe(pool),
      expiresAt: expiryOf(pool, order),
    };
    try {
      await this.client.scale(request, signal);
      return undefined;
    } catch (error) {
      if (error instanceof CloudError) return refusalIn(error);
      throw error;
    }
  }
}
