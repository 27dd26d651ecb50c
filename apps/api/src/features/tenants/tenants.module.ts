import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { TenantsResolver } from './tenants.resolver.js';
import { TotalQuotas } from './total-quotas.js';
import { UseReader } from './use-reader.js';

@Module({
  imports: [ClustersModule],
  providers: [UseReader, TotalQuotas, TenantsResolver],
  exports: [TotalQuotas],
})
export class TenantsModule {}
