import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { Expiry } from './expiry.js';
import { LedgerResolver } from './ledger.resolver.js';
import { ReservationsResolver } from './reservations.resolver.js';
import { ReservationsService } from './reservations.service.js';
import { Revocation } from './revocation.js';

@Module({
  imports: [ClustersModule, TenantsModule],
  providers: [LedgerResolver, ReservationsService, ReservationsResolver, Expiry, Revocation],
  exports: [ReservationsService, Revocation],
})
export class ReservationsModule {}
