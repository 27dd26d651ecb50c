import { QUESTIONS, type Question } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { DecisionKind } from '../../generated/schema.js';
import { Query } from '../../platform/graphql/operations.js';
import { Runtime } from '../../platform/runtime.js';

const DECISION_KINDS: Record<Question, readonly DecisionKind[]> = {
  place: ['PLACE'],
  migrate: ['REBALANCE', 'EVACUATE', 'MAINTAIN'],
  scaleIn: ['SCALE_IN'],
  scaleOut: ['SCALE_OUT'],
};

@Resolver()
export class StrategiesResolver {
  constructor(private readonly runtime: Runtime) {}

  @Query('AUDITOR', { forTenants: true })
  strategies() {
    const catalog = this.runtime.setup.registry.strategies;
    return [...catalog.byName.values()].map((strategy) => ({
      name: strategy.name,
      version: catalog.versionOf(strategy.name)!,
      description: strategy.description,
      kinds: QUESTIONS.flatMap((question) => (strategy[question] ? DECISION_KINDS[question] : [])),
      optionsSchema: () => catalog.optionsSchemaOf(strategy),
    }));
  }
}
