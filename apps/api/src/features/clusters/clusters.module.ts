import { Module } from '@nestjs/common';
import { ClusterDirectory } from './cluster-directory.js';
import { ClustersResolver } from './clusters.resolver.js';
import { Poller } from './poller.js';
import { SnapshotEncoder } from './snapshot-encoder.js';

@Module({
  providers: [ClusterDirectory, SnapshotEncoder, Poller, ClustersResolver],
  exports: [ClusterDirectory, Poller],
})
export class ClustersModule {}
