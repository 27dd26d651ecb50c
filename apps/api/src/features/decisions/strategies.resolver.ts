import { QUESTIONS, type Question } from '@berth/sdk';
import { Query, Resolver } from '@nestjs/graphql';
import { ForTenants, Needs } from '../../platform/graphql/role.guard.js';
import { Runtime } from '../../platform/runtime.js';

const DECISION_KINDS: Record<Question, readonly string[]> = {
  place: ['PLACE'],
  migrate: ['REBALANCE', 'EVACUATE'],
  scaleIn: ['SCALE_IN'],
  scaleOut: ['SCALE_OUT'],
};

@Resolver()
@Needs('AUDITOR')
export class StrategiesResolver {
  constructor(private readonly runtime: Runtime) {}

  @Query()
  @ForTenants()
  strategies() {
    const catalog = this.runtime.setup.registry.strategies;
    return [...catalog.byName.values()].map((strategy) => ({
      name: strategy.name,
      version: catalog.versionOf(strategy.name),
      description: strategy.description,
      kinds: QUESTIONS.flatMap((question) => (strategy[question] ? DECISION_KINDS[question] : [])),
      optionsSchema: () => catalog.optionsSchemaOf(strategy),
    }));
  }
}
