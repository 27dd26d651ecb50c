import { Module } from '@nestjs/common';
import { ActionsModule } from '../actions/actions.module.js';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { PlansModule } from '../plans/plans.module.js';
import { Rounds } from './rounds.js';
import { Scheduler } from './scheduler.js';

@Module({
  imports: [ClustersModule, DecisionsModule, PlansModule, ActionsModule],
  providers: [Rounds, Scheduler],
})
export class SchedulesModule {}
