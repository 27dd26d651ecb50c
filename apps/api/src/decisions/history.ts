import { BerthError, fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { validate as isUuid } from 'uuid';
import { canSee, type Principal } from '../access/principal.js';
import { Database } from '../database/database.js';
import { lowestDecisionId, type Decision } from '../store/decision-record.js';
import { selectDecisions } from '../store/decision-table.js';

const MAX_PAGE = 1000;
/** A page of very large decisions ends early, and the next one goes on from there. */
const MAX_PAGE_LENGTH = 16 * 1024 * 1024;

const name = fields.optional(fields.identifier);
const time = fields.optional(z.date().transform((date) => lowestDecisionId(date.getTime())));

const pageSchema = z.object({
  filter: fields.optional(
    z.strictObject({
      clusterId: name,
      kind: name,
      outcome: name,
      strategy: name,
      actor: name,
      tenant: name,
      nodeId: name,
      workload: name,
      poolId: name,
      parentId: fields.optional(z.uuid("must be a decision's id")),
      from: time,
      to: time,
    }),
  ),
  first: fields.withDefault(z.int().min(0).max(MAX_PAGE), 50),
  after: fields.optional(z.uuid("must be an earlier page's endCursor")),
});

const about = (type: string) =>
  `d.id IN (SELECT decision_id FROM decision_subjects WHERE type = '${type}' AND subject = ?)`;

const CONDITIONS = {
  clusterId: 'd.cluster_id = ?',
  kind: 'd.kind = ?',
  outcome: 'd.outcome = ?',
  strategy: 'd.strategy = ?',
  actor: 'd.actor = ?',
  tenant: 'd.tenant = ?',
  nodeId: about('node'),
  workload: about('workload'),
  poolId: about('pool'),
  parentId: 'd.parent_id = ?',
  from: 'd.id >= ?',
  to: 'd.id < ?',
  after: 'd.id < ?',
  visible: 'd.cluster_id = ANY(?)',
};

/** Finds stored decisions, within the clusters that a token may see. */
@Injectable()
export class History {
  constructor(private readonly database: Database) {}

  async find(principal: Principal, id: string): Promise<Decision | undefined> {
    if (!isUuid(id)) return undefined;
    const [decision] = await selectDecisions(this.database.sql, 'WHERE d.id = $1', [id]);
    return decision && canSee(principal, decision.clusterId) ? decision : undefined;
  }

  async require(principal: Principal, id: string): Promise<Decision> {
    const decision = await this.find(principal, id);
    if (decision) return decision;
    const message = 'decisionId: there is no such decision; Query.decisions lists the stored ones';
    throw new BerthError('NOT_FOUND', message, 'decisionId');
  }

  async page(principal: Principal, args: unknown) {
    const { filter, first, after } = parseInput(pageSchema, args);
    const given = Object.entries({ ...filter, after, visible: principal.clusterIds }).filter(
      ([, value]) => value != null,
    );
    const conditions = given.map(([key], position) =>
      CONDITIONS[key as keyof typeof CONDITIONS].replace('?', () => `$${position + 2}`),
    );
    const { sql } = this.database;
    const found = await sql<{ id: string; length: number }>(
      `SELECT id, payload_length AS length FROM decisions d
       WHERE ${['true', ...conditions].join(' AND ')} ORDER BY d.id DESC LIMIT $1`,
      [first + 1, ...given.map(([, value]) => value)],
    );
    const ids: string[] = [];
    let room = MAX_PAGE_LENGTH;
    for (const { id, length } of found.slice(0, first)) {
      if (room <= 0) break;
      ids.push(id);
      room -= length;
    }
    const decisions = await selectDecisions(sql, 'WHERE d.id = ANY($1) ORDER BY d.id DESC', [ids]);
    return {
      decisions,
      pageInfo: { hasNextPage: found.length > ids.length, endCursor: decisions.at(-1)?.id },
    };
  }
}
