import { Injectable } from '@nestjs/common';
import { validate as isUuid } from 'uuid';
import { canRead, type Principal } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import type { ReplyMeter } from '../../platform/graphql/reply-meter.js';
import type { Decision } from '../../store/decision-record.js';
import { Database } from '../../store/postgres/database.js';
import { findDecisionHeaders, findDecisions } from '../../store/repositories/decisions.js';

/** Finds stored decisions, within the clusters that a token may see. */
@Injectable()
export class History {
  constructor(private readonly database: Database) {}

  async findHeader(principal: Principal, id: string, wanted = new Set<string>()) {
    if (!isUuid(id)) return undefined;
    const [header] = await findDecisionHeaders(this.database.sqlFor(principal), [id], wanted);
    return header && canRead(principal, header) ? header : undefined;
  }

  /** With a `reply`, the decision counts towards its size. */
  async find(principal: Principal, id: string, reply?: ReplyMeter): Promise<Decision | undefined> {
    const header = await this.findHeader(principal, id);
    if (!header) return undefined;
    await reply?.reserveStored(header.length);
    return (await findDecisions(this.database.sqlFor(principal), [id]))[0];
  }

  async require(principal: Principal, id: string, reply?: ReplyMeter): Promise<Decision> {
    const decision = await this.find(principal, id, reply);
    if (decision) return decision;
    throw notFound(
      'decisionId',
      'there is no such decision; Query.decisions lists the stored ones',
    );
  }

  /** Runs work on a decision's stored inputs. If retention deletes them meanwhile, the error is NOT_FOUND. */
  async use<Result>(
    { principal, reply }: RequestContext,
    id: string,
    work: (decision: Decision) => Promise<Result>,
  ): Promise<Result> {
    const decision = await this.require(principal, id, reply);
    try {
      return await work(decision);
    } catch (error) {
      await this.require(principal, id);
      throw error;
    }
  }
}
