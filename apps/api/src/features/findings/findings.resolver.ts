import { scenarioInputSchema, worstFirst } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { QueryScenarioArgs } from '../../generated/schema.js';
import type { Principal } from '../../platform/access/principal.js';
import { Query } from '../../platform/graphql/operations.js';
import { Database } from '../../store/postgres/database.js';
import { findCheck, openFindings } from '../../store/repositories/checks.js';
import { readLoadSamples } from '../../store/repositories/load-samples.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { requireFresh } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { pinState, Planner } from '../planner/planner.js';
import { Assessor } from './assessor.js';
import { Checker } from './checker.js';

const { identifier, keyword, optional, withDefault } = fields;
const loadHistorySchema = z.object({
  clusterId: identifier,
  span: withDefault(keyword('DAY', 'WEEK', 'QUARTER'), 'DAY'),
});
const HELD_OPEN =
  'It has cleared for now, and stays listed for a while because it came back before.';

@Resolver()
export class FindingsResolver {
  constructor(
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly planner: Planner,
    private readonly assessor: Assessor,
    private readonly checker: Checker,
  ) {}

  @Query('AUDITOR')
  async findings(principal: Principal, args: unknown) {
    const { clusterId } = parseInput(z.object({ clusterId: optional(identifier) }), args);
    const clusters = await this.directory.visibleTo(principal, clusterId);
    await this.checker.refresh(clusters);
    const findings = await openFindings(
      this.database.sql,
      clusters.map(({ id }) => id),
    );
    return findings.sort(worstFirst).map((finding) => ({
      ...finding,
      message: finding.goneAt === undefined ? finding.message : `${finding.message} ${HELD_OPEN}`,
    }));
  }

  @Query('AUDITOR')
  async forecast(principal: Principal, args: unknown) {
    const { clusterId } = parseInput(z.object({ clusterId: identifier }), args);
    const cluster = await this.#polled(principal, clusterId);
    await cluster.writer.submit((transaction) => requireFresh(cluster, transaction));
    await this.checker.refresh([cluster]);
    return (await findCheck(this.database.sql, clusterId))?.assessment?.forecasts ?? [];
  }

  @Query('AUDITOR')
  async loadHistory(principal: Principal, args: unknown) {
    const { clusterId, span } = parseInput(loadHistorySchema, args);
    await this.checker.refresh([await this.directory.require(principal, clusterId)]);
    return readLoadSamples(this.database.sql, clusterId, span, this.checker.runtime.clock());
  }

  @Query('AUDITOR')
  async scenario(principal: Principal, args: QueryScenarioArgs) {
    const input = parseInput(scenarioInputSchema, args.input);
    const { clusterId } = input;
    const cluster = await this.#polled(principal, clusterId);
    await this.assessor.surveyIfDue(cluster);
    const task = await cluster.writer.submit((transaction) => {
      requireFresh(cluster, transaction);
      return pinState(transaction, clusterId);
    });
    const { findings, ...rest } = await this.planner.scenario({ ...task, input }, principal.key);
    return { ...rest, findings: findings.map((finding) => ({ ...finding, clusterId })) };
  }

  async #polled(principal: Principal, clusterId: string) {
    const cluster = await this.directory.require(principal, clusterId);
    await this.poller.firstPoll(clusterId);
    return cluster;
  }
}
