import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { PlannerModule } from '../planner/planner.module.js';
import { WebhooksModule } from '../webhooks/webhooks.module.js';
import { Assessor } from './assessor.js';
import { Checker } from './checker.js';
import { FindingsResolver } from './findings.resolver.js';

@Module({
  imports: [ClustersModule, PlannerModule, WebhooksModule],
  providers: [Assessor, Checker, FindingsResolver],
  exports: [Checker],
})
export class FindingsModule {}
