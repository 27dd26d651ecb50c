import { selectionSchema, usualKindFor } from '@berth/engine';
import { SECTIONS } from '@berth/host';
import { BerthError, fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { v7, validate as isUuid } from 'uuid';
import type {
  QueryBacktestArgs,
  MutationStartBacktestArgs,
  MutationCancelBacktestArgs,
} from '../../generated/schema.js';
import { canSee, hasRole, type Principal } from '../../platform/access/principal.js';
import { overloaded, notFound } from '../../platform/errors.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { Runtime } from '../../platform/runtime.js';
import type { Backtest } from '../../store/entities/backtest.entity.js';
import { Database } from '../../store/postgres/database.js';
import {
  cancelBacktest,
  insertBacktest,
  findBacktest,
  listBacktests,
} from '../../store/repositories/backtests.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { BacktestRunner } from './backtest-runner.js';
import { endsOf, periodFields } from './period.js';

const MAX_UNFINISHED = 20;

const inputSchema = z.strictObject({ ...periodFields, strategy: selectionSchema });

const listSchema = z.object({
  clusterId: fields.identifier,
  first: fields.withDefault(z.int().min(0).max(100), 20),
});

function view({ strategy, result, ...backtest }: Backtest) {
  return {
    ...backtest,
    ...result,
    strategy: strategy.name,
    strategyVersion: strategy.version,
    options: strategy.options,
  };
}

@Resolver()
export class BacktestsResolver {
  constructor(
    private readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly runner: BacktestRunner,
  ) {}

  @Query('AUDITOR')
  async backtest(principal: Principal, { id }: QueryBacktestArgs) {
    const found = isUuid(id) && (await findBacktest(this.database.sql, id));
    return found && canSee(principal, found.clusterId) ? view(found) : undefined;
  }

  @Query('AUDITOR')
  async backtests(principal: Principal, args: unknown) {
    const { clusterId, first } = parseInput(listSchema, args);
    await this.directory.requireForHistory(principal, clusterId);
    return (await listBacktests(this.database.sql, clusterId, first)).map(view);
  }

  @Mutation('AUDITOR')
  async startBacktest(principal: Principal, { input }: MutationStartBacktestArgs) {
    const now = this.runtime.clock();
    const { clusterId, strategy: selection, ...given } = parseInput(inputSchema, input);
    const ends = endsOf(given, now);
    const { policy } = await this.directory.requireForHistory(principal, clusterId);
    const { registry } = this.runtime.setup;
    const kind = given.kind ?? usualKindFor(registry.strategies.byName.get(selection.name));
    const method = kind === 'PLACE' ? 'place' : 'migrate';
    const { strategy } = registry.pluginsFor(method, policy, selection);
    // The options are today's for the whole period, whatever the policy was then.
    const isUsual = strategy.name === registry.pluginsFor(method, policy).strategy.name;
    const usualOptions = isUsual ? policy[SECTIONS[method].section].options : undefined;
    const asked = { name: strategy.name, options: selection.options ?? usualOptions ?? {} };

    const backtest = {
      id: v7(),
      clusterId,
      actor: principal.name,
      createdAt: new Date(now),
      strategy: { ...strategy, asked },
      kind,
      ...ends,
    };
    const stored = await this.database.transaction((sql) =>
      insertBacktest(sql, backtest, MAX_UNFINISHED),
    );
    if (!stored)
      throw overloaded(
        `${MAX_UNFINISHED} backtests are already waiting on this cluster; cancel some, or try again later.`,
      );
    void this.runner.sweep();
    return view(stored);
  }

  @Mutation('AUDITOR')
  async cancelBacktest(principal: Principal, { id }: MutationCancelBacktestArgs) {
    const backtest = await this.backtest(principal, { id });
    if (!backtest) throw notFound('id', 'there is no such backtest; Query.backtests lists them');
    if (backtest.actor !== principal.name && !hasRole(principal, 'OPERATOR')) {
      const message = `id: "${backtest.actor}" started this backtest; stopping another's needs the role OPERATOR`;
      throw new BerthError('FORBIDDEN', message, 'id');
    }
    await cancelBacktest(this.database.sql, id);
    return view((await findBacktest(this.database.sql, id))!);
  }
}
