import { BerthError, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { validate as isUuid } from 'uuid';
import { canRead, type Principal } from '../../platform/access/principal.js';
import { Database } from '../../store/postgres/database.js';
import type { Decision } from '../../store/decision-record.js';
import { selectDecisions } from '../../store/repositories/decisions.js';
import { decisionFilterSchema, decisionSearch, findDecisionPage } from './filters.js';
import { pageFields } from './search.js';

const pageSchema = z.object({ filter: decisionFilterSchema, ...pageFields });

/** Finds stored decisions, within the clusters that a token may see. */
@Injectable()
export class History {
  constructor(private readonly database: Database) {}

  async find(principal: Principal, id: string): Promise<Decision | undefined> {
    if (!isUuid(id)) return undefined;
    const [decision] = await selectDecisions(this.database.sql, 'WHERE d.id = $1', [id]);
    return decision && canRead(principal, decision) ? decision : undefined;
  }

  async require(principal: Principal, id: string): Promise<Decision> {
    const decision = await this.find(principal, id);
    if (decision) return decision;
    const message = 'decisionId: there is no such decision; Query.decisions lists the stored ones';
    throw new BerthError('NOT_FOUND', message, 'decisionId');
  }

  /** For work on a decision's stored inputs, which retention may take meanwhile. It is then not found. */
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
    const { filter, ...page } = parseInput(pageSchema, args);
    const { sql } = this.database;
    const { ids, pageInfo } = await findDecisionPage(
      sql,
      decisionSearch(principal, filter),
      'DESC',
      page,
    );
    return {
      decisions: await selectDecisions(sql, 'WHERE d.id = ANY($1) ORDER BY d.id DESC', [ids]),
      pageInfo,
    };
  }
}
