import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { Deliveries } from './deliveries.js';
import { Webhooks } from './webhooks.js';

@Module({
  imports: [ClustersModule],
  providers: [Webhooks, Deliveries],
  exports: [Webhooks],
})
export class WebhooksModule {}
