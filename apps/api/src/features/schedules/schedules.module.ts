import { Module } from '@nestjs/common';
import { ActionsModule } from '../actions/actions.module.js';
import { ClustersModule } from '../clusters/clusters.module.js';
import { PlannerModule } from '../planner/planner.module.js';
import { PlansModule } from '../plans/plans.module.js';
import { ConsolidateRounds } from './consolidate-rounds.js';
import { RebalanceRounds } from './rebalance-rounds.js';
import { ScaleInRounds } from './scale-in-rounds.js';
import { ScaleOutRounds } from './scale-out-rounds.js';
import { ScheduledPlans } from './scheduled-plans.js';
import { Scheduler } from './scheduler.js';
import { Seeder } from './seeder.js';
import { StorageRounds } from './storage-rounds.js';

@Module({
  imports: [PlannerModule, ClustersModule, PlansModule, ActionsModule],
  providers: [
    ScheduledPlans,
    RebalanceRounds,
    ScaleInRounds,
    ScaleOutRounds,
    ConsolidateRounds,
    StorageRounds,
    Scheduler,
    Seeder,
  ],
})
export class SchedulesModule {}
