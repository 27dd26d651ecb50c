import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { ActionFeed } from './action-feed.js';
import { ActionsResolver } from './actions.resolver.js';
import { Dispatcher } from './dispatcher.js';
import { ExecutionService } from './execution.service.js';
import { JobQueue } from './job-queue.js';
import { MigrationRunner } from './migration-runner.js';

@Module({
  imports: [AccessModule, ClustersModule, DecisionsModule],
  providers: [Dispatcher, MigrationRunner, JobQueue, ExecutionService, ActionFeed, ActionsResolver],
  exports: [ExecutionService],
})
export class ActionsModule {}
