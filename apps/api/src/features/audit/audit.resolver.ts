import { compareIds, fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import pLimit from 'p-limit';
import { canSee, requireCluster, type Principal } from '../../platform/access/principal.js';
import { overloaded } from '../../platform/errors.js';
import { Query } from '../../platform/graphql/operations.js';
import { Runtime } from '../../platform/runtime.js';
import { verifyHistory, type LogHead, type Verification } from '../../store/audit/verify.js';
import { Database } from '../../store/postgres/database.js';
import { listClusters } from '../../store/repositories/clusters.js';
import { countDecisions } from '../../store/search/counts.js';
import { eventPageSchema } from '../../store/search/events.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { readEventPage } from './events.js';

const MAX_HEADS = 100_000;
const MAX_VERIFICATIONS = 2;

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
  readonly #verifications = pLimit(MAX_VERIFICATIONS);

  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
  ) {}

  @Query('AUDITOR')
  async events(principal: Principal, args: unknown) {
    const page = parseInput(eventPageSchema, args);
    const { nodes, pageInfo } = await readEventPage(this.database.sql, principal, page);
    return {
      nodes: nodes.map(({ at, data, otherClusters, ...event }) => ({
        ...event,
        at: Date.parse(at),
        data: otherClusters ? { ...data, otherClusters: otherClusters.verdicts } : data,
      })),
      pageInfo,
    };
  }

  @Query('AUDITOR')
  decisionCounts(principal: Principal, args: unknown) {
    return countDecisions(this.database.sql, principal, args);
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
    if (this.#verifications.activeCount >= MAX_VERIFICATIONS)
      throw overloaded(
        `${MAX_VERIFICATIONS} verifications are already running; try again when one has ended.`,
      );

    const clusterIds = clusterId === undefined ? (principal.clusterIds ?? undefined) : [clusterId];
    return this.#verifications(verifyHistory, this.runtime.databaseUrl, { clusterIds, heads });
  }
}
