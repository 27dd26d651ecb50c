import { Module } from '@nestjs/common';
import { APP_INTERCEPTOR } from '@nestjs/core';
import { ClustersModule } from '../clusters/clusters.module.js';
import { FailureLog } from './failure-log.js';
import { HealthController } from './health.controller.js';
import { MetricsController } from './metrics.controller.js';
import { Metrics } from './metrics.js';
import { OperationInterceptor } from './operation.interceptor.js';

@Module({
  imports: [ClustersModule],
  controllers: [HealthController, MetricsController],
  providers: [Metrics, FailureLog, { provide: APP_INTERCEPTOR, useClass: OperationInterceptor }],
})
export class MonitoringModule {}
