import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { Expiry } from './expiry.js';
import { ReservationsResolver } from './reservations.resolver.js';
import { ReservationsService } from './reservations.service.js';
import { Revocation } from './revocation.js';
import { WorkloadsService } from './workloads.service.js';

@Module({
  imports: [ClustersModule],
  providers: [WorkloadsService, ReservationsService, ReservationsResolver, Expiry, Revocation],
  exports: [ReservationsService, Revocation],
})
export class ReservationsModule {}
