import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { PlannerModule } from '../planner/planner.module.js';
import { AuditResolver } from './audit.resolver.js';
import { ExportController } from './export.controller.js';
import { Retention } from './retention.js';
import { WhyNot } from './why-not.js';

@Module({
  imports: [PlannerModule, ClustersModule, DecisionsModule],
  controllers: [ExportController],
  providers: [WhyNot, Retention, AuditResolver],
})
export class AuditModule {}
