import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { PlannerModule } from '../planner/planner.module.js';
import { PlansResolver } from './plans.resolver.js';
import { PlansService } from './plans.service.js';

@Module({
  imports: [PlannerModule, ClustersModule, DecisionsModule],
  providers: [PlansService, PlansResolver],
  exports: [PlansService],
})
export class PlansModule {}
