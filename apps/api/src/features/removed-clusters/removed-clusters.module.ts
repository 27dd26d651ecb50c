import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { FindingsModule } from '../findings/findings.module.js';
import { RemovedClustersResolver } from './removed-clusters.resolver.js';

@Module({ imports: [ClustersModule, FindingsModule], providers: [RemovedClustersResolver] })
export class RemovedClustersModule {}
