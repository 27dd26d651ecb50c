import { Module } from '@nestjs/common';
import { ClusterDirectory } from './cluster-directory.js';
import { ClusterVisits } from './cluster-visits.js';
import { ClustersResolver } from './clusters.resolver.js';
import { LogWatch, WITNESS_PROVIDERS } from './log-watch.js';
import { Poller } from './poller.js';
import { PushResolver } from './push.resolver.js';
import { SnapshotEncoder } from './snapshot-encoder.js';

@Module({
  providers: [
    ...WITNESS_PROVIDERS,
    ClusterDirectory,
    ClusterVisits,
    LogWatch,
    SnapshotEncoder,
    Poller,
    ClustersResolver,
    PushResolver,
  ],
  exports: [ClusterDirectory, ClusterVisits, Poller],
})
export class ClustersModule {}
