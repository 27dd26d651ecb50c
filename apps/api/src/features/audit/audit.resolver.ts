import { compareIds, fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { canSee, requireCluster, type Principal } from '../../platform/access/principal.js';
import { Budget } from '../../platform/budget.js';
import { askedFields } from '../../platform/graphql/asked-fields.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import { Query } from '../../platform/graphql/operations.js';
import { Runtime } from '../../platform/runtime.js';
import { verifyHistory, type LogHead, type Verification } from '../../store/audit/verify.js';
import { Database } from '../../store/postgres/database.js';
import { listClusters } from '../../store/repositories/clusters.js';
import { countDecisions } from '../../store/search/counts.js';
import { eventPageSchema, findEntryHeaders, findEntryPage } from '../../store/search/events.js';
import { piecesOf, storedLength } from '../../store/search/search.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { readEvents } from './events.js';

const MAX_HEADS = 100_000;

const verifySchema = z.object({
  clusterId: fields.optional(fields.identifier),
  heads: fields.list(
    z.strictObject({
      clusterId: fields.withDefault(fields.identifier.nullable(), null),
      sequence: z.int().min(0),
      hash: z
        .string()
        .toLowerCase()
        .regex(/^([0-9a-f]{64})?$/, 'must be 64 hexadecimal digits'),
    }),
    MAX_HEADS,
  ),
});

@Resolver()
export class AuditResolver {
  readonly #verifications = new Budget({
    what: 'verifications are already running',
    perOwner: 2,
    total: 3,
    retryAfterSeconds: 5,
  });

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  @Query('AUDITOR')
  async events(
    principal: Principal,
    args: unknown,
    { reply }: RequestContext,
    info: GraphQLResolveInfo,
  ) {
    const sql = this.database.sqlFor(principal);
    const page = parseInput(eventPageSchema, args);
    const asked = askedFields(info, 'nodes');
    const readsJson = asked.has('summary') || asked.has('data');
    const { found, pageInfo } = await findEntryPage(sql, principal, page, readsJson);
    if (!readsJson) {
      const headers = await findEntryHeaders(
        sql,
        found.map(({ id }) => id),
      );
      return { nodes: headers.map((header) => ({ ...header, summary: '', data: {} })), pageInfo };
    }

    await reply.reserveStored(storedLength(found));
    const nodes = [];
    for (const ids of piecesOf(found))
      for (const { at, data, otherClusters, ...event } of await readEvents(sql, principal, ids)) {
        const shown = otherClusters ? { ...data, otherClusters: otherClusters.verdicts } : data;
        nodes.push({ ...event, at: Date.parse(at), data: asked.has('data') ? shown : {} });
      }
    return { nodes, pageInfo };
  }

  @Query('AUDITOR')
  decisionCounts(principal: Principal, args: unknown) {
    return countDecisions(this.database.sqlFor(principal), principal, args);
  }

  @Query('AUDITOR')
  async logHeads(principal: Principal): Promise<LogHead[]> {
    return (await listClusters(this.database.sql))
      .filter(({ id }) => canSee(principal, id))
      .sort((a, b) => compareIds(a.id, b.id))
      .map(({ id, headSequence: sequence, headHash: hash }) => ({
        clusterId: id || null,
        sequence,
        hash,
      }));
  }

  @Query('AUDITOR')
  async verifyHistory(principal: Principal, args: unknown): Promise<Verification> {
    const { clusterId, heads } = parseInput(verifySchema, args);
    // A head of a cluster that the token cannot see is refused, since skipping it would look like a match.
    for (const head of heads) requireCluster(principal, head.clusterId ?? '', 'heads');
    if (clusterId !== undefined && !heads.some((head) => head.clusterId === clusterId))
      await this.directory.requireForHistory(principal, clusterId);

    const clusterIds = clusterId === undefined ? (principal.clusterIds ?? undefined) : [clusterId];
    const release = this.#verifications.take(principal.key);
    return verifyHistory(this.runtime.databaseUrl, { clusterIds, heads }).finally(release);
  }
}
