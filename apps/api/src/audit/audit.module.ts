import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { AuditResolver } from './audit.resolver.js';
import { ExportController } from './export.controller.js';
import { Retention } from './retention.js';
import { WhyNot } from './why-not.js';

@Module({
  imports: [AccessModule, ClustersModule, DecisionsModule],
  controllers: [ExportController],
  providers: [WhyNot, Retention, AuditResolver],
})
export class AuditModule {}
