import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { PlansModule } from '../plans/plans.module.js';
import { ActionFeedResolver } from './action-feed.resolver.js';
import { ActionRunner } from './action-runner.js';
import { ActionWatch } from './action-watch.js';
import { ActionsResolver } from './actions.resolver.js';
import { Dispatcher } from './dispatcher.js';
import { ExecutionService } from './execution.service.js';
import { Fallback } from './fallback.js';
import { MaintenanceRunner } from './maintenance-runner.js';

@Module({
  imports: [ClustersModule, DecisionsModule, PlansModule],
  providers: [
    Dispatcher,
    Fallback,
    MaintenanceRunner,
    ActionRunner,
    ExecutionService,
    ActionWatch,
    ActionFeedResolver,
    ActionsResolver,
  ],
  exports: [ExecutionService],
})
export class ActionsModule {}
