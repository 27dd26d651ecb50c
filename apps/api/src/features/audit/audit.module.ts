import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { PlannerModule } from '../planner/planner.module.js';
import { AuditResolver } from './audit.resolver.js';
import { ExportController } from './export.controller.js';
import { Retention } from './retention.js';
import { WhyNotResolver } from './why-not.resolver.js';

@Module({
  imports: [PlannerModule, ClustersModule, DecisionsModule],
  controllers: [ExportController],
  providers: [WhyNotResolver, Retention, AuditResolver],
})
export class AuditModule {}
