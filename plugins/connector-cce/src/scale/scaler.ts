import {
  ConnectorError,
  type ScaleOrder,
  type ScaleProgress,
  type Scaler,
  type ScaleRefusal,
} from '@berth/sdk';
import type { CloudClient } from '../api/client.js';
import { StatusError } from '../errors.js';
import type { Ownership } from '../pools/ownership.js';
import { countNodes } from './counts.js';
import { overLimit, prepare } from './prepare.js';
import { standingOf, type Standing } from './standing.js';
import { readTicket, type Ticket } from './ticket.js';

/** Quotas and the cluster's ceiling (08 to 14), a flavor unfit for the network (25), no stock. */
const CAPACITY_CODE = /^(CCE\.014000(08|09|1[0-4]|25)|CCE_CM\.0021)$/;
const CAPACITY_WORDS =
  /sold ?out|sell ?out|out of stock|insufficient.*(quota|resource)|quota.*(exceed|insufficient)/i;
/** Its code is shared with invalid fields, so only the text tells. */
const ALREADY_AT_SIZE = /No scale task needed/i;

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
    let standing = await this.#look(ticket, signal);
    if (standing.kind === 'untouched') {
      const refusal =
        overLimit(standing.pool, standing.group, order.count) ?? (await this.#ask(ticket, signal));
      if (refusal) return refusal;
      standing = await this.#look(ticket, signal);
    }
    if (standing.kind === 'untouched') {
      // Returning would let the pool's next order start from the old size, and undo this one.
      throw new ConnectorError(
        `CCE has accepted the order, but pool ${order.poolId} does not show it yet`,
      );
    }
    if (standing.kind === 'overshot') {
      this.ownership.halt(standing.pool, standing.why.refused);
      return standing.why;
    }
    // Where some nodes may be coming, `progress` tells how many.
    return standing.kind === 'changed' && standing.rise === 0 ? standing.why : undefined;
  }

  async progress(order: ScaleOrder, text: string, signal: AbortSignal): Promise<ScaleProgress> {
    const ticket = readTicket(text);
    const standing = await this.#look(ticket, signal);
    switch (standing.kind) {
      case 'untouched':
        return { state: 'absent' };
      // By now, later orders in the same pool can look like an overshoot.
      case 'overshot':
      case 'taken':
        return { state: 'ordered' };
      case 'changed':
        return { state: 'failed', delivered: standing.rise, ...standing.why };
      case 'faulted': {
        const nodes = await countNodes(this.client, standing.pool, standing.group, signal);
        const delivered = Math.max(0, nodes - ticket.before.nodesAhead);
        // With all its nodes there, the fault is a later order's.
        if (delivered >= order.count) return { state: 'ordered' };
        return { state: 'failed', delivered, ...standing.why };
      }
    }
  }

  async #look(ticket: Ticket, signal: AbortSignal): Promise<Standing> {
    return standingOf(ticket, await this.client.pools(signal));
  }

  async #ask(ticket: Ticket, signal: AbortSignal): Promise<ScaleRefusal | undefined> {
    try {
      await this.client.scale(ticket.poolUid, ticket.group, ticket.poolTarget, signal);
      return undefined;
    } catch (error) {
      if (!(error instanceof StatusError)) throw error;
      const { status, code, reason } = error.rejection;
      if (status === 400 && ALREADY_AT_SIZE.test(reason)) return undefined;
      const outOfCapacity =
        CAPACITY_CODE.test(code) || (status === 400 && CAPACITY_WORDS.test(reason));
      if (!outOfCapacity && !error.isFinal) throw error;
      return { refused: error.message, outOfCapacity };
    }
  }
}
