import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { RulesResolver } from './rules.resolver.js';
import { WorkloadsResolver } from './workloads.resolver.js';

@Module({ imports: [ClustersModule], providers: [WorkloadsResolver, RulesResolver] })
export class WorkloadsModule {}
