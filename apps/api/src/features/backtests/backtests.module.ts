import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { BacktestRunner } from './backtest-runner.js';
import { BacktestsResolver } from './backtests.resolver.js';
import { HistoryController } from './history.controller.js';

@Module({
  imports: [ClustersModule],
  controllers: [HistoryController],
  providers: [BacktestRunner, BacktestsResolver],
})
export class BacktestsModule {}
