import { parseInput } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { validate as isUuid } from 'uuid';
import { canRead, type Principal } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import type { Decision } from '../../store/decision-record.js';
import { Database } from '../../store/postgres/database.js';
import { findDecisions } from '../../store/repositories/decisions.js';
import { decisionPageSchema, findDecisionPage } from '../../store/search/decisions.js';

/** Finds stored decisions, within the clusters that a token may see. */
@Injectable()
export class History {
  constructor(private readonly database: Database) {}

  async find(principal: Principal, id: string): Promise<Decision | undefined> {
    if (!isUuid(id)) return undefined;
    const [decision] = await findDecisions(this.database.sql, [id]);
    return decision && canRead(principal, decision) ? decision : undefined;
  }

  async require(principal: Principal, id: string): Promise<Decision> {
    const decision = await this.find(principal, id);
    if (decision) return decision;
    throw notFound(
      'decisionId',
      'there is no such decision; Query.decisions lists the stored ones',
    );
  }

  /** Runs work on a decision's stored inputs. If retention deletes them meanwhile, the error is NOT_FOUND. */
  async use<Result>(
    principal: Principal,
    id: string,
    work: (decision: Decision) => Promise<Result>,
  ): Promise<Result> {
    const decision = await this.require(principal, id);
    try {
      return await work(decision);
    } catch (error) {
      await this.require(principal, id);
      throw error;
    }
  }

  async page(principal: Principal, args: unknown) {
    const page = parseInput(decisionPageSchema, args);
    const { ids, pageInfo } = await findDecisionPage(this.database.sql, principal, page, 'DESC');
    return { decisions: await findDecisions(this.database.sql, ids), pageInfo };
  }
}
